-- The picker's live picture: a small puzzle that solves itself.

require("pencil").preview(
  "7x7m2:g1b3a3h1a1g1c2a3b3h",
  "put 2 2 left 1, put 2 5 left 1, put 3 4 up 1, put 3 6 up 2, put 5 1 up 1, put 5 3 up 1, put 6 2 left 1, "
    .. "put 6 4 left 1"
)

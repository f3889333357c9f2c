-- The picker's live picture: a small puzzle that solves itself.

require("pencil").preview(
  "7x7:cBg0c1e12cB1eBcBg0c",
  "put 1 2 1, put 1 6 1, put 2 7 1, put 3 1 1, put 3 4 1, put 4 3 1, put 5 2 1, put 5 7 1, put 6 5 1, "
    .. "put 7 1 1, put 7 6 1"
)

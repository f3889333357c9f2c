-- The picker's live picture: a small puzzle that solves itself.

require("pencil").preview(
  "6x6:hcaaeaGef",
  "put 1 1 2, put 1 2 1, put 1 3 2, put 1 4 1, put 1 5 1, put 1 6 2, put 2 1 2, put 2 3 2, put 2 4 2, "
    .. "put 3 2 2, put 3 3 1, put 3 4 2, put 3 5 2, put 4 2 1, put 4 3 2, put 4 4 1, put 4 5 2, put 4 6 2, "
    .. "put 5 1 2, put 5 3 1, put 5 4 2, put 5 5 1, put 5 6 1, put 6 2 2, put 6 3 1, put 6 4 1, put 6 5 2, "
    .. "put 6 6 2"
)

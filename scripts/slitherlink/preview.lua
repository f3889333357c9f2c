-- The picker's live picture: a small puzzle that solves itself.

require("pencil").preview(
  "5x5t0:d31a3a2202a332b2a1c",
  "put 1 1 up 1, put 1 2 up 1, put 1 3 up 1, put 1 4 up 1, put 1 5 up 1, put 1 1 left 1, put 1 5 right 1, "
    .. "put 2 3 up 1, put 2 4 up 1, put 2 5 up 1, put 2 1 left 1, put 2 3 left 1, put 3 3 up 1, put 3 4 up 1, "
    .. "put 3 5 up 1, put 3 1 left 1, put 3 5 right 1, put 4 1 up 1, put 4 3 up 1, put 4 4 up 1, put 4 5 up 1, "
    .. "put 4 2 left 1, put 4 3 left 1, put 5 1 up 1, put 5 3 up 1, put 5 4 up 1, put 5 5 up 1, put 5 1 left 1, "
    .. "put 5 5 right 1, put 5 1 down 1, put 5 2 down 1, put 5 3 down 1, put 5 4 down 1, put 5 5 down 1"
)

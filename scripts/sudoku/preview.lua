-- The picker's live picture: a small puzzle that solves itself.

require("pencil").preview(
  "2x3:1b4_3f6a6_3f2_6a6f3_5b2",
  "write 1 2 2, write 1 3 6, write 1 6 5, write 2 1 3, write 2 2 5, write 2 3 4, write 2 4 1, write 2 5 2, "
    .. "write 3 1 2, write 3 4 5, write 3 5 4, write 3 6 1, write 4 1 5, write 4 2 4, write 4 3 1, write 4 6 3, "
    .. "write 5 2 1, write 5 3 2, write 5 4 3, write 5 5 5, write 5 6 4, write 6 1 4, write 6 4 6, write 6 5 1"
)

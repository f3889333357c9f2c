-- The picker's live picture: a small puzzle that solves itself.

require("pencil").preview(
  "5:///4////3/2/////3/3/////,e3s",
  "write 2 2 4, write 2 3 3, write 2 4 5, write 2 5 1, write 2 6 2, write 3 3 5, write 3 4 1, write 3 5 2, "
    .. "write 3 6 4, write 4 2 5, write 4 3 2, write 4 4 3, write 4 5 4, write 4 6 1, write 5 2 2, write 5 3 1, "
    .. "write 5 4 4, write 5 5 5, write 5 6 3, write 6 2 1, write 6 3 4, write 6 4 2, write 6 5 3, write 6 6 5"
)

-- The picker's live picture: a small puzzle that solves itself.

require("pencil").preview(
  "6x6:da_labgb,1,2,1,1,1,1,1,1,2,1,1,1",
  "put 1 2 1, put 2 5 1, put 3 1 1, put 3 3 1, put 4 6 1, put 5 4 1, put 6 2 1"
)

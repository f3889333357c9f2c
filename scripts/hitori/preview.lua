-- The picker's live picture: a small puzzle that solves itself.

require("pencil").preview(
  "6x6:623654261514154323233155425263545662",
  "put 1 4 1, put 1 6 1, put 2 1 1, put 2 3 1, put 3 6 1, put 4 3 1, put 4 5 1, put 5 2 1, put 6 3 1, " .. "put 6 5 1"
)

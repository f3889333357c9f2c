-- Who is who. At the corner of each general, `state.names` holds his place in `PEOPLE`. Only drawing looks it up.

local shapes = require("shapes")

---@class KlotskiPerson
---@field en string[] The name, a word at a time, since a tall piece has a line for each.
---@field zh string[]
---@field emblem string

local cast = {}

local CAO_CAO, SOLDIER, NAMELESS_GENERAL, FIRST_GENERAL = 1, 2, 3, 4

---@type KlotskiPerson[]
local PEOPLE = {
  { en = { "Cao", "Cao" }, zh = { "曹", "操" }, emblem = "👑" },
  { en = { "Soldier" }, zh = { "卒" }, emblem = "🛡" },
  { en = { "General" }, zh = { "将" }, emblem = "🚩" },
  { en = { "Guan", "Yu" }, zh = { "关", "羽" }, emblem = "🐉" },
  { en = { "Zhang", "Fei" }, zh = { "张", "飞" }, emblem = "🐍" },
  { en = { "Zhao", "Yun" }, zh = { "赵", "云" }, emblem = "🗡" },
  { en = { "Ma", "Chao" }, zh = { "马", "超" }, emblem = "🐎" },
  { en = { "Huang", "Zhong" }, zh = { "黄", "忠" }, emblem = "🏹" },
}
local BY_SHAPE = { [shapes.CAO_CAO] = CAO_CAO, [shapes.SOLDIER] = SOLDIER }

-- Wide generals are named before tall ones, so Guan Yu lies across the road, as in the story.
---@param board Grid
---@return Grid
function cast.name_pieces(board)
  local names, general = Grid.new(board.rows, board.cols), FIRST_GENERAL
  for _, piece in ipairs(shapes.pieces(board)) do
    if not BY_SHAPE[piece.shape] and PEOPLE[general] then
      names:set(piece.row, piece.col, general)
      general = general + 1
    end
  end
  return names
end

-- A piece with no name of its own goes by its shape.
---@param piece KlotskiPiece
---@return KlotskiPerson
function cast.person(piece)
  return PEOPLE[BY_SHAPE[piece.shape] or state.names:get(piece.row, piece.col)] or PEOPLE[NAMELESS_GENERAL]
end

return cast

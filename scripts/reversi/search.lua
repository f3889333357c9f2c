-- What the host needs to play: the moves, whose turn it is, and who is ahead.

local discs = require("discs")

local BLOCKED, EMPTY, BLACK, WHITE, WAYS = discs.BLOCKED, discs.EMPTY, discs.BLACK, discs.WHITE, discs.WAYS

-- What a disc is worth in a corner, and in an unbroken run along an edge from its own corner.
local CORNER, ANCHORED = 60, 10
-- What it costs beside an empty corner, which it may give away: diagonally, or along an edge.
local BEFORE_CORNER, BESIDE_CORNER = 30, 10
-- What it costs beside any empty cell. The fewer such discs, the fewer moves the other player has.
local FRONTIER = 4
-- Discs themselves count only once this few cells are empty, and then by one more for each cell that fills.
local LATE = 10

-- A corner is any cell that no line passes through, so a map of any shape has its own.
---@param row integer
---@param col integer
---@return boolean
local function is_corner(row, col)
  for _, way in ipairs(WAYS) do
    local ahead, behind = state.board:get(row + way[1], col + way[2]), state.board:get(row - way[1], col - way[2])
    if (ahead or BLOCKED) ~= BLOCKED and (behind or BLOCKED) ~= BLOCKED then
      return false
    end
  end
  return state.board:get(row, col) ~= BLOCKED
end

local start = game.start
function game.start()
  start()
  state.corners = Grid.new(state.board.rows, state.board.cols)
  for row = 1, state.board.rows do
    for col = 1, state.board.cols do
      state.corners:set(row, col, is_corner(row, col) and 1 or 0)
    end
  end
end

-- The placements, with corners first.
---@return Move[]
local function moves()
  local corners, list = state.corners, {}
  for _, cell in ipairs(game.placements(state.turn)) do
    local place = corners:get(cell[1], cell[2]) == 1 and 1 or #list + 1
    table.insert(list, place, { "place", cell[1], cell[2] })
  end
  return #list > 0 and list or { "pass" }
end

-- Each part of the value is Black's lead, so a white disc counts against it.
local SIGN = { [BLOCKED] = 0, [EMPTY] = 0, [BLACK] = 1, [WHITE] = -1 }

---@param board Grid
---@param row integer
---@param col integer
---@return integer
local function corner_lead(board, row, col)
  local owner = board:get(row, col)
  local lead = CORNER * SIGN[owner]
  for index = 1, #WAYS do
    local down, across = WAYS[index][1], WAYS[index][2]
    local disc, is_diagonal = board:get(row + down, col + across), down * across ~= 0
    if disc and owner == EMPTY then
      lead = lead - SIGN[disc] * (is_diagonal and BEFORE_CORNER or BESIDE_CORNER)
    elseif disc == owner and not is_diagonal then
      local length = 1
      while board:get(row + (length + 1) * down, col + (length + 1) * across) == owner do
        length = length + 1
      end
      lead = lead + SIGN[owner] * ANCHORED * length
    end
  end
  return lead
end

---@param board Grid
---@return integer
local function disc_lead(board)
  return board:count(BLACK) - board:count(WHITE)
end

---@param player integer
---@return number
local function value(player)
  local board = state.board
  -- With every disc rubbed out that has no empty neighbour, the frontier is left.
  local frontier = board:copy()
  frontier:stamp(board:counts(EMPTY), 0, EMPTY)
  local lead = -FRONTIER * disc_lead(frontier)
  for _, corner in ipairs(state.corners:find(1)) do
    lead = lead + corner_lead(board, corner[1], corner[2])
  end
  local lateness = LATE - board:count(EMPTY)
  if lateness > 0 then
    lead = lead + lateness * disc_lead(board)
  end
  return SIGN[player] * lead
end

---@return integer
local function turn()
  return state.turn
end

game.search = {
  moves = moves,
  turn = turn,
  value = value,
  ignore = { "score", "last_row", "last_col", "corners", "moves" },
  computer = { WHITE },
  players = { "Black", "White" },
}

-- What the host needs to give hints: how promising a board is.

local ROOM, PAIR, DISORDER, CLUTTER = 270, 700, 47, 11

-- By tile, what it costs to have it out of order, and to have it on the board at all.
local weight, bulk = { [0] = 0 }, { [0] = 0 }
for power = 1, 30 do
  weight[1 << power], bulk[1 << power] = power * power * power * power, power * power * power * math.sqrt(power)
end

-- A good line has room, has pairs to merge, and runs from small tiles to large.
---@param row integer
---@param col integer
---@param down integer
---@param across integer
---@return number
local function line_value(row, col, down, across)
  local board, total, rises, falls = state.board, 0, 0, 0
  local tile, last_tile, last_weight = board:get(row, col), nil, nil
  while tile do
    if tile == 0 then
      total = total + ROOM
    else
      total = total - CLUTTER * (bulk[tile] or 0) + (tile == last_tile and PAIR or 0)
      last_tile = tile
    end
    local own_weight = weight[tile] or 0
    local change = own_weight - (last_weight or own_weight)
    if change > 0 then
      rises = rises + change
    else
      falls = falls - change
    end
    row, col, last_weight = row + down, col + across, own_weight
    tile = board:get(row, col)
  end
  return total - DISORDER * math.min(rises, falls)
end

---@return number
local function value()
  local total = 0
  for row = 1, state.board.rows do
    total = total + line_value(row, 1, 0, 1)
  end
  for col = 1, state.board.cols do
    total = total + line_value(1, col, 1, 0)
  end
  return total
end

game.search = { ignore = { "score" }, value = value }

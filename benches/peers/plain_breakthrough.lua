-- Breakthrough on 6 by 6 with `turn` alone. Player 1 starts at the top.

local SIZE = 6
local FORWARD, GOAL = { 1, -1 }, { SIZE, 1 }

game.actions = { move = { on = "drag", reach = 1 } }

function game.start()
  local map = "111111\n111111\n......\n......\n222222\n222222"
  state.board, state.turn = Grid.from_map(map, { ["."] = 0, ["1"] = 1, ["2"] = 2 }), 1
end

---@param row integer
---@param col integer
---@param to_row integer
---@param to_col integer
function game.move(row, col, to_row, to_col)
  local board, player = state.board, state.turn
  if board:get(row, col) ~= player or to_row ~= row + FORWARD[player] or math.abs(to_col - col) > 1 then
    run.refuse("Move a piece of yours one step forward")
  end
  local there = board:get(to_row, to_col)
  if there == player or (there ~= 0 and to_col == col) then
    run.refuse("That cell is taken")
  end
  board:set(row, col, 0)
  board:set(to_row, to_col, player)
  if to_row == GOAL[player] or board:count(3 - player) == 0 then
    run.winner(player)
  end
  state.turn = 3 - player
end

game.search = {
  turn = function()
    return state.turn
  end,
}

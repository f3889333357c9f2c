-- Hex on 9 by 9 with `turn` alone. Player 1 joins the top to the bottom, and player 2 the sides.

local SIZE = 9
local NEIGHBOURS = { { -1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 0 }, { 1, -1 }, { 0, -1 } }

game.actions = { place = { cell = true, on = "click" } }

function game.start()
  state.board, state.turn = Grid.new(SIZE, SIZE), 1
end

---@param row integer
---@param col integer
function game.place(row, col)
  local board, player = state.board, state.turn
  if board:get(row, col) ~= 0 then
    run.refuse("That cell is taken")
  end
  board:set(row, col, player)
  local has_first, has_last = false, false
  for _, cell in ipairs(board:region(row, col, { over = player, shape = NEIGHBOURS }):find(1)) do
    has_first, has_last = has_first or cell[player] == 1, has_last or cell[player] == SIZE
  end
  if has_first and has_last then
    run.winner(player)
  end
  state.turn = 3 - player
end

game.search = {
  turn = function()
    return state.turn
  end,
}

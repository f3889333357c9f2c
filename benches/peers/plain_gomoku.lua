-- Gomoku with `turn` alone.

game.actions = { place = { cell = true, on = "click" } }

function game.start()
  state.board, state.turn = Grid.new(15, 15), 1
end

---@param row integer
---@param col integer
function game.place(row, col)
  if state.board:get(row, col) ~= 0 then
    run.refuse("That point is taken")
  end
  state.board:set(row, col, state.turn)
  if #state.board:lines(5, { through = { row, col }, shape = 8 }) > 0 then
    run.winner(state.turn)
  elseif state.board:count(0) == 0 then
    run.tie()
  end
  state.turn = 3 - state.turn
end

game.search = {
  turn = function()
    return state.turn
  end,
}

-- Our side of the scripted rows: each action calls one native routine.

game.options = { map = {} }
game.actions = { reveal = { cell = true }, path = {} }

function game.start()
  local legend = {}
  for digit = 0, 9 do
    legend[tostring(digit)] = digit
  end
  state.board = Grid.from_map(level.map, legend)
end

function game.reveal(row, col)
  return Grid.new(level.rows, level.cols, -1):reveal(state.board, row, col)
end

function game.path()
  return #state.board:path(1, 1, level.rows, level.cols)
end

-- One move: the swap, and the cascade of matches that follows it.

local Film = require("film")
local cell_math = require("cell_math")
local gems = require("gems")

---What one round of a cascade does.
---@class JewelBurst
---@field round integer 1 for the swap's own match.
---@field cells Cell[] What is to be cleared. It grows as powers go off.
---@field taken { cell: Cell, value: integer }[]
---@field blasts { cell: Cell, rows: integer, cols: integer }[]
---@field rays Cell[][] From a prism to each jewel that it takes.
---@field rewards { cell: Cell, value: integer }[]
---@field points integer

local SHORTEST_MATCH = 3
local JEWEL_KINDS = { 1, 2, 3, 4, 5, 6, 7 }
local POINTS_PER_PIECE = 20
-- With few kinds a cascade could run for minutes, so after this round new jewels make no match.
local LAST_FREE_ROUND = 12
local SWAP_SECONDS, BURST_SECONDS = 0.14, 0.28
local PITCH_PER_ROUND = 0.12

-- The lines of three or more, or only those through one cell.
---@param kinds Grid a board with no powers on it
---@param through? Cell
---@return Line[]
function game.matches(kinds, through)
  return kinds:lines(SHORTEST_MATCH, { over = JEWEL_KINDS, through = through })
end

---@param row integer
---@param col integer
---@param to_row integer
---@param to_col integer
---@return boolean whether it was a move
function game.swap(row, col, to_row, to_col)
  local from, to, film = { row, col }, { to_row, to_col }, Film.new()
  if cell_math.distance(from, to) ~= 1 then
    run.refuse("Swap a jewel with its neighbour")
  elseif not gems.can_swap(state.board:get(row, col)) or not gems.can_swap(state.board:get(to_row, to_col)) then
    run.refuse("Only jewels can be swapped")
  end

  local is_move = game.worth(gems.kinds(state.board), from, to) > 0
  film:sound("slide")
  game.exchange(film, from, to)
  if is_move then
    state.moves, state.hint = state.moves + 1, nil
    game.cascade(film, from, to)
    game.end_move(film)
  else
    film:sound("thud")
    game.exchange(film, to, from)
    run.join()
  end
  film:play()
  return is_move
end

---@param film JewelFilm
---@param from Cell
---@param to Cell
function game.exchange(film, from, to)
  gems.exchange(state.board, from, to)
  local slides = {
    { from = to, to = from, value = state.board:get(from[1], from[2]) },
    { from = from, to = to, value = state.board:get(to[1], to[2]) },
  }
  film:add(SWAP_SECONDS, { slides = slides, is_swap = true })
end

-- Clears matches and lets jewels fall, until none is left.
---@param film JewelFilm
---@param from Cell
---@param to Cell
function game.cascade(film, from, to)
  for round = 1, math.maxinteger do
    ---@type JewelBurst
    local burst = { round = round, cells = {}, taken = {}, blasts = {}, rays = {}, rewards = {}, points = 0 }
    if round == 1 and game.is_combination(from, to) then
      game.combine(burst, from, to)
    else
      game.mark_matches(burst, round == 1 and { to, from } or {})
    end
    if #burst.cells == 0 then
      return
    end
    game.clear(burst)
    film:sound("match", math.min(2, 1 + PITCH_PER_ROUND * (round - 1)))
    if #burst.blasts + #burst.rays + #burst.rewards > 0 then
      film:sound(#burst.blasts > 0 and "boom" or "sparkle")
    end
    film:add(BURST_SECONDS, { burst = burst })
    game.fall(film, round > LAST_FREE_ROUND)
  end
end

-- Marks every match, and the stones beside it. Lines that cross earn one reward between them.
---@param burst JewelBurst
---@param moved Cell[]
function game.mark_matches(burst, moved)
  local kinds = gems.kinds(state.board)
  local lines, marked = game.matches(kinds), Grid.new(kinds.rows, kinds.cols)
  table.sort(lines, function(a, b)
    return #a.cells > #b.cells
  end)
  for _, line in ipairs(lines) do
    local is_fresh = true
    for _, cell in ipairs(line.cells) do
      is_fresh = is_fresh and marked:get(cell[1], cell[2]) == 0
      marked:set(cell[1], cell[2], 1)
      table.insert(burst.cells, cell)
      for row, col in kinds:neighbours(cell[1], cell[2]) do
        if kinds:get(row, col) == gems.STONE then
          table.insert(burst.cells, { row, col })
        end
      end
    end
    local reward = is_fresh and game.reward(kinds, line, moved)
    if reward then
      table.insert(burst.rewards, reward)
    end
  end
end

-- Takes the marked pieces, sets off their powers, and leaves the rewards in their place.
---@param burst JewelBurst
function game.clear(burst)
  for _, cell in ipairs(burst.cells) do
    local value = state.board:get(cell[1], cell[2])
    if value > gems.EMPTY then
      state.board:set(cell[1], cell[2], gems.EMPTY)
      table.insert(burst.taken, { cell = cell, value = value })
      game.take(cell, value)
      game.set_off(burst, cell, value)
    end
  end
  for _, reward in ipairs(burst.rewards) do
    state.board:set(reward.cell[1], reward.cell[2], reward.value)
  end
  burst.points = game.points(burst)
  state.score = state.score + burst.points
end

---@param burst JewelBurst
---@return integer
function game.points(burst)
  return POINTS_PER_PIECE * #burst.taken * burst.round
end

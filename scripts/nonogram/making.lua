-- Making the puzzle: a picture from the map, from clues or by chance, which must be the only one with its clues.

local clue_text = require("clue_text")
local lines = require("lines")
local paints = require("paints")

-- How often a random cell copies a neighbour. Longer blocks make shorter clues.
local CLUMPING = 0.35
-- A repair fills one cell for this many that are undecided, so that a large picture needs few rounds.
local UNDECIDED_PER_REPAIR = 25

-- The name is not drawn until the end, which would be a bad time to find a fault in it.
local function check_name()
  local names = type(level.name) == "table" and level.name or { en = level.name or "" }
  local is_text = names.en ~= nil
  for language, name in pairs(names) do
    is_text = is_text and type(language) == "string" and type(name) == "string"
  end
  if not is_text then
    run.refuse("The name must be text, or a table of texts by language with `en` among them")
  end
end

-- The one picture that has these clues. It refuses clues that have none, or several.
---@param rows integer[][]
---@param cols integer[][]
---@return Grid
local function solve(rows, cols)
  local picture, solutions = Grid.new(#rows, #cols):solve_runs(rows, cols)
  if solutions == "none" then
    run.refuse("No picture fits these clues")
  elseif solutions == "several" then
    local row, col = table.unpack(picture:find(paints.BLANK)[1])
    run.refuse(string.format("Several pictures fit these clues; they differ at row %d, column %d", row, col))
  elseif solutions == "unknown" then
    run.refuse("These clues are too hard to check for a single solution")
  end
  picture:replace(paints.CROSSED, paints.BLANK)
  return picture
end

function game.start()
  check_name()
  local drawing = level.map and Grid.from_map(level.map)
    or level.clues and solve(clue_text.read(level.clues))
    or game.generate()
  if math.max(drawing.rows, drawing.cols) > clue_text.LONGEST_LINE then
    run.refuse(string.format("A puzzle may have at most %d cells a side", clue_text.LONGEST_LINE))
  end
  state.board = Grid.new(drawing.rows, drawing.cols)
  state.picture, state.colours = state.board:copy(), drawing
  for row = 1, drawing.rows do
    for col = 1, drawing.cols do
      if paints.is_filled(drawing:get(row, col)) then
        state.picture:set(row, col, paints.FILLED)
      end
      if drawing:get(row, col) == paints.FILLED then
        state.colours:set(row, col, game.colour(row, col))
      end
    end
  end
  game.check_picture()

  state.row_clues, state.col_clues = lines.clues_of(state.picture)
  state.ticks = { row = {}, col = {} }
  for _, line in ipairs(lines.all(state.board)) do
    state.ticks[line.axis][line.number] = game.ticks(line)
  end
end

-- Refuses a picture that would make a bad puzzle.
function game.check_picture()
  if state.picture:count(paints.FILLED) == 0 then
    run.refuse("The picture has no filled cell")
  end
  if level.map or not level.clues then
    solve(lines.clues_of(state.picture))
  end
end

-- The cells of a picture that its clues don't give, one line at a time.
---@param picture Grid
---@return Cell[]
function game.undecided(picture)
  local rows, cols = lines.clues_of(picture)
  return Grid.new(#rows, #cols):solve_runs(rows, cols, { guess = false }):find(paints.BLANK)
end

-- A random picture that logic alone solves. Repairs only fill cells, so they come to an end.
---@return Grid
function game.generate()
  local picture = game.sketch()
  local undecided = game.undecided(picture)
  while #undecided > 0 do
    game.repair(picture, undecided)
    undecided = game.undecided(picture)
  end
  return picture
end

-- A random picture, which may need guesses.
---@return Grid
function game.sketch()
  local picture = Grid.new(level.rows, level.cols)
  for row = 1, level.rows do
    for col = 1, level.cols do
      local neighbour = random.pick({ { row - 1, col }, { row, col - 1 } })
      local copied = random.chance(CLUMPING) and picture:get(neighbour[1], neighbour[2])
      picture:set(row, col, copied or (random.chance(level.density / 100) and paints.FILLED or paints.BLANK))
    end
  end
  -- Chance alone might fill nothing.
  picture:set(random.int(1, level.rows), random.int(1, level.cols), paints.FILLED)
  return picture
end

-- Fills a few of the undecided cells. Some are always empty, or counting would have decided them.
---@param picture Grid
---@param undecided Cell[]
function game.repair(picture, undecided)
  local wanted = math.ceil(#undecided / UNDECIDED_PER_REPAIR)
  for _, cell in ipairs(random.shuffle(undecided)) do
    if wanted > 0 and picture:get(cell[1], cell[2]) == paints.BLANK then
      picture:set(cell[1], cell[2], paints.FILLED)
      wanted = wanted - 1
    end
  end
end

-- The colour for a filled cell that was given none: a rainbow from corner to corner.
---@param row integer
---@param col integer
---@return integer
function game.colour(row, col)
  local diagonals = state.board.rows + state.board.cols - 1
  return paints.RAINBOW[(row + col - 2) * #paints.RAINBOW // diagonals + 1]
end

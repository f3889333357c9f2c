-- Rows and columns, so that a rule can be written once for both.

local lines = {}

---@class NonogramLine
---@field axis "row"|"col"
---@field number integer

-- Every row of a grid, and then every column.
---@param grid Grid
---@return NonogramLine[]
function lines.all(grid)
  local all = {}
  for row = 1, grid.rows do
    all[#all + 1] = { axis = "row", number = row }
  end
  for col = 1, grid.cols do
    all[#all + 1] = { axis = "col", number = col }
  end
  return all
end

-- The cell at a place along a line. Places before 1 are where its clue is drawn.
---@generic N: number
---@param line NonogramLine
---@param place N
---@return N row
---@return N col
function lines.cell(line, place)
  if line.axis == "row" then
    return line.number, place
  end
  return place, line.number
end

---@param grid Grid
---@param line NonogramLine
---@return integer
function lines.length(grid, line)
  return line.axis == "row" and grid.cols or grid.rows
end

---@param grid Grid
---@param line NonogramLine
---@return integer[]
function lines.values(grid, line)
  local values = {}
  for place = 1, lines.length(grid, line) do
    values[place] = grid:get(lines.cell(line, place))
  end
  return values
end

-- The lengths of the blocks in one line of a picture.
---@param picture Grid
---@param line NonogramLine
---@return integer[]
function lines.blocks(picture, line)
  local blocks, previous = {}, 0
  for _, value in ipairs(lines.values(picture, line)) do
    if value ~= 0 and previous ~= 0 then
      blocks[#blocks] = blocks[#blocks] + 1
    elseif value ~= 0 then
      blocks[#blocks + 1] = 1
    end
    previous = value
  end
  return blocks
end

-- The clues of a picture.
---@param picture Grid
---@return integer[][] rows
---@return integer[][] cols
function lines.clues_of(picture)
  local clues = { row = {}, col = {} }
  for _, line in ipairs(lines.all(picture)) do
    clues[line.axis][line.number] = lines.blocks(picture, line)
  end
  return clues.row, clues.col
end

-- What a line's clue makes of the marks on the board; nil if it can't be met.
---@param line NonogramLine
---@return RunsFit?
function lines.fit(line)
  return state.board:fit_runs(line.axis, line.number, lines.clue(line))
end

-- A line's clue in the puzzle being played.
---@param line NonogramLine
---@return integer[]
function lines.clue(line)
  return (line.axis == "row" and state.row_clues or state.col_clues)[line.number]
end

return lines

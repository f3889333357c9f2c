-- Keeps the letters of the run's moves. Each command copies the strings in `state`, but shares its grids. So that a
-- step costs as little late in a run as early, letters gather in a short string, and then fill a row of a grid.

local move_log = {}

local CELLS_IN_ROW, MOST_ROWS, EMPTY = 64, 8192, 0
-- Four letters to a cell.
local ROW_FORMAT = "<" .. string.rep("i4", CELLS_IN_ROW)
local LETTERS_IN_ROW = string.packsize(ROW_FORMAT)

---@param log Grid
---@return integer
local function rows_used(log)
  return log.rows - log:count(EMPTY) // CELLS_IN_ROW
end

-- A copy with twice the rows.
---@param log Grid
---@return Grid
local function grown(log)
  local larger = Grid.new(2 * log.rows, CELLS_IN_ROW)
  for row = 1, log.rows do
    for col = 1, CELLS_IN_ROW do
      larger:set(row, col, log:get(row, col))
    end
  end
  return larger
end

-- Stores the first row's worth of some letters. A log that is full drops them, so that play can go on.
---@param letters string
local function store_row(letters)
  local log = state.earlier_moves or Grid.new(1, CELLS_IN_ROW)
  local row = rows_used(log) + 1
  if row <= MOST_ROWS then
    log = row > log.rows and grown(log) or log
    local cells = { string.unpack(ROW_FORMAT, letters) }
    for col = 1, CELLS_IN_ROW do
      log:set(row, col, cells[col])
    end
    state.earlier_moves = log
  end
end

---@param letters string
function move_log.add(letters)
  local recent = (state.recent_moves or "") .. letters
  while #recent >= LETTERS_IN_ROW do
    store_row(recent)
    recent = recent:sub(LETTERS_IN_ROW + 1)
  end
  state.recent_moves = recent
end

-- All the letters so far.
---@return string
function move_log.text()
  local log, rows = state.earlier_moves, {}
  for row = 1, log and rows_used(log) or 0 do
    local cells = {}
    for col = 1, CELLS_IN_ROW do
      cells[col] = log:get(row, col)
    end
    rows[row] = string.pack(ROW_FORMAT, table.unpack(cells))
  end
  return table.concat(rows) .. (state.recent_moves or "")
end

return move_log

-- Reads Sudokus as people pass them on: game IDs, lines of 81 characters, and grids.

local game_id = require("game_id")
local reading = require("reading")

-- What follows the size in an ID. A mod may change it.
game.variant = ""

---@param text string
---@return string cells its digits, with a dot for each empty cell
local function cells_in(text)
  -- A dash is an empty cell only where nothing else is; otherwise it is a line between boxes.
  local cells = text:gsub("[^%d.*_xX?" .. (text:find("[0.*_xX?]") and "]" or "-]"), "")
  return (cells:gsub("[^1-9]", "."))
end

---@param cells string
---@return string
local function map_of(cells)
  return (cells:gsub(("."):rep(9), "%0\n"))
end

---@param line string
---@return string? cells if the line has a whole puzzle, perhaps beside a name or a rating
---@return string rest
local function puzzle_on(line)
  for word in line:gmatch("[%d.*_xX?-]+") do
    if #word == 81 then
      return cells_in(word), line:match("%s(%d+%.%d+)$") or ""
    end
  end
  return nil, ""
end

---@param id string
---@return Grid
function game.read_id(id)
  if not id:find("[:#]") then
    local cells = puzzle_on(id) or cells_in(id)
    if #cells ~= 81 then
      run.refuse(string.format("That is no game ID, and as a grid it has %d cells, not 81", #cells))
    end
    return Grid.from_map(map_of(cells))
  end
  local box_rows, box_cols, variant, description = game_id.split(id, "3x3:c5a2b…")
  local size = box_rows * box_cols
  variant = variant:gsub("d%a$", "")
  if variant ~= "" and variant ~= "x" then
    game_id.refuse_variant(variant)
  elseif variant ~= game.variant then
    run.refuse(variant == "x" and "This ID needs the mod `diagonal`" or "This ID is for Sudoku without the diagonals")
  end
  game_id.check_size(size, 4, 16)
  state.box_rows = box_rows
  local digits = game_id.read_runs(description, "%d+", function(word)
    return game_id.number(word, 1, size)
  end)
  return game_id.to_grid(digits, size, size)
end

---@return string?
function game.write_id()
  local digits = game_id.write_runs(game_id.values(state.givens), tostring, "_")
  return string.format("%dx%d%s:%s", state.box_rows, state.highest // state.box_rows, game.variant, digits)
end

-- A puzzle is one line, or nine. Names, comments and lines between boxes are passed over.
---@param text string
---@return table[]
local function read_pack(text)
  local levels, rows, last = {}, "", 0
  for line, number in reading.lines(text) do
    local is_remark = line:find("^[#;%[/]")
    local whole, rating = puzzle_on(line)
    local row = not line:find("[^%d.*_xX?|+!,%s=-]") and line:find("[%d.*_xX?]") and cells_in(line) or ""
    if is_remark then
      whole, row = nil, ""
    elseif whole and rows ~= "" then
      reading.fail(last, "the grid that ends here has fewer than nine rows")
    elseif not whole and (row ~= "" and #row ~= 9 or line:find(("[%d.]"):rep(30))) then
      reading.fail(number, "a puzzle is a line of 81 cells, or nine lines of 9")
    end
    rows, last = whole or rows .. row, row ~= "" and number or last
    if #rows == 81 then
      levels[#levels + 1] =
        { map = map_of(rows), title = rating ~= "" and (#levels + 1) .. " (" .. rating .. ")" or nil }
      rows = ""
    end
  end
  if rows ~= "" then
    reading.fail(last, "the grid that ends here has fewer than nine rows")
  end
  return levels
end

game.formats = { txt = read_pack, sdm = read_pack, sdk = read_pack }

-- Reads Sudokus as people pass them on: game IDs, lines of 81 characters, and grids.

local game_id = require("game_id")
local reading = require("reading")

-- What follows the size in an ID. A mod may change it.
game.variant = ""

local CELL = "[%d.*_xX?-]"

-- The cells on a line of a grid, with a dot for each empty one. A name, a comment or a frame has none.
---@param line string
---@param has_dashes boolean whether a dash may be an empty cell
---@return string
local function cells_on(line, has_dashes)
  local cells = line:gsub("[|+!,=%s]", "")
  local is_frame = cells:find("^[*.'-]*$") and cells:find("-") and not (has_dashes and cells == ("-"):rep(9))
  return (is_frame or not cells:find("^" .. CELL .. "*$")) and "" or (cells:gsub("[^1-9]", "."))
end

---@param text string
---@return boolean
local function has_dashes_in(text)
  local without_comments = ("\n" .. text):gsub("\n[ \t]*[#;%[/][^\n]*", "")
  return without_comments:find("%d *%-") ~= nil and not without_comments:find("[0.]")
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
  for word in line:gmatch(CELL .. "+") do
    if #word == 81 then
      return word:gsub("[^1-9]", "."), line:match("%s(%d+%.%d+)$") or ""
    end
  end
  return nil, ""
end

---@param id string
---@return Grid
function game.read_id(id)
  if not id:find("%d%a*[:#]") and not id:find("%%3[aA]") then
    local rows, has_dashes = {}, has_dashes_in(id)
    for line in id:gsub("^\u{feff}", ""):gmatch("[^\r\n]+") do
      rows[#rows + 1] = cells_on(line, has_dashes)
    end
    local cells = puzzle_on(id) or table.concat(rows)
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
  local levels, rows, last, has_dashes = {}, "", 0, has_dashes_in(text)
  for line, number in reading.lines(text) do
    local is_remark = line:find("^[#;%[/]")
    local whole, rating = puzzle_on(line)
    local row = cells_on(line, has_dashes)
    whole = whole or #row == 81 and row or nil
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

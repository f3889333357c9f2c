-- Reads a pack of levels in the .sok format, which takes in .xsb and plain text: it parts the boards from the notes.
-- A pack may have thousands of levels, so an ordinary row costs one pattern.

local sok_notes = require("sok_notes")
local sok_rows = require("sok_rows")

local PLAIN_ROW = "^([ _-]*#[ #$.*@+_-]*#) *\n()"

-- Rows that touch each other, with the notes before them.
---@class SokBlock
---@field notes string[]
---@field rows string[]

-- Where the text goes on after a `Comment:` line, past any diagram in the comment.
---@param text string
---@param at integer the start of the next line
---@param is_under_board boolean
---@return integer
local function skip_comment(text, at, is_under_board)
  local mark, after = text:match("\n[ ;]*[Cc][Oo][Mm][Mm][Ee][Nn][Tt]([ _-]?[EeNnDd]*)[:\n]()", at - 1)
  if mark and mark:lower():find("end") then
    return text:find("\n", after - 1, true) + 1
  end
  -- With no `Comment-End:`, it lasts to a blank line or the next key; but above a board, that board is the level.
  while is_under_board and text:find("^ *%S", at) and not text:find("^%a[%a ]*:", at) do
    at = text:find("\n", at, true) + 1
  end
  return at
end

-- The text as blocks. The last has only notes.
---@param text string that ends in a blank line
---@return SokBlock[]
local function split(text)
  local notes, rows = {}, {}
  local blocks = { { notes = notes, rows = rows } }
  local at, is_under_board, has_blank_lines = 1, false, false
  while at <= #text do
    local line
    local row, next_line = text:match(PLAIN_ROW, at)
    if not row then
      line, next_line = text:match("^([^\n]*)\n()", at)
      row = line ~= "" and line:find("[#*B]") and sok_rows.read(line)
    end
    at = next_line
    if row then
      rows[#rows + 1], is_under_board = row, true
    else
      if #rows > 0 then
        notes, rows = {}, {}
        blocks[#blocks + 1] = { notes = notes, rows = rows }
      end
      notes[#notes + 1] = line
      local comment = line ~= "" and line:match("^[ ;]*[Cc][Oo][Mm][Mm][Ee][Nn][Tt] *: *(.*)")
      if comment then
        at = skip_comment(text, at, is_under_board and (has_blank_lines or comment == ""))
      elseif line == "" or line:find("^%s*$") then
        is_under_board, has_blank_lines = false, true
      end
    end
  end
  return blocks
end

---@param map string
---@return boolean
local function has_player(map)
  return (map:find("@", 1, true) or map:find("+", 1, true)) ~= nil
end

-- The rows that the lines between two parts of one board stand for, or nil if they are notes.
---@param lines string[]
---@param above string the part above
---@param below string
---@return string[]?
local function rows_between(lines, above, below)
  local is_open_above = above:find("#[^#\n]+#[^\n]*$")
  if #lines == 1 and lines[1]:find("^%s*$") then
    -- A stray blank line, if there is a room on both sides of it.
    return is_open_above and below:find("^[^\n]*#[^#\n]+#") and {} or nil
  end
  local rows = {}
  for place, line in ipairs(lines) do
    local spelt = sok_rows.spell(line)
    local is_scenery = spelt and spelt:find("^%s*[$.*_-][%s$.*_-]*$")
    local is_damaged = line:find("^[^;:]*#") and (is_open_above or line:find("#.*[$@]"))
    if not (is_scenery or is_damaged) then
      return nil
    end
    rows[place] = spelt or line
  end
  return rows
end

-- Joins the parts of any board that has odd rows in its middle, so that none is cut short.
---@param blocks SokBlock[]
---@return { notes: string[], map: string }[]
local function mend(blocks)
  local boards = {}
  for _, block in ipairs(blocks) do
    local above, map = boards[#boards], sok_rows.join(block.rows)
    local may_be_one = above and map ~= "" and not (has_player(map) and has_player(above.map))
    local between = may_be_one and rows_between(block.notes, above.map, map)
    if between then
      table.insert(between, 1, above.map)
      table.insert(between, map)
      above.map = sok_rows.join(between)
    else
      boards[#boards + 1] = { notes = block.notes, map = map }
    end
  end
  return boards
end

---@param text string
---@return SokLevel[] levels
---@return { title: string?, author: string? }? pack
return function(text)
  local levels, notes = {}, { {} }
  -- A pack that was copied from a web page has no-break spaces.
  text = text:find("\u{a0}", 1, true) and text:gsub("\u{a0}", " ") or text
  if text:find("^>") or text:find("\n>", 1, true) then
    text = sok_rows.unquote(text)
  end
  for _, board in ipairs(mend(split(text .. "\n\n"))) do
    local gap = notes[#notes]
    table.move(board.notes, 1, #board.notes, #gap + 1, gap)
    -- Rows of only # or * are a rule between levels, and part the notes as a blank line does.
    if has_player(board.map) or board.map:find("[$.]") then
      levels[#levels + 1], notes[#notes + 1] = { map = board.map }, {}
    else
      gap[#gap + 1] = ""
    end
  end
  return levels, levels[1] and sok_notes.name(levels, notes)
end

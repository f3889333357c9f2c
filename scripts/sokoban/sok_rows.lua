-- What one line of a pack is: a row of a board, in any spelling, or something else.

local run_length = require("run_length")

local sok_rows = {}

local LONGEST_LINE = 100000
local PIECES = { p = "@", P = "+", b = "$", B = "*" }
-- Fewer boxes in a line are more likely a title, such as "B".
local SHORTEST_WALL_OF_BOXES = 3

-- A line in the characters of a map, or nil if it has others. `|` parts its rows.
---@param line string
---@return string?
function sok_rows.spell(line)
  if not line:find("^[ #$.*@+_pPbB%d|()\t-]*$") then
    return nil
  end
  local full = line
  if line:find("[%d()]") then
    local expanded = run_length.expand(line, LONGEST_LINE)
    if not expanded or expanded:find("[%d()]") then
      return nil
    end
    full = expanded
  end
  if full:find("|", 1, true) then
    full = full:gsub("|%s*$", ""):gsub("|", "\n")
  end
  return (full:gsub("[pPbB]", PIECES))
end

-- The rows that a line stands for, or nil if it would be no row on its own.
---@param line string
---@return string?
function sok_rows.read(line)
  local rows = sok_rows.spell(line)
  if rows then
    -- The format wants a wall at each end, or a box that acts as one. Scenery may lie beyond real walls.
    local is_walled = rows:find("^[%s_-]*[#*]") and rows:find("[#*][%s_-]*$")
    local is_title = #rows < SHORTEST_WALL_OF_BOXES and line:find("^[^#]*B[^#]*$")
    return (is_walled and not is_title or rows:find("#.*#")) and rows or nil
  elseif line:find("^[ _-]*###+[^%s#;]%s*$") or line:find("^[ _-]*[^%s#;:']###+%s*$") then
    -- A wall with a slip at its end.
    return line
  elseif not line:find("^[ _-]*#") then
    return nil
  end
  local row, gap = line:match("^([ _-]*#[ #$.*@+_pPbB-]+#)([%s;]+)[^#]*$")
  local has_remark = row and gap ~= " "
  if has_remark then
    return sok_rows.spell(row)
  end
  -- A row with a slip in it stays, so that its level is refused with the place. Words make it a heading.
  local has_words = line:find("%a%a%a") or (utf8.len(line) or 0) < #line - #"字"
  return not has_words and line:find("#.*#%s*$") and line or nil
end

-- A text without the `>` marks of a quoted mail. A space after them goes too, where every line of the quote has one.
---@param text string
---@return string
function sok_rows.unquote(text)
  local lines, first, is_spaced = {}, 1, true
  for line in (text .. "\n"):gmatch("[^\n]*") do
    local quoted = line:match("^ ?>[> ]*>(.*)") or line:match("^ ?>(.*)")
    if quoted then
      is_spaced = is_spaced and not quoted:find("^%S")
    else
      for place = first, is_spaced and #lines or 0 do
        lines[place] = lines[place]:sub(2)
      end
      first, is_spaced = #lines + 2, true
    end
    lines[#lines + 1] = quoted or line
  end
  return table.concat(lines, "\n")
end

-- The map that some rows make.
---@param rows string[]
---@return string
function sok_rows.join(rows)
  local map = table.concat(rows, "\n")
  if map:find("-", 1, true) or map:find("_", 1, true) then
    map = map:gsub("[_-]", " ")
  end
  return map
end

return sok_rows

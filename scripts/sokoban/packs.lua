-- Reads a pack of levels as people save them: comments, titles before or after a board, ragged
-- rows, `-` or `_` for floor, and run-length rows such as `3#|#@2(-$)`.

local LONGEST_RUN = 1000

---@param count string
---@param text string
---@return string
local function repeated(count, text)
  local times = count == "" and 1 or tonumber(count) or 0
  if times > LONGEST_RUN then
    error(string.format("the pack repeats something %s times; the limit is %d", count, LONGEST_RUN), 0)
  end
  return text:rep(math.floor(times))
end

-- The rows that a line stands for, or nil if it is not part of a board.
---@param line string
---@return string[]?
local function board_rows(line)
  if not line:find("[#*]") or line:find("[^#@+$*. _%d|()\t-]") then
    return nil
  end
  local groups
  repeat
    line, groups = line:gsub("(%d*)%(([^()]*)%)", repeated)
  until groups == 0
  line = line:gsub("(%d+)(%D)", repeated):gsub("[-_]", " ")
  -- A real row starts and ends with a wall, or a box that acts as one; "# 12" is a comment.
  if not line:find("^%s*[#*]") or line:find("[%d()]") or not line:find("[#*][%s|]*$") then
    return nil
  end
  local rows = {}
  for row in (line:gsub("|%s*$", "") .. "|"):gmatch("([^|]*)|") do
    rows[#rows + 1] = row
  end
  return rows
end

-- The text as alternating blocks: the notes before each board, the board, and the notes after the last.
---@param text string
---@return { notes: string[], rows: string[] }[]
local function split(text)
  local blocks = { { notes = {}, rows = {} } }
  for line in (text .. "\n"):gmatch("([^\n]*)\n") do
    local block, rows = blocks[#blocks], board_rows(line)
    local map = table.concat(block.rows)
    local is_whole = map:find("[@+]") ~= nil
    if rows then
      table.move(rows, 1, #rows, #block.rows + 1, block.rows)
    elseif #block.rows > 0 and not is_whole and line:find("^%s*[-_][-_%s]*$") then
      table.insert(block.rows, "")
    else
      -- A row of # or * by itself is a rule between levels, not a board.
      if is_whole or map:find("[$.]") then
        blocks[#blocks + 1] = { notes = {}, rows = {} }
      end
      blocks[#blocks].rows = {}
      table.insert(blocks[#blocks].notes, (line:gsub("^[%s;#]+", ""):gsub("%s+$", "")))
    end
  end
  return blocks
end

-- The value of a `Title:` line, looking from `first` in `step`s as far as the next blank line.
---@param notes string[]
---@param first integer
---@param step integer
---@return string?
local function title_line(notes, first, step)
  for place = first, step > 0 and #notes or 1, step do
    if notes[place] == "" then
      return nil
    end
    local title = notes[place]:match("^[Tt][Ii][Tt][Ll][Ee]%s*:%s*(.+)")
    if title then
      return title
    end
  end
  return nil
end

-- The place of the last note that is not blank.
---@param notes string[]
---@return integer
local function last_note(notes)
  local place = #notes
  while notes[place] == "" do
    place = place - 1
  end
  return place
end

-- A line such as "; 12", or that with a quoted name on the line below.
---@param notes string[]
---@param place integer
---@return string?
local function plain_title(notes, place)
  local note = notes[place]
  if not note or note == "" or note:find("^%a[%a ]*:") then
    return nil
  elseif note:find("^'.*'$") and (notes[place - 1] or "") ~= "" then
    return notes[place - 1] .. " " .. note
  end
  return note
end

---@param text string
---@return { map: string, title: string? }[]
return function(text)
  local blocks, levels = split(text .. "\n"), {}
  -- Packs put their titles all before the boards or all after, and the last board shows which.
  local ending = blocks[#blocks].notes
  local are_after = title_line(ending, 1, 1) ~= nil or (plain_title(ending, 1) ~= nil and last_note(ending) == 1)
  for number = 1, #blocks - 1 do
    local before, after = blocks[number].notes, blocks[number + 1].notes
    local title = are_after and (title_line(after, 1, 1) or plain_title(after, 1))
      or title_line(before, last_note(before), -1)
      or plain_title(before, last_note(before))
    levels[number] = { map = table.concat(blocks[number].rows, "\n"), title = title }
  end
  return levels
end

-- Reads `.non` files: `key value` lines, and a clue a line under `rows` and `columns`. `====` parts a `.nonpack`.

local clue_text = require("clue_text")
local reading = require("reading")

local SIZES = { rows = "height", columns = "width" }

---@class NonSection
---@field line integer
---@field [integer] string

-- A value without its quotes, and with HTML's escapes undone.
---@param value string?
---@return string?
local function unquote(value)
  local text = value and (value:match('^"(.*)"$') or value) or ""
  local element = assets.xml("<text>" .. text:gsub("<", "&lt;") .. "</text>")
  return (element and element.text or text):match("%S.*")
end

-- A blank line is an empty row or only a gap, and the stated size tells which.
---@param section NonSection
---@param name string
---@param stated string?
---@return string[]
local function clues_of(section, name, stated)
  local size, written, last = tonumber(stated or ""), {}, 0
  for place, clue in ipairs(section) do
    if clue ~= "" then
      written[#written + 1], last = clue, place
    end
  end
  if #written == size or (not size and #written == last) then
    return written
  elseif not size then
    reading.fail(section.line, string.format("`%s` needs a `%s` line", name, SIZES[name]))
  elseif last > size or #section < size then
    local cause = string.format("`%s` says %s, but `%s` has %d", SIZES[name], stated, name, math.max(#written, last))
    reading.fail(section.line, cause)
  end
  return table.move(section, 1, math.floor(size or 0), 1, {})
end

-- A `goal` that differs from the clues means that one of them is mistyped.
---@param puzzle table<string, any>
---@param clues table<string, string[]>
local function check_goal(puzzle, clues)
  local goal, width = (puzzle.goal or ""):gsub('"', ""), #clues.columns
  if #goal ~= width * #clues.rows or goal:find("[^01]") then
    return
  end
  for _, axis in ipairs({ { "rows", "row", width, 1, width }, { "columns", "column", 1, width, #clues.rows } }) do
    local name, word, gap, step, length = table.unpack(axis)
    for number, clue in ipairs(clues[name]) do
      local cells = {}
      for place = 1, length do
        cells[place] = goal:byte((number - 1) * gap + (place - 1) * step + 1)
      end
      local blocks = string.char(table.unpack(cells)):gsub("0*(1*)0*", function(block)
        return block ~= "" and #block .. "," or ""
      end)
      if blocks ~= (clue:gsub("%a", "") .. ","):gsub("^0?,$", "") then
        reading.fail(puzzle[name].line, string.format("`goal` does not have the clue of %s %d", word, number))
      end
    end
  end
end

---@param puzzle table<string, any>
---@return table
local function level_of(puzzle)
  local clues = {}
  for _, name in ipairs({ "rows", "columns" }) do
    if not puzzle[name] then
      reading.fail(puzzle.first_line, string.format("this puzzle has no `%s`", name))
    end
    clues[name] = clues_of(puzzle[name], name, puzzle[SIZES[name]])
  end
  check_goal(puzzle, clues)
  return clue_text.level(clues.rows, clues.columns, unquote(puzzle.title), unquote(puzzle.by))
end

---@param text string
---@return table[]
return function(text)
  local levels, puzzle, section, number = {}, nil, nil, 0
  for line in (text .. "\n===="):gmatch("[^\n]*") do
    number = number + 1
    local key, value = line:match("^%s*(%a+)%s*(.*)")
    if line:find("^%s*====") then
      levels[#levels + 1] = puzzle and level_of(puzzle)
      puzzle, section = nil, nil
    elseif key then
      puzzle, key = puzzle or { first_line = number }, key:lower()
      section = SIZES[key] and { line = number }
      if section and puzzle[key] then
        reading.fail(number, string.format("this puzzle has `%s` twice; put `====` between puzzles", key))
      end
      puzzle[key] = section or value:match("^.*%S")
    elseif section and not line:find("^%s*[#;]") then
      section[#section + 1] = clue_text.of_line(line) or reading.fail(number, "a clue is numbers with commas between")
    end
  end
  return levels
end

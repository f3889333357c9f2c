-- The `clues` option: `2/1,1 | 2/1/1` is two rows and three columns. Letters after a number name its colour.

local clue_text = {}

local LONGEST_LINE = 100

---@param text string
---@param colours table<string, string> gains each colour that is met, with a block of it
---@return integer[][]
local function read_lines(text, colours)
  local all = {}
  for line in (text .. "/"):gmatch("([^/]*)/") do
    local clue = {}
    for word in line:gmatch("[^,%s]+") do
      local size, colour = word:match("^(%d%d?%d?)(%D*)$")
      if not size then
        run.refuse(string.format("`%s` is not the length of a block", word))
      elseif tonumber(size) > 0 then
        clue[#clue + 1], colours[colour] = tonumber(size), word
      end
    end
    all[#all + 1] = clue
    if #all > LONGEST_LINE then
      run.refuse(string.format("A puzzle may have at most %d cells a side", LONGEST_LINE))
    end
  end
  return all
end

---@param clues integer[][]
---@param length integer
---@param refusal string
local function check_room(clues, length, refusal)
  for number, clue in ipairs(clues) do
    local needed = #clue - 1
    for _, size in ipairs(clue) do
      needed = needed + size
    end
    if needed > length then
      run.refuse(refusal:format(number))
    end
  end
end

---@param text any
---@return integer[][] rows
---@return integer[][] cols
function clue_text.read(text)
  local row_text, col_text = tostring(text):match("^([^|]*)|([^|]*)$")
  if not row_text then
    run.refuse("The clues are the rows, then `|`, then the columns")
  end
  local colours = {}
  local rows, cols = read_lines(row_text, colours), read_lines(col_text, colours)
  local first, block = next(colours)
  local _, other = next(colours, first)
  if other then
    run.refuse(
      string.format("`%s` and `%s` differ in colour, and only puzzles in one colour can be played", block, other)
    )
  end
  check_room(rows, #cols, "The clue of row %d is too long")
  check_room(cols, #rows, "The clue of column %d is too long")
  return rows, cols
end

-- One line of a file as a clue, or nil if it is none.
---@param line string
---@return string?
function clue_text.of_line(line)
  local words = {}
  for word in line:gmatch("[^,%s]+") do
    local size, colour = word:match("^(%d+)(%D?)$")
    if not size then
      return nil
    end
    words[#words + 1] = size .. colour:gsub("[/|]", { ["/"] = "slash", ["|"] = "bar" })
  end
  return table.concat(words, ",")
end

-- The level for a puzzle from a file. Its title is a size, since a name would give the picture away.
---@param rows string[]
---@param cols string[]
---@param name string?
---@param author string?
---@return table
function clue_text.level(rows, cols, name, author)
  local clues = table.concat(rows, "/") .. "|" .. table.concat(cols, "/")
  return { title = string.format("%d×%d", #cols, #rows), clues = clues, name = name, author = author }
end

clue_text.LONGEST_LINE = LONGEST_LINE

return clue_text

-- Reads and writes the parts of a game ID of Simon Tatham's Puzzles, such as `5x5:a3b2…`. A bad one is refused.

local game_id = {}

local BEFORE_A = string.byte("a") - 1
local LARGEST = 50

---@param letters string
---@return any
function game_id.refuse_letters(letters)
  return run.refuse(string.format("The ID has `%s`, which does not belong there", letters:sub(1, 12)))
end

---@param variant string
function game_id.refuse_variant(variant)
  run.refuse(string.format("The ID is for a variant, `%s`, that this game lacks", variant:sub(1, 12)))
end

---@param size number
---@param least integer
---@param most integer
function game_id.check_size(size, least, most)
  if size < least or size > most then
    run.refuse(string.format("The ID's size must be from %d to %d", least, most))
  end
end

-- Parts an ID, which may be the end of a web address, and may have been wrapped over lines.
---@param id string
---@param example string
---@return integer cols
---@return integer rows
---@return string variant what follows the size
---@return string description
function game_id.split(id, example)
  local text = id:gsub("%s", ""):gsub("^\u{feff}", ""):gsub("^%a+://[^#]*#", ""):gsub("%%3[aA]", ":")
  text = text:gsub("%%2[cC]", ","):gsub("%%2[fF]", "/")
  local cols, rows, variant, description = text:match("^(%d+)x(%d+)([^:]*):(.*)")
  if not cols then
    cols, variant, description = text:match("^(%d+)([^:]*):(.*)")
  end
  if text:find("^%d[^:]*#") or text:find("^%d[^:]*%%23") then
    run.refuse("That ID is a random seed. Copy the one with a colon, from Game, Specific")
  elseif not cols then
    run.refuse("That is no game ID; one looks like " .. example)
  end
  local width, height = tonumber(cols) or 0, tonumber(rows or cols) or 0
  game_id.check_size(math.min(width, height), 1, LARGEST)
  game_id.check_size(math.max(width, height), 1, LARGEST)
  return math.floor(width), math.floor(height), variant, description
end

-- A grid of `values`, which are in reading order.
---@param values integer[]
---@param rows integer
---@param cols integer
---@return Grid
function game_id.to_grid(values, rows, cols)
  if #values ~= rows * cols then
    run.refuse(string.format("The ID describes %d cells, but its size has %d", #values, rows * cols))
  end
  local grid = Grid.new(rows, cols)
  for index, value in ipairs(values) do
    grid:set((index - 1) // cols + 1, (index - 1) % cols + 1, value)
  end
  return grid
end

-- The values of a part of a grid, in reading order.
---@param grid Grid
---@param area? integer[] top, left, bottom and right; by default all of it
---@return integer[]
function game_id.values(grid, area)
  local values, top, left, bottom, right = {}, table.unpack(area or { 1, 1, grid.rows, grid.cols })
  for row = top, bottom do
    for col = left, right do
      values[#values + 1] = grid:get(row, col)
    end
  end
  return values
end

-- In most IDs a small letter is a run of empty cells: `a` is one, and `z` 26. `_` only parts two numbers.
---@param text string
---@param pattern string matches what stands for one other cell
---@param value_of fun(word: string): integer?
---@return integer[]
function game_id.read_runs(text, pattern, value_of)
  local values, at = {}, 1
  while at <= #text do
    local word = text:match("^[a-z_]", at) or text:match("^" .. pattern, at) or text:match("^" .. utf8.charpattern, at)
    word = word or "?"
    if word:find("^[a-z]") then
      for _ = 1, word:byte() - BEFORE_A do
        values[#values + 1] = 0
      end
    elseif word ~= "_" then
      values[#values + 1] = value_of(word) or game_id.refuse_letters(word)
    end
    at = at + #word
  end
  return values
end

---@param values integer[]
---@param word_of fun(value: integer): string
---@param between? string what parts two words
---@return string
function game_id.write_runs(values, word_of, between)
  local text, empty = "", 0
  for index, value in ipairs(values) do
    empty = empty + (value == 0 and 1 or 0)
    if empty > 0 and (value ~= 0 or empty == 26 or index == #values) then
      text, empty = text .. string.char(BEFORE_A + empty), 0
    elseif value ~= 0 and index > 1 and values[index - 1] ~= 0 then
      text = text .. (between or "")
    end
    text = text .. (value ~= 0 and word_of(value) or "")
  end
  return text
end

-- A number from `least` to `most`, or nil.
---@param word string
---@param least integer
---@param most integer
---@param base? integer
---@return integer?
function game_id.number(word, least, most, base)
  local number = #word <= 3 and word:find("^%w+$") and tonumber(word, base or 10)
  return number and number >= least and number <= most and math.floor(number) or nil
end

-- The words between the `mark`s of a text, which must be `count`.
---@param text string
---@param mark string
---@param count integer
---@return string[]
function game_id.list(text, mark, count)
  local words = {}
  for word in (text .. mark):gmatch("(.-)" .. mark) do
    words[#words + 1] = word
  end
  if #words ~= count then
    run.refuse(string.format("The ID has %d numbers, but its size needs %d", #words, count))
  end
  return words
end

-- In some IDs a letter is a gap and then a thing. A last thing stands just past the end, and `z` is 25 cells of gap.
---@param text string
---@param read fun(letter: string): integer?, integer? returns the gap and the thing
---@return integer[]
function game_id.read_gaps(text, read)
  local values = {}
  for letter in text:gmatch(utf8.charpattern) do
    ---@type integer?, integer?
    local gap, thing = 25, nil
    if letter:lower() ~= "z" then
      gap, thing = read(letter)
    end
    for _ = 1, gap or game_id.refuse_letters(letter) do
      values[#values + 1] = 0
    end
    values[#values + 1] = thing
  end
  values[#values] = nil
  return values
end

---@param values integer[]
---@param last integer the thing that stands past the end
---@param longest integer the longest gap that one letter has
---@param letter_of fun(gap: integer, thing: integer): string
---@return string
function game_id.write_gaps(values, last, longest, letter_of)
  local text, gap = "", 0
  for index = 1, #values + 1 do
    local thing = values[index] or last
    while thing ~= 0 and gap > longest do
      text, gap = text .. "z", gap - 25
    end
    text, gap = text .. (thing ~= 0 and letter_of(gap, thing) or ""), thing == 0 and gap + 1 or 0
  end
  return text
end

return game_id

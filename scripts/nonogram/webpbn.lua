-- Reads webpbn XML: a <puzzle> has <clues> for its rows and its columns, or else a picture as its <solution>.

local clue_text = require("clue_text")
local reading = require("reading")

---@param puzzle XmlElement
---@param kind string
---@param colours table<string, string> a word of letters for each colour's name, which this adds to
---@return string[]?
local function clues_of(puzzle, kind, colours)
  for _, clues in ipairs(reading.children(puzzle, "clues")) do
    if reading.attribute(clues, "type") == kind then
      local lines = {}
      for place, line in ipairs(reading.children(clues, "line")) do
        local words = {}
        for index, count in ipairs(reading.children(line, "count")) do
          local colour = reading.attribute(count, "color") or reading.attribute(puzzle, "defaultcolor") or "black"
          colours[colour] = colours[colour] or (next(colours) and "other" or "")
          local size = count.text:match("^%s*(%d+)%s*$") or reading.fail(count.line, "a <count> is a number")
          words[index] = size .. colours[colour]
        end
        lines[place] = table.concat(words, ",")
      end
      return lines
    end
  end
end

---@param puzzle XmlElement
---@return string?
local function map_of(puzzle)
  local background, blank = reading.attribute(puzzle, "backgroundcolor") or "white", "."
  for _, colour in ipairs(reading.children(puzzle, "color")) do
    blank = reading.attribute(colour, "name") == background and reading.attribute(colour, "char") or blank
  end
  for _, solution in ipairs(reading.children(puzzle, "solution")) do
    local image, rows, ink = reading.children(solution, "image")[1], {}, nil
    if image and (reading.attribute(solution, "type") or "goal") == "goal" then
      for row in image.text:gsub("%s", ""):gmatch("|([^|]*)|") do
        rows[#rows + 1] = row:gsub(".", function(cell)
          ink = ink or (cell ~= blank and cell or nil)
          return cell == blank and "."
            or cell == ink and "#"
            or reading.fail(image.line, "the picture has several colours")
        end)
      end
      return rows[1] and table.concat(rows, "\n")
    end
  end
end

---@param text string
---@return table[] levels
---@return { title: string?, author: string? } pack
return function(text)
  local top, levels = reading.xml(text), {}
  local author = reading.child_text(top, "author")
  for place, puzzle in ipairs(top.name == "puzzle" and { top } or reading.children(top, "puzzle")) do
    if (reading.attribute(puzzle, "type") or "grid"):lower() ~= "grid" then
      reading.fail(puzzle.line, "only a puzzle of the type `grid` can be played")
    end
    local colours, name, by = {}, reading.child_text(puzzle, "title"), reading.child_text(puzzle, "author") or author
    local rows, cols = clues_of(puzzle, "rows", colours), clues_of(puzzle, "columns", colours)
    if rows and cols then
      levels[place] = clue_text.level(rows, cols, name, by)
    else
      local map = map_of(puzzle) or reading.fail(puzzle.line, "this puzzle lacks its rows' or its columns' <clues>")
      levels[place] = { map = map, name = name, author = by }
    end
  end
  return levels, { title = top.name ~= "puzzle" and reading.child_text(top, "title") or nil, author = author }
end

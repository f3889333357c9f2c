-- Reads a small picture as a puzzle, with a cell for each pixel. Dark pixels are filled; light or clear ones are empty.

local clue_text = require("clue_text")
local reading = require("reading")

local HALF = 128

---@param pixel string such as `ff0000ff`
---@return string
local function cell_of(pixel)
  local value = tonumber(pixel, 16)
  local red, green, blue, alpha = value >> 24, value >> 16 & 255, value >> 8 & 255, value & 255
  return alpha >= HALF and 0.299 * red + 0.587 * green + 0.114 * blue < HALF and "#" or "."
end

---@param text string a line for each row, with a word for each pixel
---@return table[]
return function(text)
  local rows = {}
  for line in reading.lines(text) do
    rows[#rows + 1] = line:gsub("(%x%x%x%x%x%x%x%x) ?", cell_of)
    if rows[#rows]:find("[^#.]") then
      error("this is not a PNG picture", 0)
    elseif math.max(#rows, #rows[1]) > clue_text.LONGEST_LINE then
      error(string.format("a picture may have at most %d pixels a side", clue_text.LONGEST_LINE), 0)
    end
  end
  return { rows[1] and { map = table.concat(rows, "\n") } }
end

-- For the readers in `game.formats`.

local reading = {}

-- Each line that is not blank, without the spaces around it, and its number.
---@param text string
---@return fun(): string?, integer?
function reading.lines(text)
  local next_line, number = text:gmatch("[^\n]*"), 0
  return function()
    for line in next_line do
      number = number + 1
      local trimmed = line:match("%S.*")
      if trimmed then
        return trimmed:match("^.*%S"), number
      end
    end
  end
end

-- Stops the reader with a fault in the file that it is reading.
---@param number integer of the line
---@param cause string
function reading.fail(number, cause)
  error(string.format("line %d: %s", number, cause), 0)
end

return reading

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

-- The top element of an XML file. It stops the reader if the file is damaged.
---@param text string
---@return XmlElement
function reading.xml(text)
  local top, cause, number = assets.xml(text)
  if not top then
    reading.fail(number or 1, cause or "")
  end
  return top --[[@as XmlElement]]
end

-- The elements of this name that lie directly inside `element`.
---@param element XmlElement
---@param name string
---@return XmlElement[]
function reading.children(element, name)
  local found = {}
  for _, child in ipairs(element) do
    found[#found + 1] = child.name == name and child or nil
  end
  return found
end

---@param text string?
---@return string?
local function trim(text)
  local rest = text and text:match("%S.*")
  return rest and rest:match("^.*%S")
end

-- The text of the first such element, with no space at its ends; nil if there is none.
---@param element XmlElement
---@param name string
---@return string?
function reading.child_text(element, name)
  local child = reading.children(element, name)[1]
  return trim(child and child.text)
end

-- The same for an attribute.
---@param element XmlElement
---@param name string
---@return string?
function reading.attribute(element, name)
  return trim(element.attributes and element.attributes[name])
end

return reading

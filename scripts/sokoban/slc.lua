-- Reads a pack in the .slc format: XML with a <Level> for each board, and in it an <L> for each row.

local reading = require("reading")
local sok_rows = require("sok_rows")

---@param element XmlElement a <Level>
---@return string
local function map_of(element)
  local rows = {}
  for _, child in ipairs(element) do
    local row = child.name == "L" and child.text or nil
    if row and row:find("[^ #$.*@+_-]") then
      row = row:match("^.*%S") or ""
      row = sok_rows.spell(row) or row
    end
    rows[#rows + 1] = row
  end
  return sok_rows.join(rows)
end

---@param text string
---@return SokLevel[] levels
---@return { title: string?, author: string? } pack
return function(text)
  local top, levels, author = reading.xml(text), {}, nil
  ---@param parent XmlElement[]
  local function gather(parent)
    for _, child in ipairs(parent) do
      if child.name == "Level" then
        local title, by = reading.attribute(child, "Id"), reading.attribute(child, "Copyright")
        levels[#levels + 1] = { map = map_of(child), title = title, author = by }
      else
        author = author or child.name == "LevelCollection" and reading.attribute(child, "Copyright") or nil
        gather(child)
      end
    end
  end
  gather({ top })
  return levels, { title = reading.child_text(top, "Title"), author = author }
end

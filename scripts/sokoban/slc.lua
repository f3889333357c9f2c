-- Reads a pack in the .slc format: XML with a <Level> for each board, and in it an <L> for each row.

local sok_rows = require("sok_rows")

local ENTITIES = { amp = "&", lt = "<", gt = ">", quot = '"', apos = "'" }
local HEXADECIMAL, LAST_CHARACTER = 16, 0x10FFFF

-- What `&name;` stands for.
---@param name string
---@return string?
local function entity(name)
  local hex = name:match("^#[xX](%x+)$")
  local code = hex and tonumber(hex, HEXADECIMAL) or math.tointeger(tonumber(name:match("^#(%d+)$") or ""))
  return code and code > 0 and code <= LAST_CHARACTER and utf8.char(code) or ENTITIES[name]
end

---@param text string
---@return string
local function unescape(text)
  return (text:gsub("&(#?%w+);", entity))
end

-- Text with no space at its ends, or nil if there is none.
---@param text string?
---@return string?
local function tidy(text)
  return text and unescape(text):match("^%s*(.*%S)")
end

---@param tag string
---@param name string
---@return string?
local function attribute(tag, name)
  local _, value = tag:match("%s" .. name .. "%s*=%s*([\"'])(.-)%1")
  return tidy(value)
end

-- Takes out comments, and makes CDATA ordinary text.
---@param text string
---@return string
local function simplify(text)
  if not text:find("<!", 1, true) then
    return text
  end
  text = text:gsub("<!%[CDATA%[(.-)%]%]>", function(data)
    return (data:gsub("&", "&amp;"):gsub("<", "&lt;"))
  end)
  return (text:gsub("<!%-%-.-%-%->", ""))
end

---@param element string a whole <Level>
---@return string
local function map_of(element)
  local rows = {}
  for plain, rest in element:gmatch("<L%f[^%w][^>]*>([ #$.*@+_-]*)([^<]*)") do
    local row = rest == "" and plain or unescape(plain .. rest):gsub("%s+$", "")
    rows[#rows + 1] = rest ~= "" and sok_rows.spell(row) or row
  end
  return sok_rows.join(rows)
end

---@param text string
---@return SokLevel[] levels
---@return { title: string?, author: string? } pack
return function(text)
  text = simplify(text)
  local levels = {}
  local first = text:find("<Level[%s>]")
  local header = text:sub(1, first)
  while first do
    local last = text:find("</Level", first, true)
    if not last then
      error(string.format("level %d of the pack has no </Level>", #levels + 1), 0)
    end
    local element = text:sub(first, last)
    local tag = element:match("^<[^<]*")
    levels[#levels + 1] = { map = map_of(element), title = attribute(tag, "Id"), author = attribute(tag, "Copyright") }
    first = text:find("<Level[%s>]", last)
  end
  local collection = header:match("<LevelCollection[^<]*") or ""
  return levels, { title = tidy(header:match("<Title>([^<]*)")), author = attribute(collection, "Copyright") }
end

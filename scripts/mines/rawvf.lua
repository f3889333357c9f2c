-- Reads the board of a `.rawvf` replay: `Name: value` lines, then `Board:` and its rows, in which
-- `*` is a mine and `0` is safe. The recorded play, which follows, is not read.

local reading = require("reading")

---@param text string
---@return table<string, string> header by name, in small letters
---@return string[] rows
local function split(text)
  local header, rows = {}, {}
  for line, number in reading.lines(text) do
    local name, value = line:match("^([^:]-)%s*:%s*(.-)%s*$")
    local is_event = #rows == tonumber(header.height or "") and line:find("[^*0]")
    if header.board and (name or is_event) then
      break
    elseif name then
      header[name:lower()] = value
    elseif header.board then
      if line:find("[^*0]") then
        reading.fail(number, "a row of the board may hold only * and 0")
      end
      rows[#rows + 1] = line
    end
  end
  return header, rows
end

-- A board that differs from its header has been cut short or mistyped.
---@param header table<string, string>
---@param name string
---@param found integer
local function check_header(header, name, found)
  local stated = header[name:lower()]
  if stated and tonumber(stated) ~= found then
    error(string.format("the file says `%s: %s`, but its board has %d", name, stated, found), 0)
  end
end

---@param text string
---@return { title: Text, map: string }[]
return function(text)
  local header, rows = split(text)
  if #rows == 0 then
    error("there are no rows under a `Board:` line", 0)
  end
  for _, row in ipairs(rows) do
    check_header(header, "Width", #row)
  end
  local map = table.concat(rows, "\n"):gsub("0", ".")
  local _, mines = map:gsub("%*", "")
  check_header(header, "Height", #rows)
  check_header(header, "Mines", mines)

  local size = string.format("%d×%d", #rows[1], #rows)
  local title = { en = string.format("%s, mines: %d", size, mines), zh = string.format("%s，%d 颗雷", size, mines) }
  return { { title = title, map = map } }
end

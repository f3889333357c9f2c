-- Reads a `.pictures` pack. Each picture is a heading such as `= Heart | 爱心`, in which the Chinese
-- may be left out, and then the rows of its map. A line that starts with `;` is a comment.
-- One before the first picture may name the pack: `; Title: Small pictures | 小幅图画`.

local reading = require("reading")

-- A level's title must not give the picture away, so it is only a size and a number.
---@param rows string[]
---@param number integer
---@return Text
local function title(rows, number)
  local size = string.format("%d×%d", #rows[1], #rows)
  return { en = string.format("%s, picture %d", size, number), zh = string.format("%s 第 %d 幅", size, number) }
end

-- The words of `English | 中文`, or of `English` alone.
---@param words string
---@return Text
local function in_languages(words)
  local english, chinese = words:match("^([^|]-)%s*|%s*(.*)$")
  return { en = english or words, zh = chinese }
end

---@param text string
---@return { title: Text, name: Text, map: string }[] levels
---@return { title: Text }? pack
return function(text)
  local pictures, pack = {}, nil
  for line, number in reading.lines(text) do
    local heading = line:match("^=%s*(.-)%s*$")
    local pack_title = #pictures == 0 and line:match("^;%s*Title:%s*(%S.-)%s*$")
    if heading then
      pictures[#pictures + 1] = { name = in_languages(heading), rows = {}, line = number }
    elseif pack_title then
      pack = { title = in_languages(pack_title) }
    elseif not line:find("^;") then
      if #pictures == 0 then
        reading.fail(number, "a picture starts with a heading, such as `= Heart`")
      end
      table.insert(pictures[#pictures].rows, line)
    end
  end

  local levels = {}
  for number, picture in ipairs(pictures) do
    if #picture.rows == 0 then
      reading.fail(picture.line, "this picture has a heading but no rows")
    end
    levels[number] =
      { title = title(picture.rows, number), name = picture.name, map = table.concat(picture.rows, "\n") }
  end
  return levels, pack
end

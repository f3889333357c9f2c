-- Reads Olšák's `.g` files: any text, then the rows and the columns, each list under a line that starts with `:`.

local clue_text = require("clue_text")
local reading = require("reading")

---@param text string
---@return table[]
return function(text)
  local lists, number = {}, 0
  for line in text:gmatch("[^\n]*") do
    number = number + 1
    if line:find("^%s*:") then
      if #lists == 2 then
        return { clue_text.level(lists[1], lists[2]) }
      end
      lists[#lists + 1] = {}
    elseif lists[1] then
      table.insert(
        lists[#lists],
        clue_text.of_line(line) or reading.fail(number, "a clue is numbers with spaces between")
      )
    elseif line:find("^#[tT]") then
      reading.fail(number, "this is a puzzle of triangles, and only squares can be played")
    end
  end
  if #lists == 2 then
    reading.fail(number, "the columns must end with a line that starts with `:`")
  end
  error("a line that starts with `:` must come before the rows, before the columns, and after them", 0)
end

-- The short spelling that boards and solutions share: `3r` is `rrr`, and `2(3(dr)R)` is `drdrdrRdrdrdrR`.

local run_length = {}

-- The text in full. A count or a bracket that belongs to nothing is left as it is.
---@param text string
---@param longest integer
---@return string? full nil if it would be longer than `longest`
function run_length.expand(text, longest)
  local length = #text
  ---@param count string
  ---@param part string
  ---@param brackets integer how many stood round the part
  ---@return string?
  local function repeated(count, part, brackets)
    -- A float, so that a huge count can't wrap round.
    local times = (tonumber(count) or 1) + 0.0
    if length > longest or times > longest then
      length = math.huge
      return nil
    end
    length = length + #part * (times - 1) - #count - brackets
    return length <= longest and part:rep(math.floor(times)) or nil
  end

  text = text:gsub("(%d+)([^%d()])", function(count, character)
    return repeated(count, character, 0)
  end)
  local has_groups = text:find("(", 1, true) ~= nil
  while has_groups and length <= longest do
    local groups
    text, groups = text:gsub("(%d*)%(([^()%d]*)%)", function(count, group)
      return repeated(count, group, #"()")
    end)
    has_groups = groups > 0
  end
  return length <= longest and text or nil
end

return run_length

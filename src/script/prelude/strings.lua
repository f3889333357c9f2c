-- The `string` and `utf8` libraries, paid for by size.

-- luacheck: ignore 122 (replacing fields of the standard libraries is this file's job)

local kit = ...
local native = kit.native
local charge, pay_for, pay_for_items, pay_for_results =
  native.charge, kit.pay_for, kit.pay_for_items, kit.pay_for_results
local check, describe = kit.check, kit.describe
local select, type, byte, format = select, type, string.byte, string.format
local lower, pack, rep, reverse = string.lower, string.pack, string.rep, string.reverse
local sub, upper, unpack, codepoint = string.sub, string.upper, table.unpack, utf8.codepoint
local len, gsub, error, pcall = utf8.len, native.gsub, error, pcall

string.dump = nil
string.find, string.match = native.find, native.match

---@param text string
---@param pattern string
---@param with string|table|function
---@param most integer?
---@return string
---@return integer count
function string.gsub(text, pattern, with, most)
  local replacement = with
  if type(with) == "table" then
    replacement = function(key)
      return with[key]
    end
  end
  -- An error in the replacement comes back as a value, since Rust would turn it into text.
  local result, count_or_fault = gsub(text, pattern, replacement, most, pcall, replacement ~= with)
  if not result then
    error(count_or_fault, 0)
  end
  return result, count_or_fault
end

---@param text string
---@param pattern string
---@param from integer?
---@return function
function string.gmatch(text, pattern, from)
  local last
  ---@param finish integer?
  ---@param ... any
  ---@return any ...
  local function advance(finish, ...)
    if finish then
      from, last = finish + 1, finish
    end
    return ...
  end
  return function()
    return advance(native.next_match(text, pattern, from, last))
  end
end

---@param text string
---@param count integer
---@param between string?
---@return string
function string.rep(text, count, between)
  local unit = #rep(text, 1) + #rep(between or "", 1)
  if unit == 0 then
    charge(40)
    return ""
  end
  native.reserve(unit * (count + 0.0))
  pay_for_items(count / 3)
  return pay_for(rep(text, count, between))
end

---@param template string
---@param ... any
---@return string
function string.format(template, ...)
  local values, count = { ... }, select("#", ...)
  check(not native.shows_address(template), "format", 1, "'%p' would differ from run to run")
  for place = 1, count do
    local kind = type(values[place])
    if kind == "table" or kind == "function" or kind == "thread" then
      values[place] = describe(values[place])
    end
  end
  charge(60 * count)
  return pay_for(format(template, unpack(values, 1, count)))
end

---@param ... any
---@return string
function string.sub(...)
  return pay_for(sub(...))
end

---@param ... any
---@return string
function string.upper(...)
  return pay_for(upper(...))
end

---@param ... any
---@return string
function string.lower(...)
  return pay_for(lower(...))
end

---@param ... any
---@return string
function string.reverse(...)
  return pay_for(reverse(...))
end

---@param ... any
---@return string
function string.pack(...)
  return pay_for(pack(...))
end

---@param ... any
---@return integer ...
function string.byte(...)
  return pay_for_results(byte(...))
end

---@param ... any
---@return integer ...
function utf8.codepoint(...)
  return pay_for_results(codepoint(...))
end

---@param ... any
---@return integer? count
---@return integer? fault
function utf8.len(...)
  local count, fault = len(...)
  pay_for_items(count or fault or 0)
  if count then
    return count
  end
  return nil, fault
end

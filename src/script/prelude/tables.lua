-- The `table` library, paid for by size, with a stable sort.

-- luacheck: ignore 122 (replacing fields of the standard libraries is this file's job)

local kit = ...
local pay_for, pay_for_items, check, check_table = kit.pay_for, kit.pay_for_items, kit.check, kit.check_table
local error, select, concat, move = error, select, table.concat, table.move
local unpack, tointeger, slide = table.unpack, math.tointeger, kit.native.slide

local MOST_UNPACKED = 100000
local FEWEST_SLID = 64
-- It stands for an argument that is no whole number.
local NO_PLACE = -1

---@param from table
---@param first integer
---@param last integer
---@param place integer
---@param to table?
---@return table
local function paid_move(from, first, last, place, to)
  pay_for_items((last or 0) + 0.0 - (first or 0))
  return move(from, first, last, place, to)
end
table.move = paid_move

-- Moves the items from `first` to `last` along their list.
---@param list table
---@param first integer
---@param last integer
---@param place integer
local function shift(list, first, last, place)
  if last - first < FEWEST_SLID or not slide(list, first, last, place) then
    paid_move(list, first, last, place)
  end
end

---@param list table
---@param ... any
function table.insert(list, ...)
  check_table(list, "insert")
  local count, after, place, value = select("#", ...), #list + 1, ...
  if count == 1 then
    list[after] = place
    return
  elseif count ~= 2 then
    error("wrong number of arguments to 'insert'", 0)
  end
  place = tointeger(place) or NO_PLACE
  check(place >= 1 and place <= after, "insert", 2, "position out of bounds")
  if place < after then
    -- The list grows first, so that the rest moves within it.
    list[after] = list[after - 1]
    shift(list, place, after - 2, place + 1)
  end
  list[place] = value
end

---@param list table
---@param place integer?
---@return any
function table.remove(list, place)
  check_table(list, "remove")
  local last = #list
  place = tointeger(place or last) or NO_PLACE
  check(place == last or (place >= 1 and place <= last + 1), "remove", 2, "position out of bounds")
  local value = list[place]
  if place < last then
    shift(list, place + 1, last, place)
    place = last
  end
  list[place] = nil
  return value
end

---@param list table
---@param between string?
---@param first integer?
---@param last integer?
---@return string
function table.concat(list, between, first, last)
  check_table(list, "concat")
  first, last = first or 1, last or #list
  pay_for_items(4.0 * last - 4.0 * first)
  return pay_for(concat(list, between, first, last))
end

---@param list table
---@param first integer?
---@param last integer?
---@return any ...
function table.unpack(list, first, last)
  first, last = first or 1, last or #list
  check(last + 0.0 - first < MOST_UNPACKED, "unpack", 1, "too many results to unpack")
  pay_for_items(last + 0.0 - first)
  return unpack(list, first, last)
end

---@param one any
---@param other any
---@return boolean
local function is_less(one, other)
  return one < other
end

-- A merge sort, because the stock one orders ties differently from run to run.
---@param list table
---@param before (fun(one: any, other: any): boolean)?
function table.sort(list, before)
  check_table(list, "sort")
  before = before or is_less
  local count, width = #list, 1
  local from, to = paid_move(list, 1, count, 1, {}), {}
  while width < count do
    for start = 1, count, 2 * width do
      local left, right, middle = start, start + width, start + width
      local last = right + width - 1 < count and right + width - 1 or count
      for place = start, last do
        if left < middle and (right > last or not before(from[right], from[left])) then
          to[place], left = from[left], left + 1
        else
          to[place], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  paid_move(from, 1, count, 1, list)
end

-- Runs in every VM before any script. It replaces each standard function that could hide work from
-- the step count, swallow a limit or differ between runs, and then makes the globals strict.

---@diagnostic disable: duplicate-set-field
-- luacheck: ignore 122 (this file's job is to replace fields of the standard libraries)

local api, native = ...
local charge, caught, sorted_keys = native.charge, native.caught, native.sorted_keys

-- Scripts see only `api`, so the stock functions are kept here.
local error, load, next, pcall, rawget, rawset = error, load, next, pcall, rawget, rawset
local select, setmetatable, tostring, type = select, setmetatable, tostring, type
local byte, format, lower, pack = string.byte, string.format, string.lower, string.pack
local rep, reverse, sub, upper = string.rep, string.reverse, string.sub, string.upper
local concat, move, unpack, tointeger = table.concat, table.move, table.unpack, math.tointeger
local codepoint, len = utf8.codepoint, utf8.len

local FREE_BYTES = 256
local FREE_ITEMS = 16
local MOST_UNPACKED = 100000

-- What the host calls, and `walks`: the key orders that `next` is using, which each call clears.
local helpers = {}

---@param text string
---@return string
local function pay_for(text)
  if #text > FREE_BYTES then
    charge(#text // 4)
  end
  return text
end

---@param count number
local function pay_for_items(count)
  if count > FREE_ITEMS then
    charge(count * 3)
  end
end

---@param ... any
---@return any ...
local function pay_for_results(...)
  pay_for_items(select("#", ...))
  return ...
end

---@param is_fine any
---@param name string
---@param place integer
---@param fault string
local function check(is_fine, name, place, fault)
  if not is_fine then
    error(format("bad argument #%d to '%s' (%s)", place, name, fault), 0)
  end
end

---@param value any
---@param name string
local function check_table(value, name)
  if type(value) ~= "table" then
    check(false, name, 1, "table expected, got " .. type(value))
  end
end

-- Errors --------------------------------------------------------------------------------------

---@param handler function?
---@param ok boolean
---@param ... any
---@return boolean ok
---@return any ...
local function settle(handler, ok, ...)
  if ok then
    return true, ...
  end
  -- This raises again if the error was a limit or a refusal.
  local fault = caught((...))
  if handler then
    return false, (select(2, settle(nil, pcall(handler, fault))))
  end
  return false, fault
end

---@param work function
---@param ... any
---@return boolean ok
---@return any ...
function api.pcall(work, ...)
  return settle(nil, pcall(work, ...))
end

---@param work function
---@param handler function
---@param ... any
---@return boolean ok
---@return any ...
function api.xpcall(work, handler, ...)
  return settle(handler, pcall(work, ...))
end

-- The same result on every run ----------------------------------------------------------------

---@param value any
---@return string
local function describe(value)
  local kind = type(value)
  if kind == "function" or (kind == "table" and not native.metafield(value, "__tostring")) then
    return kind
  end
  return tostring(value)
end
api.tostring = describe

---@param subject table
---@return function
---@return any
---@return any
local function ordered_pairs(subject)
  check_table(subject, "pairs")
  local custom = native.metafield(subject, "__pairs")
  if custom then
    return custom(subject)
  end
  local keys, at = sorted_keys(subject), 0
  return function()
    while keys[at + 1] ~= nil do
      at = at + 1
      local value = rawget(subject, keys[at])
      if value ~= nil then
        return keys[at], value
      end
    end
    return nil
  end,
    subject,
    nil
end
api.pairs = ordered_pairs

---@param subject table
---@param key any
---@return any key
---@return any value
function api.next(subject, key)
  check_table(subject, "next")
  helpers.walks = helpers.walks or {}
  local walk = helpers.walks[subject]
  if key == nil or not walk or not walk.places[key] then
    walk = { keys = sorted_keys(subject), places = {} }
    for place = 1, key == nil and 0 or #walk.keys do
      walk.places[walk.keys[place]] = place
    end
    check(key == nil or walk.places[key], "next", 2, "invalid key")
    helpers.walks[subject] = walk
  end
  for place = (walk.places[key] or 0) + 1, #walk.keys do
    local found = walk.keys[place]
    if rawget(subject, found) ~= nil then
      walk.places[found] = place
      return found, rawget(subject, found)
    end
  end
  helpers.walks[subject] = nil
  return nil
end

-- Every metatable that a script has used, and the `__close` handlers taken off them for now.
local metatables = setmetatable({ [getmetatable("")] = true }, { __mode = "k" })
local disarmed = {}

-- The error that stops a script closes its variables with the step count off, so an endless
-- `__close` handler would never be stopped. The host calls this just before it raises that error.
function helpers.disarm()
  for meta in next, metatables do
    if rawget(meta, "__close") ~= nil and disarmed[meta] == nil then
      disarmed[meta] = rawget(meta, "__close")
      rawset(meta, "__close", type)
    end
  end
end

function helpers.rearm()
  for meta, handler in next, disarmed do
    rawset(meta, "__close", handler)
    disarmed[meta] = nil
  end
end

---@param subject table
---@param meta table?
---@return table
function api.setmetatable(subject, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("__gc and __mode are not allowed: a run may not depend on when garbage is collected", 0)
  end
  setmetatable(subject, meta)
  if meta then
    metatables[meta] = true
  end
  return subject
end

---@return integer
function api.collectgarbage()
  return 0
end

---@param ... any
function api.print(...)
  local parts = { ... }
  for place = 1, select("#", ...) do
    parts[place] = describe(parts[place])
  end
  native.print(concat(parts, "\t"))
end
api.warn = api.print

---@param chunk string|function
---@param _name string?
---@param _mode string?
---@param globals table?
---@return function? loaded
---@return string? fault
function api.load(chunk, _name, _mode, globals)
  if type(chunk) == "function" then
    local pieces = {}
    for piece in chunk do
      if piece == "" then
        break
      end
      pieces[#pieces + 1] = piece
    end
    chunk = concat(pieces)
  end
  charge(1000 + 10 * #chunk)
  local loaded, fault = load(chunk, "=(load)", "t", globals or _ENV)
  return loaded, fault and caught(fault)
end

local modules = {}
local LOADING = {}

---@param name string
---@return any
function api.require(name)
  local key = native.module_name(name)
  if modules[key] == LOADING then
    error("`" .. name .. "` requires itself, directly or through another file", 0)
  elseif modules[key] == nil then
    modules[key] = LOADING
    local _ <close> = setmetatable({}, {
      __close = function()
        modules[key] = modules[key] ~= LOADING and modules[key] or nil
      end,
    })
    local result = native.run_module(key)
    modules[key] = result == nil or result
  end
  return modules[key]
end

math.random = native.random
math.randomseed = function()
  error("math.randomseed is not allowed: the run's seed decides, so that it can be replayed", 0)
end

-- Tables --------------------------------------------------------------------------------------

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
  check(tointeger(place) and place >= 1 and place <= after, "insert", 2, "position out of bounds")
  paid_move(list, place, after - 1, place + 1)
  list[place] = value
end

---@param list table
---@param place integer?
---@return any
function table.remove(list, place)
  check_table(list, "remove")
  local last = #list
  place = place or last
  check(place == last or (tointeger(place) and place >= 1 and place <= last + 1), "remove", 2, "position out of bounds")
  local value = list[place]
  if place < last then
    paid_move(list, place + 1, last, place)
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
  pay_for_items(last - first)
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

-- Strings -------------------------------------------------------------------------------------

string.dump = nil
string.find, string.match, string.gsub = native.find, native.match, native.gsub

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
    if type(values[place]) == "table" or type(values[place]) == "function" then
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

-- Grids ---------------------------------------------------------------------------------------

local grid_methods, grid_field = native.grid_methods, native.grid_field

---@param grid Grid
---@param key any
---@return any
function helpers.grid_index(grid, key)
  return grid_methods[key] or grid_field(grid, key)
end

---@param grid Grid
---@return string
function helpers.grid_name(grid)
  return format("a %d by %d grid", grid.rows, grid.cols)
end

---@param packed string
---@return Cell[]
function helpers.unpack_cells(packed)
  local cells = {}
  for place = 1, #packed // 4 do
    local row_high, row_low, col_high, col_low = byte(packed, 4 * place - 3, 4 * place)
    cells[place] = { row_high << 8 | row_low, col_high << 8 | col_low }
  end
  return cells
end

-- Globals -------------------------------------------------------------------------------------

---@param kind string
---@param known table
---@return function
local function unknown(kind, known)
  return function(_, name)
    native.unknown(kind, describe(name), sorted_keys(known))
  end
end

---@param frozen table
---@param contents table
---@param name string
local function freeze(frozen, contents, name)
  for key in next, frozen do
    frozen[key] = nil
  end
  setmetatable(frozen, {
    __index = contents,
    __metatable = false,
    __pairs = function()
      return ordered_pairs(contents)
    end,
    __newindex = function(_, key)
      error(
        format("%s.%s can't be set once loading has ended; what changes belongs in `state`", name, describe(key)),
        0
      )
    end,
  })
end

local game = {}
local level = setmetatable({}, {
  __index = function(_, name)
    local option = type(game.options) == "table" and game.options[name]
    if type(option) == "table" then
      return option.default
    end
  end,
})
api.game, api.level = game, level

---@param options table
---@param names string[]
---@return table contents what `game` held
function helpers.freeze(options, names)
  local contents, declared = {}, {}
  for key, value in next, game do
    contents[key] = value
  end
  for place = 1, #names do
    declared[names[place]] = true
  end
  local complain = unknown("option", declared)
  setmetatable(options, {
    __index = function(_, name)
      return not declared[name] and complain(nil, name) or nil
    end,
  })
  freeze(game, contents, "game")
  freeze(level, options, "level")
  return contents
end

for _, name in next, { "Grid", "draw", "effect", "random", "run", "sound", "timer" } do
  setmetatable(api[name], { __index = unknown("function in " .. name .. ":", api[name]), __metatable = false })
end

local globals = _ENV
globals.dofile, globals.loadfile = nil, nil
for name, value in next, globals do
  if api[name] == nil then
    api[name] = value
  end
  globals[name] = nil
end

setmetatable(api, { __index = unknown("global", api) })
setmetatable(globals, {
  __index = api,
  __metatable = false,
  __newindex = function(_, name)
    native.bad_assignment(describe(name), sorted_keys(api))
  end,
})

return helpers

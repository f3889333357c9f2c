-- The base functions: errors that can't swallow a limit, and the same result on every run.

-- luacheck: ignore 122 (replacing fields of the standard libraries is this file's job)

local kit = ...
local api, native, helpers = kit.api, kit.native, kit.helpers
local charge, caught, sorted_keys, check = native.charge, native.caught, native.sorted_keys, kit.check
local check_table = kit.check_table
local error, load, next, pcall = error, load, next, pcall
local rawget, rawset, select, setmetatable = rawget, rawset, select, setmetatable
local tostring, type, concat = tostring, type, table.concat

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
kit.settle = settle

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

---@param value any
---@return string
local function describe(value)
  local kind = type(value)
  if kind == "function" or kind == "thread" or (kind == "table" and not native.metafield(value, "__tostring")) then
    return kind
  end
  return tostring(value)
end
api.tostring, kit.describe = describe, describe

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
api.pairs, kit.pairs = ordered_pairs, ordered_pairs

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
  if type(meta) == "table" then
    if rawget(meta, "__gc") ~= nil then
      error("__gc is not allowed: a run may not depend on when garbage is collected", 0)
    end
    -- For the same reason a weak table is an ordinary one.
    rawset(meta, "__mode", nil)
  end
  setmetatable(subject, meta)
  if meta then
    metatables[meta] = true
  end
  return subject
end

-- The host gives objects their class itself, so it says which metatables those are.
---@param class table
function helpers.note_class(class)
  metatables[class] = true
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
helpers.modules = modules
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

-- The base functions: errors that can't swallow a limit, and the same result on every run.

-- luacheck: ignore 122 (replacing fields of the standard libraries is this file's job)

local kit = ...
local api, native, helpers = kit.api, kit.native, kit.helpers
local charge, caught, check = native.charge, native.caught, kit.check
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
  check(type(handler) == "function", "xpcall", 2, "function expected, got " .. type(handler))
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

---@param reader function
---@return string
local function read_all(reader)
  local pieces = {}
  local piece = reader()
  while piece ~= nil and piece ~= "" do
    if type(piece) ~= "string" and type(piece) ~= "number" then
      error("reader function must return a string", 0)
    end
    pieces[#pieces + 1] = piece
    piece = reader()
  end
  return concat(pieces)
end

---@param chunk string|function
---@param name string?
---@param mode string?
---@param globals table?
---@return function? loaded
---@return string? fault
function api.load(chunk, name, mode, globals)
  local text = chunk
  if type(chunk) == "function" then
    local is_read, result = settle(nil, pcall(read_all, chunk))
    if not is_read then
      return nil, result
    end
    text, name = result, name or "=(load)"
  end
  charge(1000 + 10 * (type(text) == "string" and #text or 0))
  -- A binary chunk is never loaded.
  local loaded, fault = load(text, name, (mode == nil or native.find(mode, "t")) and "t" or "", globals or _ENV)
  if loaded then
    return loaded
  end
  return nil, caught(fault)
end

math.random = native.random
math.randomseed = function()
  error("math.randomseed is not allowed: the run's seed decides, so that it can be replayed", 0)
end

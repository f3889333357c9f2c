-- The globals of files under a `lib` folder. These were written for any Lua, so an unset global is nil, and
-- they may set their own, which a game's files can then read. It runs once the game's globals are complete.

local kit = ...
local api, helpers = kit.api, kit.helpers
local rawget, load, next, setmetatable = rawget, api.load, kit.stock_next, kit.stock_setmetatable

-- `state` is a new table for each command, so it can't be copied like the rest.
local given = setmetatable({}, {
  __index = function(_, name)
    return rawget(api, name)
  end,
})
for name, value in next, api do
  given[name] = value
end

local globals = setmetatable({}, { __index = given })
given._G, given.require = globals, kit.make_require(true)

---@param chunk string|function
---@param name string?
---@param mode string?
---@param own_globals table?
---@return function? loaded
---@return string? fault
function given.load(chunk, name, mode, own_globals)
  return load(chunk, name, mode, own_globals or globals)
end

-- No time passes within a command, so a library's time limit is never reached, and its default seed is fixed.
---@return integer
local function no_time()
  return 0
end

-- Libraries use these for logs and time limits. They reach nothing.
given.io, given.os = { write = api.print, flush = no_time }, { clock = no_time, time = no_time }
-- Many were written for Lua 5.1.
given.unpack = api.table.unpack

helpers.library_globals = globals

-- Makes the globals strict, and freezes `game` and `level` once loading ends.

local kit = ...
local api, native, helpers = kit.api, kit.native, kit.helpers
local sorted_keys, describe, ordered_pairs = native.sorted_keys, kit.describe, kit.pairs
local error, next, rawget, setmetatable, type = error, next, rawget, setmetatable, type
local format = string.format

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
  helpers.options = options
  return contents
end

for _, name in next, { "Grid", "assets", "draw", "effect", "random", "run", "sound", "timer" } do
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

-- Code that runs on any version of Lua tests for these.
local OF_OTHER_VERSIONS = {}
for _, name in
  next,
  { "bit", "bit32", "gcinfo", "getfenv", "jit", "loadstring", "module", "newproxy", "setfenv", "unpack" }
do
  OF_OTHER_VERSIONS[name] = true
end

local complain = unknown("global", api)
setmetatable(api, {
  __index = function(_, name)
    local of_library = rawget(helpers.library_globals, name)
    if of_library == nil and not OF_OTHER_VERSIONS[name] then
      complain(nil, name)
    end
    return of_library
  end,
})
setmetatable(globals, {
  __index = api,
  __metatable = false,
  __newindex = function(_, name)
    native.bad_assignment(describe(name), sorted_keys(api))
  end,
})

-- `require` and `package`, as in stock Lua, over the files of the game and of the shared `lib` folder.

local kit = ...
local api, native, helpers = kit.api, kit.native, kit.helpers
local error, setmetatable, type = error, setmetatable, type

---@type table<any, any>
local loaded = { coroutine = coroutine, math = math, string = string, table = table, utf8 = utf8 }
local preload, loading, searchers = {}, {}, {}
api.package = {
  config = "/\n;\n?\n!\n-\n",
  path = "",
  cpath = "",
  loaded = loaded,
  preload = preload,
  searchers = searchers,
}
helpers.modules = loaded

---@param name string
---@return function?
searchers[1] = function(name)
  return preload[name]
end
searchers[2] = native.find_module

---@param name string
---@param key string
---@return function loader
---@return any extra
local function search(name, key)
  local fault
  for place = 1, #searchers do
    local is_for_files = searchers[place] == native.find_module
    local loader, extra = searchers[place](is_for_files and key or name)
    if type(loader) == "function" then
      return loader, extra
    end
    fault = is_for_files and loader or fault
  end
  error(fault or ("can't require `" .. name .. "`: no searcher finds it"), 0)
end

---@param is_for_library boolean
---@return fun(name: string): any
function kit.make_require(is_for_library)
  return function(name)
    local key, dotted = native.module_key(name, is_for_library)
    if loaded[key] ~= nil then
      return loaded[key]
    elseif loading[key] then
      error("`" .. name .. "` requires itself, directly or through another file", 0)
    end
    local loader, extra = search(name, key)
    loading[key] = true
    local _ <close> = setmetatable({}, {
      __close = function()
        loading[key] = nil
      end,
    })
    local result = native.run_loader(loader, dotted, extra)
    if result == nil then
      result = loaded[key] == nil or loaded[key]
    end
    loaded[key] = result
    return result
  end
end
api.require = kit.make_require(false)

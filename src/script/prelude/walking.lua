-- `pairs` and `next`, which go through the keys in one order on every run.

local kit = ...
local api, native, helpers = kit.api, kit.native, kit.helpers
local first_key, sorted_keys, watch, is_watched = native.first_key, native.sorted_keys, native.watch, native.is_watched
local first_of_lazy, precedes, unwatch = native.first_of_lazy, native.precedes, native.unwatch
local check, check_table = kit.check, kit.check_table
local rawequal, rawget, setmetatable, tointeger, type = rawequal, rawget, setmetatable, math.tointeger, type

local WEAK_KEYS = { __mode = "k" }
-- A smaller table is quicker to look through again than to watch for new keys.
local FEWEST_WATCHED = 32
-- How often a table is asked for its first key before its keys are sorted for that.
local ASKS_BEFORE_SORTING = 8

---@param subject table
---@return function
---@return any
---@return any
local function ordered_pairs(subject)
  check_table(subject, "pairs")
  local custom = native.metafield(subject, "__pairs")
  if custom then
    local step, constant, first = custom(subject)
    return step, constant, first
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

-- What `next` knows of one table in this command.
---@class HostWalk
---@field asks integer
---@field keys any[]? in order, with some that have since gone
---@field places table<any, integer>? in `keys`
---@field start integer? no key before this place is left
---@field last any the key that `next` gave last
---@field added any[]? a heap of the keys that are newer than `keys`, with some that have since gone
---@field room integer? how many more keys may be added before it is better to start again

---@param subject table
---@param gone any a key that is to have a place, though the table no longer has it
---@return HostWalk
local function sort(subject, gone)
  local keys, places = sorted_keys(subject, gone), {}
  for place = 1, #keys do
    places[keys[place]] = place
  end
  if #keys >= FEWEST_WATCHED then
    watch(subject)
  end
  local walk = { asks = 0, keys = keys, places = places, start = 1, room = #keys }
  helpers.walks[subject] = walk
  return walk
end

---@param heap any[]
---@param key any
local function push(heap, key)
  local at = #heap + 1
  while at > 1 and precedes(key, heap[at // 2]) do
    heap[at], at = heap[at // 2], at // 2
  end
  heap[at] = key
end

---@param heap any[]
local function pop(heap)
  local size, at = #heap - 1, 1
  local key = heap[size + 1]
  heap[size + 1] = nil
  while 2 * at <= size do
    local child = 2 * at < size and precedes(heap[2 * at + 1], heap[2 * at]) and 2 * at + 1 or 2 * at
    if not precedes(heap[child], key) then
      break
    end
    heap[at], at = heap[child], child
  end
  if size > 0 then
    heap[at] = key
  end
end

---@param subject table
---@param key any
---@param value any
function native.watch_metatable.__newindex(subject, key, value)
  unwatch(subject)
  subject[key] = value
  local walk = helpers.walks and helpers.walks[subject]
  if walk and (walk.room or 0) > 0 then
    watch(subject)
    walk.room = walk.room - 1
    if walk.keys and value ~= nil then
      walk.added = walk.added or {}
      push(walk.added, type(key) == "number" and tointeger(key) or key)
    end
  end
end

-- The first place from `from` on whose key the table still has.
---@param subject table
---@param keys any[]
---@param from integer
---@return integer
local function first_left(subject, keys, from)
  while keys[from] ~= nil and rawget(subject, keys[from]) == nil do
    from = from + 1
  end
  return from
end

---@param subject table
---@param walk HostWalk?
---@return any key
local function first(subject, walk)
  if not walk or not is_watched(subject) then
    local key, count = first_key(subject)
    if count >= FEWEST_WATCHED then
      watch(subject)
    end
    helpers.walks[subject] = { asks = 1, room = count }
    return key
  end
  walk.asks = walk.asks + 1
  if not walk.keys and walk.asks < ASKS_BEFORE_SORTING then
    return (first_key(subject))
  end
  walk = walk.keys and walk or sort(subject)
  walk.start, walk.last = first_left(subject, walk.keys, walk.start), nil
  local key, added = walk.keys[walk.start], walk.added
  while added and added[1] ~= nil and rawget(subject, added[1]) == nil do
    pop(added)
  end
  if added and added[1] ~= nil and (key == nil or precedes(added[1], key)) then
    return added[1]
  end
  return key
end

---@param subject table
---@param walk HostWalk?
---@param key any
---@return any key
local function after(subject, walk, key)
  -- Any call but the next step of the walk may come after a key was added.
  local is_current = walk
    and walk.places
    and walk.places[key]
    and (rawequal(key, walk.last) or (is_watched(subject) and not walk.added))
  if not (walk and is_current) then
    local is_gone = rawget(subject, key) == nil
    -- Only a walk that is under way can have cleared its key.
    check((walk or not is_gone) and key == key, "next", 2, "invalid key")
    if is_gone then
      walk = sort(subject, type(key) == "number" and tointeger(key) or key)
    else
      walk = sort(subject)
    end
  end
  local found = walk.keys[first_left(subject, walk.keys, walk.places[key] + 1)]
  walk.last = found
  if found == nil and not is_watched(subject) then
    -- The next walk may find new keys.
    helpers.walks[subject] = { asks = 0 }
  end
  return found
end

---@param subject table
---@param key any
---@return any key
---@return any value
function api.next(subject, key)
  check_table(subject, "next")
  helpers.walks = helpers.walks or setmetatable({}, WEAK_KEYS)
  local found
  if key == nil then
    local is_lazy, lazy_key, value = first_of_lazy(subject)
    if is_lazy then
      helpers.walks[subject] = { asks = 0 }
      if lazy_key == nil then
        return nil
      end
      return lazy_key, value
    end
    found = first(subject, helpers.walks[subject])
  else
    found = after(subject, helpers.walks[subject], key)
  end
  if found == nil then
    return nil
  end
  return found, rawget(subject, found)
end

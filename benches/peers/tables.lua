-- Each usual way of using a large table in `state`, as one action.

local Ledger = {}
Ledger.__index = Ledger

---@param key integer
function Ledger:add(key)
  self[key] = (self[key] or 0) + 1
end

game.classes = { Ledger = Ledger }
game.options = { size = { default = 1 } }
game.actions = { list = {}, names = {}, scattered = {}, queue = {}, object = {}, first = {}, worklist = {} }

function game.start()
  state.count, state.list, state.names, state.scattered = level.size, {}, {}, {}
  state.queue, state.ledger = { head = 1, tail = level.size }, setmetatable({}, Ledger)
  for number = 1, level.size do
    state.list[number], state.names["k" .. number], state.scattered[1000 * number] = number, number, true
    state.queue[number], state.ledger[number] = number, 0
  end
end

---@return integer
local function fresh()
  state.count = state.count + 1
  return state.count
end

function game.list()
  table.insert(state.list, fresh())
end

function game.names()
  state.names["k" .. fresh()] = 1
end

function game.scattered()
  state.scattered[1000 * fresh()] = true
end

function game.queue()
  local queue = state.queue
  queue[queue.head], queue[queue.tail + 1] = nil, fresh()
  queue.head, queue.tail = queue.head + 1, queue.tail + 1
end

function game.object()
  state.ledger:add(fresh() % level.size + 1)
end

function game.first()
  state.scattered[1000 * fresh()] = true
  state.scattered[next(state.scattered)] = nil
end

-- Within one command, so the work does grow with the size.
function game.worklist()
  local open = {}
  for number = 1, level.size do
    open[2 * number], open[2 * number + 1] = true, true
    open[next(open)] = nil
  end
end

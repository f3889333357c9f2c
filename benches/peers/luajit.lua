-- The peer's side of the scripted rows, on flat tables with a border, as fast Lua is written.
-- Usage: luajit luajit.lua BOARD WORK [ROW COL]. It prints the answer and the median seconds.

local BORDER = 99
local lines = {}
for line in io.lines(arg[1]) do
  lines[#lines + 1] = line
end
local side = #lines
local stride = side + 2
local area = stride * stride
local board = {}
for at = 1, area do
  local row, col = math.floor((at - 1) / stride), (at - 1) % stride
  board[at] = lines[row] and col > 0 and tonumber(lines[row]:sub(col, col)) or BORDER
end

local start, goal = stride + 2, side * stride + side + 1
local new_table = require("table.new")
local AROUND = { -stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1 }
local STEPS = { 1, stride, -1, -stride }
local work = {}

-- The eight neighbours are written out, since LuaJIT runs that much faster than a short loop.
local OPEN = [[
  if seen[from + OFFSET] < 0 then
    local number = board[from + OFFSET]
    seen[from + OFFSET], opened = number, opened + 1
    if number == 0 then count = count + 1 waiting[count] = from + OFFSET end
  end
]]
local source = "local board, seen, first = ... local waiting, count, opened = { first }, 1, 1\n"
  .. "while count > 0 do local from = waiting[count] count = count - 1\n"
for _, offset in ipairs(AROUND) do
  source = source .. OPEN:gsub("OFFSET", offset)
end
local flood = assert(loadstring(source .. "end return opened"))

function work.reveal()
  local seen, first = new_table(area, 0), tonumber(arg[3]) * stride + tonumber(arg[4]) + 1
  for at = 1, area do
    seen[at] = board[at] == BORDER and BORDER or -1
  end
  seen[first] = 0
  return flood(board, seen, first)
end

local function distance(at)
  return 2 * side - math.floor((at - 1) / stride) - (at - 1) % stride
end

-- The path as a list of { row, col }, as the native routine returns it.
local function trace(came_from)
  local path, at = {}, goal
  while at ~= 0 do
    path[#path + 1] = { math.floor((at - 1) / stride), (at - 1) % stride }
    at = came_from[at]
  end
  return #path
end

-- Ties go to the cell that is nearer the goal.
function work.heap_path()
  local cost, came_from, keys, cells, size = { [start] = 0 }, { [start] = 0 }, { 0 }, { start }, 1
  while cells[1] ~= goal do
    local at, key, cell, place = cells[1], keys[size], cells[size], 1
    size = size - 1
    while 2 * place <= size do
      local child = 2 * place
      child = child < size and keys[child + 1] < keys[child] and child + 1 or child
      if keys[child] >= key then
        break
      end
      keys[place], cells[place], place = keys[child], cells[child], child
    end
    keys[place], cells[place] = key, cell
    local steps = cost[at] + 1
    for step = 1, 4 do
      local to = at + STEPS[step]
      if board[to] == 0 and steps < (cost[to] or area) then
        cost[to], came_from[to] = steps, at
        local left = distance(to)
        size = size + 1
        key, place = (steps + left) * 4096 + left, size
        while place > 1 and keys[bit.rshift(place, 1)] > key do
          local parent = bit.rshift(place, 1)
          keys[place], cells[place], place = keys[parent], cells[parent], parent
        end
        keys[place], cells[place] = key, to
      end
    end
  end
  return trace(came_from)
end

-- The native routine's own method, for a goal that is below and to the right.
function work.stack_path()
  local came_from, now, later, now_size, later_size = {}, { start, 0 }, {}, 2, 0
  while not came_from[goal] do
    if now_size == 0 then
      now, later, now_size, later_size = later, now, later_size, 0
    end
    local at, from = now[now_size - 1], now[now_size]
    now_size = now_size - 2
    if not came_from[at] then
      came_from[at] = from
      local is_down_longer = math.floor((at - 1) / stride) < (at - 1) % stride
      for turn = 1, 2 do
        local step = (turn == 2) == is_down_longer and stride or 1
        if board[at + step] == 0 and not came_from[at + step] then
          now[now_size + 1], now[now_size + 2], now_size = at + step, at, now_size + 2
        end
        if board[at - step] == 0 and not came_from[at - step] then
          later[later_size + 1], later[later_size + 2], later_size = at - step, at, later_size + 2
        end
      end
    end
  end
  return trace(came_from)
end

local answer, times = work[arg[2]](), {}
for round = 1, 15 do
  local began = os.clock()
  work[arg[2]]()
  times[round] = os.clock() - began
end
table.sort(times)
print(answer .. " " .. times[8])

-- Bridges: join all the islands, each by as many bridges as its number. At most two join a pair, and none cross.

local directions = require("directions")
local game_id = require("game_id")
local pencil = require("pencil")

game.title = { en = "Bridges", zh = "数桥" }
game.about = "Join all the islands, each by as many bridges as its number"

pencil.declare({ default = 10, min = 5, max = 25 }, require("zh"))

-- The bridges from an island to the next one right or down are kept on that side of its cell. A player's first bridge
-- is `SOME`, which leaves room for a second. An island is `ISLAND` and its number.
local SEA, ONE, TWO, NONE, SOME, ISLAND = 0, 1, 2, 3, 4, 10
local SHARE_OF_ISLANDS, LONGEST_BRIDGE = 0.24, 5
local BUILT = { [ONE] = 1, [SOME] = 1, [TWO] = 2 }

game.cells = {
  [SEA] = { char = ".", name = "Sea" },
  [ONE] = { char = "!", map = false, name = "Exactly one bridge", layer = "edges" },
  [TWO] = { char = "=", map = false, name = "Two bridges", layer = "edges" },
  [NONE] = { char = "x", map = false, name = "No bridge", layer = "edges" },
  [SOME] = { char = "-", map = false, name = "At least one bridge", layer = "edges" },
  [ISLAND] = { char = "o", name = "Island", fill = "slate", shape = "circle" },
}
local islands = { ISLAND }
for number = 1, 8 do
  islands[number + 1] = ISLAND + number
  game.cells[ISLAND + number] =
    { char = tostring(number), text = number, ink = "white", fill = "slate", shape = "circle" }
end

game.actions.put = { edge = true, args = { "value" }, help = "Write a value; 0 erases" }
game.actions.build =
  { on = "drag", from = islands, order = 1, help = "Drag from an island to add a bridge, or take two away" }
game.actions.cycle = { edge = true, on = { "click", "space" }, order = 2, help = "The same, between two islands" }
game.actions.settle =
  { edge = true, on = { "right_click", "x" }, order = 3, help = "Note that no more bridges go here" }
game.logic = {
  values = { ONE, TWO, NONE },
  blank = NONE,
  drafts = { [SOME] = { ONE, TWO } },
  clues = { zero = ISLAND, none = ISLAND, keep = true },
}

-- The first island beyond a cell, if there is one.
---@param row integer
---@param col integer
---@param side Side
---@return Cell?
local function island_beyond(row, col, side)
  repeat
    row, col = directions.step(row, col, side)
  until state.board:get(row, col) ~= SEA
  return state.board:get(row, col) and { row, col }
end

-- Each pair of islands that can be joined: the edge that keeps their bridges, and the two islands.
---@return any[][]
function game.links()
  local links = {}
  for _, value in ipairs(islands) do
    for _, from in ipairs(state.board:find(value)) do
      for _, side in ipairs({ "right", "down" }) do
        local to = island_beyond(from[1], from[2], side)
        links[#links + 1] = to and { { from[1], from[2], side }, from, to }
      end
    end
  end
  return links
end

---@param puzzle Puzzle
function game.rules(puzzle)
  local links, cols, passing = game.links(), state.board.cols, {}
  for _, link in ipairs(links) do
    for row = link[2][1], link[3][1] do
      for col = link[2][2], link[3][2] do
        passing[row * cols + col] = passing[row * cols + col] or {}
        table.insert(passing[row * cols + col], link[1])
      end
    end
  end
  for row = 1, state.board.rows do
    for col = 1, cols do
      local edges = passing[row * cols + col] or {}
      if state.board:get(row, col) ~= SEA then
        puzzle:sum(edges, puzzle:clue(row, col), "Bridges at this island: {}")
      elseif #edges == 2 then
        puzzle:count(edges, NONE, { least = 1 }, "Bridges never cross", { at = { row, col } })
      end
    end
  end
  puzzle:joined(links, { ONE, TWO }, "All the islands are joined")
end

-- Each new island is a free bridge's length from an older one, so that they can all be joined.
---@return Grid
function game.lay_out()
  local size = level.size
  local board, placed = Grid.new(size, size), { { random.int(1, size), random.int(1, size) } }
  board:set(placed[1][1], placed[1][2], ISLAND)
  for _ = 1, 4 * size * size do
    local from, way, length =
      random.pick(placed), directions.STEPS[random.pick(directions.NAMES)], random.int(2, LONGEST_BRIDGE)
    local row, col, is_free = from[1] + length * way.rows, from[2] + length * way.cols, true
    for step = 1, length do
      is_free = is_free and board:get(from[1] + step * way.rows, from[2] + step * way.cols) == SEA
    end
    for _, near in pairs(is_free and directions.STEPS or {}) do
      is_free = is_free and board:get(row + near.rows, col + near.cols) ~= ISLAND
    end
    for step = 1, is_free and length or 0 do
      board:set(from[1] + step * way.rows, from[2] + step * way.cols, step == length and ISLAND or SOME)
    end
    placed[#placed + 1] = is_free and { row, col } or nil
    if #placed >= SHARE_OF_ISLANDS * size * size then
      break
    end
  end
  board:replace(SOME, SEA)
  return board
end

function game.prepare()
  state.edges = Grid.edges(state.board.rows, state.board.cols)
end

-- Changes the bridges that would pass over an edge.
---@param row integer
---@param col integer
---@param side Side
---@param change fun(old: integer): integer
local function change_bridges(row, col, side, change)
  local onward = (side == "left" or side == "right") and "right" or "down"
  if side == onward then
    row, col = directions.step(row, col, side)
  end
  local from = island_beyond(row, col, directions.STEPS[onward].opposite)
  if not from or not island_beyond(from[1], from[2], onward) then
    run.refuse("A bridge goes straight from one island to another")
    return
  end
  local value = change(state.edges:edge(from[1], from[2], onward))
  pencil.note(value)
  state.edges:set_edge(from[1], from[2], onward, math.floor(value))
end

---@param row integer
---@param col integer
---@param side Side
---@param value integer
function game.put(row, col, side, value)
  change_bridges(row, col, side, function()
    return value
  end)
end

---@param row integer
---@param col integer
---@param side Side
function game.cycle(row, col, side)
  change_bridges(row, col, side, function(old)
    return old == TWO and 0 or BUILT[old] and TWO or SOME
  end)
end

---@param row integer
---@param col integer
---@param side Side
function game.settle(row, col, side)
  change_bridges(row, col, side, function(old)
    return ({ [0] = NONE, [NONE] = 0, [SOME] = ONE, [ONE] = SOME, [TWO] = TWO })[old]
  end)
end

---@param row integer
---@param col integer
---@param to_row integer
---@param to_col integer
function game.build(row, col, to_row, to_col)
  local down, right = to_row - row, to_col - col
  game.cycle(
    row,
    col,
    math.abs(down) > math.abs(right) and (down > 0 and "down" or "up") or (right > 0 and "right" or "left")
  )
end

---@param id string
---@return Grid
function game.read_id(id)
  local cols, rows, variant, description = game_id.split(id, "7x7m2:2a4e2…")
  if (variant:match("m(%d+)") or "2") ~= "2" or variant:find("L") then
    game_id.refuse_variant(variant)
  end
  local cells = game_id.read_runs(description, "%w", function(digit)
    return islands[(game_id.number(digit, 1, 8) or -1) + 1]
  end)
  return game_id.to_grid(cells, rows, cols)
end

---@return string?
function game.write_id()
  local cells = game_id.write_runs(game_id.values(state.board), function(island)
    return tostring(island - ISLAND)
  end)
  return state.board:count(ISLAND) == 0 and string.format("%dx%dm2:%s", state.board.cols, state.board.rows, cells)
    or nil
end

function game.draw()
  local counts = Grid.new(state.board.rows, state.board.cols)
  for _, link in ipairs(game.links()) do
    local value, from, to = state.edges:edge(table.unpack(link[1])), link[2], link[3]
    local built, step = BUILT[value] or 0, directions.STEPS[link[1][3]]
    for bridge = 1, built do
      local aside = 0.2 * (bridge - (built + 1) / 2)
      local down, right = aside * step.cols, aside * step.rows
      draw.line({ { from[1] + down, from[2] + right }, { to[1] + down, to[2] + right } }, "accent", { width = 0.08 })
    end
    if value == NONE or value == ONE then
      draw.text(from[1] + 0.75 * step.rows, from[2] + 0.75 * step.cols, "×", "muted", { size = 0.5 })
    end
    counts:set(from[1], from[2], counts:get(from[1], from[2]) + built)
    counts:set(to[1], to[2], counts:get(to[1], to[2]) + built)
  end
  for number = 0, 8 do
    for _, island in ipairs(state.board:find(ISLAND + number)) do
      local row, col, is_done = island[1], island[2], counts:get(island[1], island[2]) == number
      draw.circle(row, col, is_done and "floor_alt" or "board", { size = 0.84 })
      draw.circle(row, col, is_done and "slate" or "ink", { size = 0.84, outline = is_done and 0.03 or 0.06 })
      draw.text(row, col, number > 0 and number or "", is_done and "muted" or "ink", { size = 0.5 })
    end
  end
  pencil.draw_time()
end

-- Drawing: the floor, then the boxes and the player on top, sliding to where they now are.

local show = require("show")
local sliding = require("sliding")
local warehouse = require("warehouse")

local GOAL, BOX, PLAYER = warehouse.GOAL, warehouse.BOX, warehouse.PLAYER
local MARGIN = 0.2
local PLACE, CHOSEN_PLACE = { size = 0.86, radius = 0.16, alpha = 0.25 }, { size = 0.92, radius = 0.16, outline = 0.07 }
local TRAIL, CARRIED = { width = 0.1, alpha = 0.8 }, { size = 0.8, alpha = 0.7 }

-- The routes of the box that is being dragged. They are the same in every frame, and slow to find on a large board.
local dragged = { position = "", routes = {} }

---@param box Cell
---@return table<integer, SokobanPush>
local function routes_of(box)
  local position = table.concat(box, " ") .. table.concat(state.board:text(), "\n")
  if dragged.position ~= position then
    dragged = { position = position, routes = game.routes(box[1], box[2]) }
  end
  return dragged.routes
end

-- Lights the cells that a dragged box can reach, and its way to the one that it is over.
---@param drag Drag
local function draw_places(drag)
  local routes = routes_of(drag.from)
  for _, route in pairs(routes) do
    draw.rect(route.row, route.col, "accent", PLACE)
  end
  local push = drag.to and routes[drag.to[1] * state.board.cols + drag.to[2]]
  if push then
    draw.rect(push.row, push.col, "accent", CHOSEN_PLACE)
    local trail = {}
    while push do
      trail[#trail + 1] = { push.row, push.col }
      push = push.before
    end
    draw.line(trail, "accent", TRAIL)
  end
end

-- A box as it looks on the ground of a cell.
---@param ground Grid
---@param cell Cell
---@return integer
local function box_on(ground, cell)
  return ground:get(cell[1], cell[2]) == GOAL and BOX + GOAL or BOX
end

-- The boxes and the player. `state` is already at the end of a walk, so the pushes not yet shown are taken back.
---@param ground Grid
local function draw_pieces(ground)
  local board = state.board:copy()
  local row, col = state.row, state.col
  local player = board:get(row, col)
  local progress, walk = show.latest("walk")
  if progress and #walk.path > 1 then
    local path, steps = walk.path, #walk.path - 1
    local boxes = walk.boxes or { [steps] = walk.box }
    local now, part = sliding.step_along(path, progress)
    for step = steps, now, -1 do
      local from, to = path[step + 1], boxes[step]
      if to then
        board:set(to[1], to[2], warehouse.FLOOR)
        if step > now then
          board:set(from[1], from[2], box_on(ground, from))
        else
          local box_row, box_col = show.between(from, to, part)
          draw.cell(box_row, box_col, box_on(ground, to))
        end
      end
    end
    row, col = show.between(path[now], path[now + 1], part)
    player = ground:get(path[now + 1][1], path[now + 1][2]) == GOAL and PLAYER + GOAL or PLAYER
  end
  for _, value in ipairs({ BOX, BOX + GOAL }) do
    for _, box in ipairs(board:find(value)) do
      draw.cell(box[1], box[2], value)
    end
  end
  draw.cell(row, col, player)
end

local function draw_figures()
  draw.status("Moves", state.score, { emoji = "👟" })
  draw.status("Pushes", state.pushes, { emoji = "💪" })
  draw.status("Boxes left", state.board:count(BOX), { emoji = "📦" })
  local best = draw.best()
  if best then
    draw.status("Best moves", best, { emoji = "🏆" })
  end
  draw.summary("Pushes", state.pushes, { keep = "lowest" })
  if level.par then
    draw.summary("Fewest possible moves", level.par)
  end
end

function game.draw()
  local ground = state.board:copy()
  for _, thing in ipairs({ BOX, PLAYER }) do
    ground:replace(thing, warehouse.FLOOR)
    ground:replace(thing + GOAL, GOAL)
  end
  draw.view(1 - MARGIN, 1 - MARGIN, ground.rows + MARGIN, ground.cols + MARGIN)
  draw.grid(ground)

  local drag = draw.drag()
  if drag and warehouse.is_box(state.board:get(drag.from[1], drag.from[2])) then
    draw_places(drag)
    draw_pieces(ground)
    draw.cell(drag.at[1], drag.at[2], BOX, CARRIED)
  else
    draw_pieces(ground)
  end
  draw_figures()
end

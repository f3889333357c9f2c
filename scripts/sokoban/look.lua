-- Drawing: the floor, then the boxes and the player on top, sliding to where they now are.

local show = require("show")
local warehouse = require("warehouse")

local GOAL, BOX, PLAYER = warehouse.GOAL, warehouse.BOX, warehouse.PLAYER

function game.draw()
  local ground = state.board:copy()
  for _, thing in ipairs({ BOX, PLAYER }) do
    ground:replace(thing, warehouse.FLOOR)
    ground:replace(thing + GOAL, GOAL)
  end
  draw.view(0.8, 0.8, ground.rows + 0.2, ground.cols + 0.2)
  draw.grid(ground)

  local progress, walk = show.latest("walk")
  local pushed = walk and walk.box or {}
  for _, value in ipairs({ BOX, BOX + GOAL }) do
    for _, box in ipairs(state.board:find(value)) do
      local is_moving = box[1] == pushed[1] and box[2] == pushed[2]
      local row, col = show.between({ state.row, state.col }, box, is_moving and progress or 1)
      draw.cell(row, col, value)
    end
  end

  local row, col = state.row, state.col
  if progress then
    local steps = progress * (#walk.path - 1)
    local done = math.min(math.floor(steps), #walk.path - 2)
    row, col = show.between(walk.path[done + 1], walk.path[done + 2], steps - done)
  end
  draw.cell(row, col, state.board:get(state.row, state.col))

  draw.status("Moves", state.score, { emoji = "👟" })
  draw.status("Pushes", state.pushes, { emoji = "💪" })
  draw.status("Boxes left", state.board:count(BOX), { emoji = "📦" })
  draw.summary("Pushes", state.pushes)
  if level.par then
    draw.summary("Fewest possible moves", level.par)
  end
end

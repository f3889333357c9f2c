-- For `game.draw`: pieces on their way to where `state` already has them.

local show = require("show")

local sliding = {}

local EMPTY = 0
local TOP_EDGE = 0.5

-- Draws a board with some of its pieces still sliding, and 0 in the cells that they are bound for.
-- A piece from above the board fades in as it comes over the top edge.
---@param board Grid as it is once they have arrived
---@param slides Slide[]
---@param progress number how far along they are, from 0 to 1
function sliding.draw(board, slides, progress)
  local still = board:copy()
  for _, slide in ipairs(slides) do
    still:set(slide.to[1], slide.to[2], EMPTY)
  end
  draw.grid(still)
  for _, slide in ipairs(slides) do
    local row, col = show.between(slide.from, slide.to, progress)
    if row > TOP_EDGE then
      draw.cell(row, col, slide.value, { alpha = math.min(1, 2 * (row - TOP_EDGE)) })
    end
  end
end

-- Which step a walker is taking, `progress` of the way along a path whose steps all take as long.
---@param path Point[] two or more
---@param progress number
---@return integer step it leads from `path[step]` to `path[step + 1]`
---@return number part how much of it is done, from 0 to 1
function sliding.step_along(path, progress)
  local steps = #path - 1
  local step = math.min(math.floor(progress * steps) + 1, steps)
  return step, progress * steps - (step - 1)
end

return sliding

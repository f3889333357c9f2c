-- Drawing one round of a cascade: pieces that burst, blasts, a prism's rays, and the points.

local cell_math = require("cell_math")
local gems = require("gems")
local show = require("show")

local bursts = {}

---@param blast { cell: Cell, rows: integer, cols: integer }
---@param progress number
local function draw_blast(blast, progress)
  local row, col, spread = blast.cell[1], blast.cell[2], show.ease(progress)
  local top, bottom = math.max(1, row - blast.rows * spread), math.min(state.board.rows, row + blast.rows * spread)
  local left, right = math.max(1, col - blast.cols * spread), math.min(state.board.cols, col + blast.cols * spread)
  local look =
    { height = bottom - top + 0.8, width = right - left + 0.8, radius = 0.4, alpha = 0.9 * (1 - progress ^ 2) }
  draw.rect((top + bottom) / 2, (left + right) / 2, "#fff3c4", look)
end

---@param burst JewelBurst
---@param progress number
local function draw_points(burst, progress)
  local cell = burst.taken[math.min(2, #burst.taken)].cell
  local row, col = cell[1] - 0.3 * progress, cell_math.clamp(cell[2], 1.3, state.board.cols - 0.3)
  local look = { size = 0.42 + 0.04 * math.min(burst.round, 6), alpha = 1 - progress ^ 4 }
  draw.text(row + 0.04, col + 0.03, burst.points, "black", look)
  draw.text(row, col, burst.points, "white", look)
end

---@param burst JewelBurst
---@param progress number
function bursts.draw(burst, progress)
  for _, piece in ipairs(burst.taken) do
    local row, col, kind = piece.cell[1], piece.cell[2], gems.KINDS[gems.kind(piece.value)]
    draw.cell(row, col, piece.value, { size = (1 + progress) * (1 - progress ^ 2) })
    show.sparks(row, col, kind and kind.colour or "white", progress, 0.7)
  end
  for _, blast in ipairs(burst.blasts) do
    draw_blast(blast, progress)
  end
  for _, ray in ipairs(burst.rays) do
    local tip = { show.between(ray[1], ray[2], show.ease(progress)) }
    draw.line({ ray[1], tip }, "#fff3c4", { width = 0.1, alpha = 1 - progress ^ 2 })
  end
  for _, reward in ipairs(burst.rewards) do
    draw.circle(reward.cell[1], reward.cell[2], "white", { size = 2 - progress, outline = 0.08, alpha = progress })
  end
  draw_points(burst, progress)
end

return bursts

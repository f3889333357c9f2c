-- Each long diagonal holds each digit once too.

game.variant = "x"

---@return Cell[][]
local function diagonals()
  local falling, rising = {}, {}
  for n = 1, state.highest do
    falling[n], rising[n] = { n, n }, { n, state.highest + 1 - n }
  end
  return { falling, rising }
end

local rules = game.rules
---@param puzzle Puzzle
function game.rules(puzzle)
  rules(puzzle)
  for _, cells in ipairs(diagonals()) do
    puzzle:different(
      cells,
      { en = "A diagonal holds each digit once", zh = "每条对角线上每个数字只出现一次" }
    )
  end
end

local draw_board = assert(game.draw)
function game.draw()
  for _, cells in ipairs(diagonals()) do
    draw.line(cells, "purple", { width = 0.3, alpha = 0.25 })
  end
  draw_board()
end

return {
  title = { en = "Diagonal", zh = "对角线" },
  about = {
    en = "Each long diagonal holds each digit once too",
    zh = "两条对角线上每个数字也只出现一次",
  },
}

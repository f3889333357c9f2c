-- Drawing the wooden things: the tray, its gate, and a piece with its name.

local cast = require("cast")
local shapes = require("shapes")

local woodwork = {}

-- Lengths are in cells.
woodwork.RIM = 0.26
local RIM, GAP, RADIUS, THICKNESS, BORDER = woodwork.RIM, 0.06, 0.11, 0.06, 0.16
local LIFT, SHADOW, LINE = 0.04, 0.04, 0.016
local GRAIN = { per_cell = 6, inset = 0.07, sway = 0.018, points = 9, alpha = 0.17 }
local DOOR = { thickness = 0.15, studs = 4, stud_size = 0.06, post_size = 0.3 }
local ARROW = { width = 0.2, height = 0.14, line = 0.05 }

local FRAME = { light = "#7b4d2a", dark = "#5d3b22" }
local FLOOR = { light = "#4a2f1c", dark = "#24170f" }
local ROAD = { light = "#c9b28a", dark = "#4b4033" }
local GOLD, LACQUER = "#f3cd6b", "#b8402f"
local WOODS = {
  [shapes.CAO_CAO] = { face = LACQUER, edge = "#74231a", ink = "#ffe6a3" },
  [shapes.WIDE] = { face = "#d09050", edge = "#8a5425", ink = "#3a1d0a" },
  [shapes.TALL] = { face = "#e0b070", edge = "#9c6c35", ink = "#3f220d" },
  [shapes.SOLDIER] = { face = "#f0d9a8", edge = "#b3925a", ink = "#54341a" },
}

-- For each shape: how far down and right of its middle the emblem and the name go, and their sizes.
local LETTERING = {
  [shapes.CAO_CAO] = { emblem = { -0.35, 0, size = 0.7 }, en = { 0.36, 0, size = 0.38 }, zh = { 0.36, 0, size = 0.6 } },
  [shapes.WIDE] = { emblem = { 0, -0.57, size = 0.42 }, en = { 0, 0.24, size = 0.19 }, zh = { 0, 0.24, size = 0.44 } },
  [shapes.TALL] = { emblem = { -0.52, 0, size = 0.42 }, en = { 0.26, 0, size = 0.2 }, zh = { 0.26, 0, size = 0.44 } },
  [shapes.SOLDIER] = { emblem = { -0.15, 0, size = 0.3 }, en = { 0.18, 0, size = 0.16 }, zh = { 0.17, 0, size = 0.3 } },
}
local LINE_SPACING = 1.15
local BETWEEN_WORDS = { en = " ", zh = "" }

-- A rounded rectangle as large as a piece with its corner at a point, less `inset` each way.
---@param size { rows: integer, cols: integer }
---@param corner Point
---@param colour Colour
---@param look { inset?: number, outline?: number, alpha?: number }
function woodwork.plate(size, corner, colour, look)
  local inset = look.inset or GAP
  draw.rect(corner[1] + (size.rows - 1) / 2, corner[2] + (size.cols - 1) / 2, colour, {
    height = size.rows - inset,
    width = size.cols - inset,
    radius = RADIUS,
    outline = look.outline,
    alpha = look.alpha,
  })
end

-- Wavy lines along a piece's length.
---@param piece KlotskiPiece
---@param row number its middle
---@param col number
---@param alpha number
local function draw_grain(piece, row, col, alpha)
  local is_upright = piece.rows > piece.cols
  local length, breadth = math.max(piece.rows, piece.cols), math.min(piece.rows, piece.cols)
  local lines = GRAIN.per_cell * breadth
  for line = 1, lines - 1 do
    local points = {}
    for point = 0, GRAIN.points do
      local along = (point / GRAIN.points - 0.5) * (length - GAP - 2 * GRAIN.inset)
      local across = (line / lines - 0.5) * breadth + GRAIN.sway * math.sin(line * line + point)
      points[point + 1] = is_upright and { row + along, col + across } or { row + across, col + along }
    end
    draw.line(points, WOODS[piece.shape].edge, { width = LINE, alpha = GRAIN.alpha * alpha })
  end
end

-- Each language has a size of its own, so the name is drawn once for each, and is blank in the other.
---@param piece KlotskiPiece
---@param row number its middle
---@param col number
---@param alpha number
local function draw_name(piece, row, col, alpha)
  local person, lettering = cast.person(piece), LETTERING[piece.shape]
  local emblem = lettering.emblem
  draw.emoji(row + emblem[1], col + emblem[2], person.emblem, { size = emblem.size, alpha = alpha })
  for language, between in pairs(BETWEEN_WORDS) do
    local words, spot = person[language], lettering[language]
    local lines = piece.shape == shapes.TALL and words or { table.concat(words, between) }
    for index, line in ipairs(lines) do
      local text, down = { en = "", zh = "" }, (index - (#lines + 1) / 2) * spot.size * LINE_SPACING
      text[language] = line
      draw.text(row + spot[1] + down, col + spot[2], text, WOODS[piece.shape].ink, { size = spot.size, alpha = alpha })
    end
  end
end

---@param piece KlotskiPiece
---@param corner Point
---@param look { is_lifted?: boolean, is_lit?: boolean, alpha?: number }
function woodwork.piece(piece, corner, look)
  local wood, alpha, lift = WOODS[piece.shape], look.alpha or 1, look.is_lifted and LIFT or 0
  local top, left = corner[1] - lift, corner[2]
  woodwork.plate(piece, { corner[1] + SHADOW, left + lift }, "black", { alpha = 0.35 * alpha })
  woodwork.plate(piece, { top, left }, wood.edge, { alpha = alpha })

  -- The face stops short of the bottom, where the piece's side shows.
  local face = { rows = piece.rows - THICKNESS, cols = piece.cols }
  local row, col = top + (face.rows - 1) / 2, left + (face.cols - 1) / 2
  woodwork.plate(face, { top, left }, wood.face, { alpha = alpha })
  draw_grain(piece, row, col, alpha)
  woodwork.plate(face, { top, left }, wood.ink, { inset = BORDER, outline = LINE, alpha = 0.3 * alpha })
  if look.is_lit then
    woodwork.plate(face, { top, left }, "white", { alpha = 0.16 * alpha })
  end
  draw_name(piece, row, col, alpha)
end

-- The frame, the floor and the walls, and the road that leads out through the gate.
---@param road_length number
function woodwork.tray(road_length)
  local board, exit_row, exit_col = state.board, game.exit()
  local row, col, gate_col, sill = (board.rows + 1) / 2, (board.cols + 1) / 2, exit_col + 0.5, board.rows + 0.5
  local cao_cao = shapes.SIZES[shapes.CAO_CAO]
  draw.rect(sill + road_length / 2, gate_col, ROAD, { width = cao_cao.cols, height = road_length, radius = RADIUS })
  draw.rect(row, col, FRAME, { height = board.rows + 2 * RIM, width = board.cols + 2 * RIM, radius = RIM })
  woodwork.plate(board, { 1, 1 }, GOLD, { inset = -RIM - GAP, outline = LINE, alpha = 0.35 })
  woodwork.plate(board, { 1, 1 }, FLOOR, { inset = -GAP })
  draw.rect(sill + RIM / 2, gate_col, FLOOR, { width = cao_cao.cols, height = RIM + LINE, radius = 0 })
  woodwork.plate(cao_cao, { exit_row, exit_col }, GOLD, { inset = BORDER, outline = LINE, alpha = 0.3 })
  for _, wall in ipairs(board:find(shapes.WALL)) do
    draw.rect(wall[1], wall[2], FRAME, { size = 1 - GAP, radius = GAP })
    draw.emoji(wall[1], wall[2], "⛰", { size = 0.65 })
  end
  local tip = sill + (RIM + road_length + ARROW.height) / 2
  local tail = tip - ARROW.height
  local arrow = { { tail, gate_col - ARROW.width }, { tip, gate_col }, { tail, gate_col + ARROW.width } }
  draw.line(arrow, { light = LACQUER, dark = GOLD }, { width = ARROW.line })
end

-- Two studded doors, which swing outwards on their posts.
---@param opened number from 0, shut, to 1
function woodwork.gate(opened)
  local _, exit_col = game.exit()
  local row, angle = state.board.rows + 0.5 + (RIM + GAP) / 2, opened * math.pi / 2
  for side = -1, 1, 2 do
    local length = 1 + DOOR.thickness / 2
    local post = { row, exit_col + 0.5 + side * length }
    local down, across = math.sin(angle), -side * math.cos(angle)
    draw.line({ post, { row + down, post[2] + across } }, LACQUER, { width = DOOR.thickness })
    for stud = 1, DOOR.studs do
      local distance = (stud + 0.5) / (DOOR.studs + 1)
      draw.circle(row + down * distance, post[2] + across * distance, GOLD, { size = DOOR.stud_size })
    end
    draw.circle(post[1], post[2], WOODS[shapes.CAO_CAO].edge, { size = DOOR.post_size })
    draw.circle(post[1], post[2], GOLD, { size = DOOR.post_size / 2 })
  end
end

return woodwork

-- Dots and Boxes: draw lines in turn. Whoever closes a box takes it, and moves again.

local directions = require("directions")

game.title = { en = "Dots and Boxes", zh = "点格棋" }
game.about = "Draw lines in turn; close a box to take it and move again"

game.options = { size = { default = 4, min = 2, max = 7, help = "Boxes along each side" } }

-- A box's value is its owner's number. Their marks differ too, for an eye that sees no hue.
local OPEN, RED, BLUE, FREE, LINE, NEWEST, DOT = 0, 1, 2, 3, 4, 5, 6
game.cells = {
  [OPEN] = { char = "." },
  [RED] = { char = "R", fill = "#e5484d55", shape = "flat", emoji = "🔴", size = 0.45 },
  [BLUE] = { char = "B", fill = "#3e8ef055", shape = "flat", emoji = "🔷", size = 0.55 },
  [FREE] = { char = " ", layer = "edges", fill = "floor_alt", size = 0.04 },
  [LINE] = { char = "-", layer = "edges", fill = "ink", size = 0.08 },
  [NEWEST] = { char = "-", layer = "edges", fill = "orange", size = 0.14 },
  [DOT] = { char = "+", layer = "corners", fill = "ink", size = 0.2 },
}

game.actions = { line = { edge = true, on = "click", help = "Draw a line between two dots" } }
game.score, game.translations = { needs_win = true, label = "boxes" }, { zh = require("zh") }

function game.start()
  state.board, state.turn, state.score = Grid.new(level.size, level.size), RED, 0
  state.edges = Grid.edges(level.size, level.size, FREE)
  state.corners = Grid.new(level.size + 1, level.size + 1, DOT)
end

-- The score is the leader's number of boxes.
---@param row integer
---@param col integer
---@param side Side
function game.line(row, col, side)
  if state.edges:edge(row, col, side) ~= FREE then
    run.refuse("That line is already drawn")
  end
  state.edges:replace(NEWEST, LINE)
  state.edges:set_edge(row, col, side, NEWEST)
  local was_open = state.board:count(OPEN)
  for box_row, box_col in state.edges:beside(row, col, side) do
    if state.edges:around(box_row, box_col, FREE) == 0 then
      state.board:set(box_row, box_col, state.turn)
    end
  end
  local open, red, blue = state.board:count(OPEN), state.board:count(RED), state.board:count(BLUE)
  sound.play(open < was_open and "coin" or "click")
  state.turn, state.score = open < was_open and state.turn or 3 - state.turn, math.max(red, blue)
  if open == 0 and red == blue then
    run.tie()
  elseif open == 0 then
    run.winner(red > blue and RED or BLUE)
  end
end

game.search = { computer = { BLUE }, players = { "Red", "Blue" } }

---@return integer
function game.search.turn()
  return state.turn
end

-- While there is a safe line, which gives no box its third side, the computer takes a box or else draws such a line.
-- After that it can pay to give boxes away, so it tries every line, unless one player already has over half of them.
---@return Move[]
function game.search.moves()
  local all, closing, risky, safe = {}, {}, {}, {}
  for index, edge in ipairs(state.edges:find_edges(FREE)) do
    local fewest_free = 4
    for row, col in state.edges:beside(table.unpack(edge)) do
      fewest_free = math.min(fewest_free, state.edges:around(row, col, FREE))
    end
    all[index] = { "line", table.unpack(edge) }
    table.insert(fewest_free == 1 and closing or fewest_free == 2 and risky or safe, all[index])
  end
  local is_decided = state.score > level.size * level.size / 2
  return #closing > 0 and (#safe > 0 or is_decided) and closing or #safe > 0 and safe or all
end

-- Gives the player to move this box, if it lacks at most one side, and then the chain that it leads to.
---@param row integer
---@param col integer
local function take_chain(row, col)
  if state.board:get(row, col) == OPEN and state.edges:around(row, col, FREE) <= 1 then
    state.board:set(row, col, state.turn)
    for _, side in ipairs(directions.NAMES) do
      state.edges:set_edge(row, col, side, LINE)
      take_chain(directions.step(row, col, side))
    end
  end
end

-- A player's lead, once the boxes on offer are taken. It may change `state`, which is a copy here.
---@param player integer
---@return number
function game.search.value(player)
  for _, box in ipairs(state.board:find(OPEN)) do
    take_chain(box[1], box[2])
  end
  return state.board:count(player) - state.board:count(3 - player)
end

function game.draw()
  draw.grid()
  draw.status("Red", state.board:count(RED), { emoji = game.cells[RED].emoji })
  draw.status("Blue", state.board:count(BLUE), { emoji = game.cells[BLUE].emoji })
  draw.note(run.status() == "playing" and game.search.players[state.turn] .. " to move" or nil)
end

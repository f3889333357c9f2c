-- Laying out the tiles, at the start and whenever no move is left.

local tiles = require("tiles")

function game.start()
  state.board = game.layout()
  state.left = game.count_tiles()
  state.score, state.combo = 0, 0
  state.hints, state.shuffles = level.hints, level.shuffles
  if state.board:count(tiles.SLOT) > 0 then
    game.deal(tiles.SLOT)
  end
  if level.time_limit > 0 then
    timer.after(level.time_limit, "time_up")
  end
  game.ensure_move()
end

-- The board before the deal, with a slot wherever a random tile goes.
---@return Grid
function game.layout()
  return level.map and Grid.from_map(level.map) or Grid.new(level.rows, level.cols, tiles.SLOT)
end

-- Counts the tiles and slots, and refuses a level whose tiles can't all pair up.
---@return integer
function game.count_tiles()
  local total = state.board:count(tiles.SLOT)
  if total % 2 == 1 and not level.map then
    run.refuse(string.format("%d by %d is an odd number of tiles, and they must come in pairs", level.rows, level.cols))
  elseif total % 2 == 1 then
    run.refuse(string.format("There are %d random tiles (?), and they must come in pairs", total))
  end
  for kind = 1, tiles.KINDS do
    local count = state.board:count(kind)
    if count % 2 == 1 then
      run.refuse(string.format("The map has an odd number of %s tiles (%d)", game.cells[kind].char, count))
    end
    total = total + count
  end
  if total == 0 then
    run.refuse("The map has no tiles")
  end
  return total
end

-- What a path may do.
---@return LinkOptions
function game.link_rules()
  return { turns = level.turns, outside = level.outside }
end

-- Fills each `slot`, or with no slot deals the tiles on the board again, so that it can be cleared.
---@param slot integer?
---@return Pair[] moves one way to clear it
function game.deal(slot)
  local rules = game.link_rules()
  local options = { turns = rules.turns, outside = rules.outside, gravity = level.gravity, slot = slot }
  if slot then
    options.kinds = {}
    for kind = 1, level.kinds do
      options.kinds[kind] = kind
    end
  end
  state.selected, state.hinted = nil, nil
  return (state.board:deal(options))
end

-- Deals again if no pair links, and ends the run if that is not allowed or does not help.
function game.ensure_move()
  if state.board:any_link(game.link_rules()) then
    return
  elseif not level.reshuffle then
    run.lose("No move is left")
  elseif #game.deal() == 0 then
    run.lose("No move is left, and no shuffle can give one")
  else
    effect.play("shuffle", 0.4)
    effect.play("note", 2, "No move was left, so the tiles were dealt again")
    sound.play("sparkle")
  end
end

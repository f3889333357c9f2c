-- Picking, matching and scoring.

local tiles = require("tiles")

local POINTS_PER_MATCH = 10
local POINTS_PER_SECOND_LEFT = 5
local COMBO_SECONDS = 3
local LONGEST_COMBO = 8
local ANY_TURNS = 99

---@param row integer
---@param col integer
---@return { path: Cell[] }?
function game.pick(row, col)
  local first, second = state.selected, { row, col }
  if state.board:get(row, col) <= tiles.EMPTY then
    return nil
  elseif first and first[1] == row and first[2] == col then
    state.selected = nil
    return nil
  end
  local path = first and game.find_path(first, second)
  if path then
    game.match(first, second, path)
    return { path = path }
  elseif first then
    game.explain_miss(first, second)
  end
  state.selected = second
  sound.play("select")
  return nil
end

-- Whether two tiles count as a pair.
---@param first Cell
---@param second Cell
---@return boolean
function game.are_twins(first, second)
  return state.board:get(first[1], first[2]) == state.board:get(second[1], second[2])
end

-- The ends and corners of the path that lets two tiles leave, if there is one.
---@param first Cell
---@param second Cell
---@return Cell[]?
function game.find_path(first, second)
  if game.are_twins(first, second) then
    return state.board:link(first[1], first[2], second[1], second[2], game.link_rules())
  end
  return nil
end

-- Shows why two tiles stay.
---@param first Cell
---@param second Cell
function game.explain_miss(first, second)
  if not game.are_twins(first, second) then
    effect.play("note", 1.2, "Those two are not the same")
    return
  end
  local rules = { turns = ANY_TURNS, outside = game.link_rules().outside }
  local path = state.board:link(first[1], first[2], second[1], second[2], rules)
  effect.play("miss", 1.2, { path = path, ends = { first, second } })
  if path then
    effect.play("note", 2, string.format("That path needs %d turns, which is too many", #path - 2))
  else
    effect.play("note", 2, "Other tiles block every path")
  end
  sound.play("error")
end

-- Takes a pair off the board.
---@param first Cell
---@param second Cell
---@param path Cell[]
function game.match(first, second, path)
  local kind = state.board:get(first[1], first[2])
  state.board:set(first[1], first[2], tiles.EMPTY)
  state.board:set(second[1], second[2], tiles.EMPTY)
  state.left, state.selected, state.hinted = state.left - 2, nil, nil
  effect.stop("note")

  state.combo = math.min(state.combo + 1, LONGEST_COMBO)
  timer.after(COMBO_SECONDS, "end_combo")
  local points = game.points()
  state.score = state.score + points
  effect.play("match", 0.5, { path = path, kind = kind, points = points })
  sound.play("match", { pitch = 2 ^ ((state.combo - 1) / 12) })

  game.settle()
  if state.left == 0 then
    state.bonus = game.time_bonus()
    state.score = state.score + state.bonus
    run.win()
  else
    game.ensure_move()
  end
end

-- The score for one match. Quick matches in a row raise `state.combo`.
---@return integer
function game.points()
  return POINTS_PER_MATCH * state.combo
end

function game.end_combo()
  state.combo = 0
end

-- The score for the time that is left at a win.
---@return integer
function game.time_bonus()
  return POINTS_PER_SECOND_LEFT * math.floor(timer.left("time_up") or 0)
end

-- Lets gravity move the tiles.
function game.settle()
  effect.play("slide", 0.25, state.board:collapse(level.gravity))
end

function game.time_up()
  run.lose("Time is up")
end

-- Uses up one of `state[supply]`, where nil means that there is no limit.
---@param supply string
---@param refusal string
local function spend(supply, refusal)
  if state[supply] == 0 then
    run.refuse(refusal)
  elseif state[supply] then
    state[supply] = state[supply] - 1
  end
end

---@return Pair
function game.hint()
  spend("hints", "No hints are left")
  -- A level that counts out its hints gives every player the same help.
  if not level.hints then
    run.unranked("a hint was used")
  end
  state.hinted = state.board:any_link(game.link_rules())
  sound.play("sparkle")
  return state.hinted
end

function game.shuffle()
  spend("shuffles", "No shuffles are left")
  game.deal()
  game.end_combo()
  effect.play("shuffle", 0.4)
  sound.play("slide")
  game.ensure_move()
end

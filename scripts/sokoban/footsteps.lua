-- The sound and animation of moves. The many moves of a drag or a paste make one trip, which is shown as a whole.

local footsteps = {}

local STEP_SECONDS, LONGEST_WALK_SECONDS = 0.09, 0.6
local TRIP_STEP_SECONDS, LONGEST_TRIP_SECONDS = 0.06, 3
-- A longer trip would be a blur, so only its end is shown.
local MOST_STEPS_SHOWN = 600

---@class SokobanWalk
---@field path Cell[] the player's cells
---@field box Cell? where the last step left a box
---@field boxes table<integer, Cell>? the same for each step of a trip

---@param seconds number
---@param walk SokobanWalk
local function animate(seconds, walk)
  effect.stop("walk")
  effect.play("walk", seconds, walk)
end

---@param name string
function footsteps.sound(name)
  local trip = state.trip
  if trip then
    trip.sound = name
  else
    sound.play(name)
  end
end

---@param path Cell[]
---@param box Cell? where a pushed box went
function footsteps.show(path, box)
  local trip = state.trip
  if trip then
    for place = 2, #path do
      trip.path[#trip.path + 1] = path[place]
    end
    trip.boxes[#trip.path - 1] = box
  else
    animate(math.min(STEP_SECONDS * (#path - 1), LONGEST_WALK_SECONDS), { path = path, box = box })
  end
end

-- Makes one trip of all the moves that `make_moves` makes.
---@param make_moves fun()
function footsteps.trip(make_moves)
  local trip = { path = { { state.row, state.col } }, boxes = {} }
  state.trip = trip
  make_moves()
  state.trip = nil
  local steps, seconds = #trip.path - 1, 0.0
  if steps > 0 and steps <= MOST_STEPS_SHOWN then
    seconds = math.min(math.max(TRIP_STEP_SECONDS * steps, STEP_SECONDS), LONGEST_TRIP_SECONDS)
    animate(seconds, { path = trip.path, boxes = trip.boxes })
  else
    effect.stop("walk")
  end
  if trip.sound then
    sound.play(trip.sound, { delay = math.max(0, seconds - STEP_SECONDS) })
  end
end

return footsteps

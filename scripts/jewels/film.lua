-- A move is over at once, so a quick player never waits. Its film is one effect that shows it scene by scene.

local show = require("show")

---@class JewelScene
---@field seconds number
---@field board Grid The board as the scene ends.
---@field ice Grid
---@field score integer
---@field slides? Slide[] Pieces on their way there.
---@field burst? JewelBurst
---@field is_swap? boolean

---@class JewelFilm
---@field scenes JewelScene[]
---@field seconds number
local Film = {}
Film.__index = Film

-- A long cascade is played faster, to fit.
local MOST_SECONDS = 12

---@return JewelFilm
function Film.new()
  return setmetatable({ scenes = {}, seconds = 0 }, Film)
end

-- Adds a scene that ends in the present state.
---@param seconds number
---@param scene table
function Film:add(seconds, scene)
  scene.seconds, scene.board, scene.ice, scene.score = seconds, state.board:copy(), state.ice:copy(), state.score
  table.insert(self.scenes, scene)
  self.seconds = self.seconds + seconds
end

-- Plays a sound as the next scene starts.
---@param name string
---@param pitch? number
function Film:sound(name, pitch)
  if self.seconds < MOST_SECONDS then
    sound.play(name, { pitch = pitch, delay = self.seconds })
  end
end

function Film:play()
  effect.stop("film")
  effect.play("film", math.min(self.seconds, MOST_SECONDS), { scenes = self.scenes, seconds = self.seconds })
end

-- The scene to draw now, and how far it has got. With no film running, it is the board at rest.
---@return JewelScene scene
---@return number progress
function Film.now()
  local progress, film = show.latest("film")
  if progress then
    local time = progress * film.seconds
    for _, scene in ipairs(film.scenes) do
      if time < scene.seconds then
        return scene, time / scene.seconds
      end
      time = time - scene.seconds
    end
  end
  return { seconds = 0, board = state.board, ice = state.ice, score = state.score }, 1
end

return Film

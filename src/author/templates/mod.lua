-- A mod runs after the game, and changes it by wrapping its rules: keep the old function in a
-- local, then put a new one in its place. This game's rules are:
--
--   game.start

local start = game.start
function game.start()
  start()
  state.modded = true
  print("The mod is on")
end

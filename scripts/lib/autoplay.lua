-- For a `preview.lua`: makes a game play itself in the picker.

local autoplay = {}

-- From the start of each run, calls the rule `game.play_itself` again and again. The preview writes that rule.
---@param seconds number
function autoplay.every(seconds)
  local start = game.start
  function game.start()
    start()
    timer.every(seconds, "play_itself")
  end
end

return autoplay

-- A race: the score is the time that forty lines take.

level.title = { en = "Sprint", zh = "竞速" }
level.about = { en = "40 lines against the clock", zh = "尽快消完 40 行" }
level.guideline = true
level.speed_up = 0
level.goal = 40

game.score = { best = "lowest", format = "time", needs_win = true }

-- Every piece that locks comes through here, so the last one stops the watch.
function game.add_points()
  state.score = run.time()
end

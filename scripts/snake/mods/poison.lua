-- Each food eaten leaves a toadstool somewhere, and a snake that eats one dies.

local POISON = 30

game.cells[POISON] = { char = "!", name = "Poison", under = { "floor", "floor_alt" }, emoji = "🍄", size = 1 }

local eat = game.eat
---@param snake Snake
---@param value integer
function game.eat(snake, value)
  if value == POISON then
    game.crash({ snake })
  else
    eat(snake, value)
    game.drop(POISON)
  end
end

local dangers = game.dangers
---@return integer[]
function game.dangers()
  return { POISON, table.unpack(dangers()) }
end

return {
  title = { en = "Poison", zh = "毒蘑菇" },
  about = { en = "Each food leaves a deadly toadstool", zh = "每吃一个食物，就长出一个致命的毒蘑菇" },
}

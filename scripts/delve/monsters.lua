-- The monsters. Each kind is a class, which holds its numbers and what it does with a turn.

local tiles = require("tiles")

---@class DelveActor
---@field row integer
---@field col integer

---@class DelveMonster: DelveActor
---@field id integer
---@field health integer
---@field is_awake? boolean
---@field is_resting? boolean It loses its next turn.
---@field aim? Cell[] The cells that its next turn will hit.
---@field name string
---@field about string
---@field value integer
---@field frame integer
---@field most_health integer
---@field harm integer
---@field reach integer
local Monster = {}

local monsters = { classes = {}, in_order = {} }

-- Declares a kind of monster. Its frames follow the hero's on the sheet, and so do its values in maps.
---@param parent table
---@param class table
---@return DelveMonster
local function kind(parent, class)
  table.insert(monsters.in_order, class)
  parent.__index, class.__index = parent, class
  class.frame, class.value = 1 + #monsters.in_order, tiles.HERO + #monsters.in_order
  tiles.cells[class.value] = tiles.sprite(class.frame, class.char, class.name)
  monsters.classes[class.name] = class
  return setmetatable(class, parent)
end

-- One turn: by default, bite the hero or come closer.
---@param scent Grid the steps from each cell to the hero
function Monster:act(scent)
  if tiles.steps_between(self, state.hero) == 1 then
    game.lunge(self, state.hero.row, state.hero.col)
    game.hurt_hero(self)
  else
    self:chase(scent)
  end
end

---@param scent Grid
function Monster:chase(scent)
  local here, closer = scent:get(self.row, self.col), {}
  for row, col in scent:neighbours(self.row, self.col) do
    local there = scent:get(row, col)
    if there > 0 and there < here and not game.monster_at(row, col) then
      table.insert(closer, { row, col })
    end
  end
  if #closer > 0 then
    game.move(self, { random.pick(closer) })
  end
end

-- The free cells beside it, in a random order.
---@return Cell[]
function Monster:room()
  local cells = {}
  for row, col in state.board:neighbours(self.row, self.col) do
    if game.is_free(row, col) then
      table.insert(cells, { row, col })
    end
  end
  return random.shuffle(cells)
end

function Monster.die() end

-- One that spends a turn taking aim along a row or column, so that its blow can be dodged. Then it rests.
---@class DelveAimer: DelveMonster
local Aimer = setmetatable({}, Monster)

-- The cells from here through the hero to the end of its reach, if the hero is on such a line.
---@return Cell[]?
function Aimer:line_of_fire()
  local hero, cells = state.hero, {}
  local distance = tiles.steps_between(self, hero)
  if self.row ~= hero.row and self.col ~= hero.col then
    return nil
  end
  local down, right = (hero.row - self.row) // distance, (hero.col - self.col) // distance
  for step = 1, self.reach do
    local row, col = self.row + step * down, self.col + step * right
    if tiles.is_solid(row, col) then
      break
    end
    cells[step] = { row, col }
  end
  return #cells >= distance and cells or nil
end

---@param scent Grid
function Aimer:act(scent)
  if self.aim then
    game.fire_at(self, self.aim)
    self.aim, self.is_resting = nil, true
    return
  end
  self.aim = game.can_see(self) and self:line_of_fire() or nil
  if not self.aim then
    self:chase(scent)
  end
end

local Rat = kind(Monster, { name = "Rat", char = "r", most_health = 3, harm = 1 })
Rat.about = "A rat bites. Wait, and let it come to you."

local Bat = kind(Monster, { name = "Bat", char = "b", most_health = 2, harm = 1 })
Bat.about = "A bat flies two cells a turn"

---@param scent Grid
function Bat:act(scent)
  local from = { self.row, self.col }
  if tiles.steps_between(self, state.hero) > 1 then
    self:chase(scent)
  end
  Monster.act(self, scent)
  effect.play("move", 0.14, { id = self.id, path = { from, { self.row, self.col } } })
end

local Slime = kind(Monster, { name = "Slime", char = "j", most_health = 6, harm = 2 })
Slime.about = "A slime moves every other turn, and holds gold"

---@param scent Grid
function Slime:act(scent)
  Monster.act(self, scent)
  self.is_resting = true
end

function Slime:die()
  game.drop(self, tiles.GOLD)
end

local Archer = kind(Aimer, { name = "Archer", char = "a", most_health = 4, harm = 3, reach = 5 })
Archer.about = "An archer aims, then shoots. Step off the red line."

local Skeleton = kind(Monster, { name = "Skeleton", char = "s", most_health = 7, harm = 2 })
Skeleton.about = "A skeleton never tires. Meet it in a corridor."

local Ogre = kind(Aimer, { name = "Ogre", char = "O", most_health = 14, harm = 6, reach = 2 })
Ogre.about = "An ogre winds up, then swings. Step aside."

function Ogre:die()
  game.drop(self, tiles.POTION)
end

local Ghost = kind(Monster, { name = "Ghost", char = "g", most_health = 6, harm = 2 })
Ghost.about = "A ghost drifts through walls"

function Ghost:chase()
  local open_air = Grid.new(state.board.rows, state.board.cols)
  Monster.chase(self, open_air:distances(state.hero.row, state.hero.col))
end

local Dragon = kind(Aimer, { name = "Dragon", char = "D", most_health = 36, harm = 7, reach = 8 })
Dragon.about = "The dragon breathes fire, and calls bats"

local BAT_CHANCE = 0.3

---@param scent Grid
function Dragon:act(scent)
  local cell = self.aim and random.chance(BAT_CHANCE) and self:room()[1]
  Aimer.act(self --[[@as DelveAimer]], scent)
  if cell then
    local bat = game.spawn(Bat, cell[1], cell[2])
    bat.is_awake, bat.is_resting = true, true
  end
end

return monsters

-- Moves as text, the way Sokoban programs exchange them: l, u, r and d for steps, in capitals for pushes.

local move_log = require("move_log")
local run_length = require("run_length")

local lurd = {}

local MOST_STEPS = 50000
-- No word begins with this many of the four letters.
local SHORTEST_RUN = 5
local HEADINGS = { l = "left", u = "up", r = "right", d = "down" }
-- By the change of row, and then of column.
local STEPS = { [-1] = { [0] = "u" }, [0] = { [-1] = "l", [1] = "r" }, [1] = { [0] = "d" } }
local PUSHES = { l = "L", u = "U", r = "R", d = "D" }

-- Adds a walk to the run's moves. A leap, which only a mod can make, is a "?".
---@param path Cell[]
---@param is_push boolean
function lurd.record(path, is_push)
  local letters = ""
  for place = 2, #path do
    local from, to = path[place - 1], path[place]
    local by_col = STEPS[to[1] - from[1]]
    local letter = by_col and by_col[to[2] - from[2]]
    letters = letters .. (is_push and PUSHES[letter] or letter or "?")
  end
  move_log.add(letters)
end

-- The lines that hold the moves, in a text that may have a title, a board or notes round them.
---@param text string
---@return string
local function without_notes(text)
  local moves, has_ended = {}, false
  for line in text:gsub("\u{a0}", " "):gmatch("[^\n]+") do
    local bare = line:gsub("^%s*[Ss]olution[^:]*:", "")
    local _, steps = bare:gsub("[lurdLURD]", "")
    local _, others = bare:gsub("[^lurdLURD%d()*%s]", "")
    -- A line of moves with a slip in it counts, so that it is refused with the place.
    local first_word = bare:match("^%s*([lurdLURD%d()]+)%f[^%w()]") or ""
    local has_slip = (steps >= 2 * others and steps > 0 or #first_word:gsub("%A", "") > 2) and not bare:find("[:;#]")
      or bare:find("^%s*" .. ("[lurdLURD]"):rep(SHORTEST_RUN))
    local is_moves = has_slip or (others == 0 and moves[1] and bare:find("%S"))
    if is_moves and not has_ended then
      moves[#moves + 1] = bare
    elseif is_moves and steps > 0 then
      run.refuse("Other text comes between the moves; paste one solution at a time")
    elseif moves[1] and bare:find("%S") then
      has_ended = true
    end
  end
  return moves[1] and table.concat(moves) or text:gsub("^%s*[Ss]olution[^\n:]*[\n:]", "")
end

-- The headings that a text stands for. It refuses any other text.
---@param text string
---@return string[]
function lurd.read(text)
  -- In a saved game the moves after `*` are those that were undone.
  local moves = without_notes(text):gsub("%*.*", ""):gsub("%s+", ""):gsub("\u{a0}", "")
  local letters = run_length.expand(moves:lower(), MOST_STEPS)
    or run.refuse(string.format("A solution may have at most %d steps", MOST_STEPS))
  local headings = {}
  for letter in letters:gmatch(".") do
    headings[#headings + 1] = HEADINGS[letter]
      or run.refuse(string.format("Step %d is not L, U, R or D", #headings + 1))
  end
  return #headings > 0 and headings or run.refuse("There are no moves to paste")
end

return lurd

-- A game as text, the way Reversi programs exchange it: `f5d6c3` is a column's letter and a row for each disc.

-- The cells that a text names. PGN's tags and comments, move numbers, passes and a result are skipped.
---@param text string
---@return Cell[]
local function read(text)
  local rest = text:lower():gsub("\u{a0}", " "):gsub('"[^"\n]*"', ""):gsub("{[^{}]*}", " "):gsub("%[[^%[%]\n]*%]", "|")
  if rest:find("%l%d", rest:find("|", rest:find("%l%d") or #rest + 1, true) or #rest + 1) then
    run.refuse("Paste one game at a time")
  end
  rest = rest:gsub("|", " "):gsub("%f[%w]%d+%.", " "):gsub("%f[%w][%d/]+%-[%d/]+%s*$", "")
  local cells = {}
  rest = rest:gsub("pass", " "):gsub("pa", " "):gsub("(%l)(%d%d?)", function(letter, row)
    cells[#cells + 1] = { tonumber(row), letter:byte() - ("a"):byte() + 1 }
    return " "
  end)
  local stray = rest:match("[^%s,;*-]+")
  if stray and cells[1] then
    run.refuse(string.format("`%s` is not a move, such as f5", stray))
  elseif not cells[1] then
    run.refuse("A transcript is a letter and a number for each move, such as f5d6c3")
  end
  return cells
end

-- Plays a transcript from the start. Transcripts leave passes out, so they are made here.
---@param text any
function game.paste(text)
  local cells = read(tostring(text))
  game.start()
  for number, cell in ipairs(cells) do
    if run.status() == "playing" and not game.can_place(state.turn) then
      game.pass()
    end
    local is_empty = run.status() == "playing" and state.board:get(cell[1], cell[2]) == 0
    if not (is_empty and game.traps(cell[1], cell[2], state.turn)) then
      run.refuse(string.format("Move %d of the transcript can't be played", number))
    end
    game.place(cell[1], cell[2])
  end
  effect.stop("flip")
  run.unranked("moves were pasted")
end

-- The run's moves, or nil if there are none. A resumed save may lack `state.moves`.
---@return string?
function game.transcript()
  local moves = state.moves --[[@as string?]]
  return moves ~= "" and moves or nil
end

-- What the board's values mean. A disc's value is its player's number.

local discs = { BLOCKED = -1, EMPTY = 0, BLACK = 1, WHITE = 2 }

discs.FELT = { { light = "#2f9463", dark = "#287c54" }, { light = "#2b8b5c", dark = "#25744e" } }

discs.cells = {
  [discs.BLOCKED] = { char = "#", name = "Blocked", text = "" },
  [discs.EMPTY] = { char = ".", name = "Empty", under = discs.FELT },
  [discs.BLACK] = { char = "x", name = "Black", under = discs.FELT, fill = "#22252c", shape = "circle" },
  [discs.WHITE] = { char = "o", name = "White", under = discs.FELT, fill = "#f8f6ef", shape = "circle" },
}

-- The eight ways that a line can run, as rows down and columns across.
discs.WAYS = { { -1, -1 }, { -1, 0 }, { -1, 1 }, { 0, -1 }, { 0, 1 }, { 1, -1 }, { 1, 0 }, { 1, 1 } }

-- A disc takes a while to turn over, and starts a little after the one before it in its line.
discs.FLIP_SECONDS, discs.RIPPLE_SECONDS = 0.32, 0.09

return discs

-- The board's values. As the native routines expect, 0 is empty, walls are negative, and each kind
-- of tile is a positive number.

local tiles = { EMPTY = 0, WALL = -1, SLOT = -2 }

local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

-- Those that differ most in outline come first, since small boards use only the first few.
local ANIMALS = "🐼🐸🦊🐙🐝🐳🦀🐧🦋🐢🐷🦉🐞🦒🐠🐰🦩🐌🦁🐘🦚🐥🦓🦔🐍"
  .. "🐵🐮🐨🐯🐶🐱🐔🦄🐫🦜🦆🦇🐊🦈🦑🦐🐡🦘🦥🦦🦨🦢🐑🐐🐎🦌🦏🦛🐿🐜🦂🐛🦕🦃🐬🐺🐭"

local TINTS = { "#fffaf0", "#fdeef2", "#eaf5ff", "#f0f9e6", "#f3effd", "#fff3d9", "#e6f8f5" }

tiles.cells = {
  [tiles.EMPTY] = { char = ".", name = "Empty" },
  [tiles.WALL] = { char = "#", name = "Wall", fill = "slate", shape = "tile" },
  [tiles.SLOT] = { char = "?", name = "Random tile", fill = TINTS[1], shape = "tile", text = "?", ink = "#666e7e" },
}

local kind = 0
for animal in ANIMALS:gmatch(utf8.charpattern) do
  kind = kind + 1
  local fill = TINTS[(kind - 1) % #TINTS + 1]
  tiles.cells[kind] = { char = LETTERS:sub(kind, kind), emoji = animal, fill = fill, shape = "tile" }
end
tiles.KINDS = kind

return tiles

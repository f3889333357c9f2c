-- A plain breadth-first search of Sokoban, with the board as a string.

local WALL, FLOOR, GOAL, BOX, BOX_ON_GOAL = ("# .$*"):byte(1, 5)
local WITH_BOX = { [FLOOR] = "$", [GOAL] = "*" }
local WITHOUT_BOX = { [BOX] = " ", [BOX_ON_GOAL] = "." }

---@param board string
---@param at integer
---@param cell string
---@return string
local function put(board, at, cell)
  return board:sub(1, at - 1) .. cell .. board:sub(at + 1)
end

---@param map string the rows one after another, each `width` long
---@param width integer
---@return integer? moves
---@return integer? positions
return function(map, width)
  local start = map:find("[@+]") or 1
  local first = put(map, start, map:sub(start, start) == "+" and "." or " ")
  local boards, players, depths, seen = { first }, { start }, { 0 }, { [first .. start] = true }
  local steps, count = { -width, width, -1, 1 }, 1
  for head, board in ipairs(boards) do
    for way = 1, 4 do
      local to = players[head] + steps[way]
      local ahead, after = board:byte(to), board
      local is_free = ahead ~= WALL
      if WITHOUT_BOX[ahead] then
        local pushed = WITH_BOX[board:byte(to + steps[way])]
        is_free = pushed ~= nil
        if pushed then
          after = put(put(board, to, WITHOUT_BOX[ahead]), to + steps[way], pushed)
          if not after:find("$", 1, true) then
            return depths[head] + 1, count + 1
          end
        end
      end
      local key = is_free and after .. to
      if key and not seen[key] then
        count = count + 1
        seen[key], boards[count], players[count], depths[count] = true, after, to, depths[head] + 1
      end
    end
  end
  return nil, nil
end

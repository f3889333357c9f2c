-- What the bundled logic puzzles share: their options, how a run starts, game IDs, and writing a value.
--
-- A game calls `pencil.declare`, and then writes these rules:
--   game.lay_out()    returns the board from which the host deals a new puzzle
--   game.read_id(id)  returns the board of a game ID
--   game.write_id()   returns the ID of the puzzle
--   game.prepare()    adds what else `state` needs, once it has a board

local show = require("show")

local pencil = {}

pencil.LINES = { light = "#c9c5ba", dark = "#3d4659" }
pencil.WALL = { light = "#39404f", dark = "#07090d" }

---@param size Option
---@param zh table<string, string> the game's own Chinese
function pencil.declare(size, zh)
  size.order, size.help = 1, "Cells along each side"
  game.options = {
    size = size,
    id = { default = "", order = 2, label = "Game ID", help = "A puzzle from Simon Tatham's collection" },
    map = { help = "A puzzle of your own" },
  }
  game.actions = { paste = { args = { "text" }, people_only = true, help = "Play a puzzle from the clipboard" } }
  game.clipboard = {
    paste = "paste",
    copy = function()
      return game.write_id()
    end,
  }
  game.score = { best = "lowest", format = "time", needs_win = true }
  game.undo, game.hide_paused, game.music = "ranked", true, "calm"
  game.translations = { zh = require("pencil_zh") }
  for english, chinese in pairs(zh) do
    game.translations.zh[english] = chinese
  end

  function game.start()
    if level.map then
      state.board = Grid.from_map(level.map)
    elseif level.id ~= "" then
      state.board = game.read_id(level.id)
    else
      state.board = game.lay_out()
      run.deal()
    end
    state.score = 0
    game.prepare()
  end

  ---@param text any
  function game.paste(text)
    for name in pairs(state) do
      state[name] = nil
    end
    state.board, state.score = game.read_id(tostring(text)), 0
    run.unranked("the puzzle was pasted")
    game.prepare()
  end

  function game.prepare() end
end

-- Notes the time, and refuses what is no entry of this game. Call it in each action that writes.
---@param value any
function pencil.note(value)
  local is_known = value == 0 or game.logic.values == nil or (game.logic.drafts or {})[value] ~= nil
  for _, known in ipairs(game.logic.values or {}) do
    is_known = is_known or value == known
  end
  if not is_known then
    run.refuse("That can't be written here")
  end
  state.score = run.time()
  sound.play(value == 0 and "slide" or "click")
end

-- For a game in which a cell is one of two things. A click goes round them, and the right button sweeps the second.
---@param first integer
---@param second integer
---@param help { cycle: string, sweep: string, label: string }
function pencil.two_marks(first, second, help)
  game.actions.put = { cell = true, args = { "value" }, help = "Write a value; 0 erases" }
  game.actions.cycle = { cell = true, on = { "click", "space" }, order = 1, help = help.cycle }
  game.actions.mark = { cell = true, on = { "right_sweep", "x" }, order = 2, label = help.label, help = help.sweep }

  ---@return Grid
  local function layer()
    return state[game.logic.layer or "board"]
  end

  ---@param row integer
  ---@param col integer
  ---@param value integer
  function game.put(row, col, value)
    pencil.note(value)
    layer():set(row, col, math.floor(value))
  end

  ---@param row integer
  ---@param col integer
  function game.cycle(row, col)
    game.put(row, col, ({ [0] = first, [first] = second })[layer():get(row, col)] or 0)
  end

  -- Where the sweep begins on that mark, it rubs those out. Elsewhere it fills empty cells.
  ---@param row integer
  ---@param col integer
  ---@param is_first boolean
  function game.mark(row, col, is_first)
    local old = layer():get(row, col)
    if is_first then
      state.is_rubbing = old == second or nil
    elseif old ~= (state.is_rubbing and second or 0) or state.givens:get(row, col) ~= 0 then
      return
    end
    game.put(row, col, state.is_rubbing and 0 or second)
  end
end

-- Lines around the cells from (top, left) to (bottom, right), at every `rows`th row and `cols`th column.
---@param area integer[] top, left, bottom and right
---@param rows integer
---@param cols integer
---@param colour Colour
---@param width number
function pencil.draw_lines(area, rows, cols, colour, width)
  local top, left, bottom, right = area[1] - 0.5, area[2] - 0.5, area[3] + 0.5, area[4] + 0.5
  for row = top, bottom, rows do
    draw.line({ { row, left }, { row, right } }, colour, { width = width })
  end
  for col = left, right, cols do
    draw.line({ { top, col }, { bottom, col } }, colour, { width = width })
  end
end

-- The digits that are given in one colour, and the player's in another. Those like the selected one are lit.
function pencil.draw_digits()
  local selected_row, selected_col = draw.selected()
  local selected = selected_row and state.board:get(selected_row, selected_col --[[@as integer]])
  for digit = 1, state.highest do
    for _, cell in ipairs(state.board:find(digit)) do
      local is_given = state.givens:get(cell[1], cell[2]) ~= 0
      if is_given or digit == selected then
        draw.rect(cell[1], cell[2], digit == selected and "accent" or "slate", { alpha = 0.22 })
      end
      draw.text(cell[1], cell[2], game.cells[digit].char, is_given and "ink" or "accent", { size = 0.62 })
    end
  end
end

function pencil.draw_time()
  draw.status("Time", show.clock(run.time()), { emoji = "⏱️" })
end

-- For a `preview.lua`: plays a puzzle by itself.
---@param id string
---@param moves string the commands that solve it, with commas between
function pencil.preview(id, moves)
  level.id = id
  require("autoplay").every(0.45)
  function game.play_itself()
    local start = state.next_move or 1
    local move, name, row, col, side, value = moves:match("((%a+) (%d+) (%d+) (%a*) ?(%d+),? ?)", start)
    local words = { tonumber(row), tonumber(col), side ~= "" and side or tonumber(value), tonumber(value) }
    state.next_move = start + #move
    game[name](table.unpack(words))
  end
end

return pencil

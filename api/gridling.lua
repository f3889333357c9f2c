---@meta
-- Gridling's Lua API. lua-language-server reads this file to complete and check scripts.

-- # Globals

---The game's declarations, and its rules as named functions. It is read-only once loading ends.
---@class Game
---@field title? Text The game's name.
---@field about? Text One line on how the game is played.
---@field options? table<string, Option> The settings that a level may choose. Rules read their values from `level`.
---@field cells? Cells For each value on the board, its layer, its character in maps and the console, and how it is drawn.
---@field actions? table<string, Action> What a player can do. Each action calls the function of the same name on `game`.
---@field score? Scoring How scores are ranked and shown.
---@field clock? "start"|"first_action"|"realtime" When the clock starts: with the run (`"start"`, the default), or at the `"first_action"`. A `"realtime"` run waits for a key, counts down after a pause, and pauses on undo.
---@field hide_paused? boolean Hides the board during a pause.
---@field formats? table<string, fun(text: string): table[]> Readers for pack files, by file extension. A reader gets the file's text (for a PNG, a line for each row, with a word such as `ff0000ff` for each pixel), and returns an option table for each level. It may also return a table with the pack's `title`, `author`, `about`, `locked` and `ending`.
---@field music? string Background music: `"calm"`, `"lively"`, or a sound file among the assets.
---@field translations? table<string, table<string, string>> For each language, a table from English text to its translation. `{}` in a text matches a part that varies, and that part is translated too.
---@field layout? "hex"|{ option: string }|function `"hex"` makes the cells hexagons, with even rows half a cell to the right. `{ option = NAME }` does so in the levels where that option is `"hex"`.
---@field undo? "never"|"unranked"|"ranked"|function Whether a player may undo, and whether a run with an undo is still ranked. The default is `"unranked"`.
---@field profile? table<string, any>|function The fields that are remembered between runs, with their initial values. They must be plain data.
---@field classes? table<string, table>|function The metatables that a table in `state` may have, by name. A field in `state` may also hold one of these tables itself.
---@field search? Search|function What the host needs to know to solve or play the game well; see [search](search.md).
---@field levels? string[]|function The levels to list first, in order. The others follow by name. If this omits `classic` and there is no such file, the game has no `classic` level.
---@field clipboard? Clipboard|function What Ctrl+C copies, and which action Ctrl+V calls.
---@field restart? Restart|function How a restart carries something over from the previous run.
---@field kind? Text|function Its group in the picker. By default that is "Logic puzzles", "Board games", "Action" or "Puzzles", by what it declares.
---@field logic? Logic|function Makes the game a [logic puzzle](logic.md). `game.rules(puzzle)` then states its rules.
---@field start fun() Sets up `state` for a new run. Every game must have one.
---@field draw? fun() Draws a frame, and must change nothing. By default it is `draw.grid()`.
---@field text? fun(): string[] Returns the rows that the console shows. By default they show every layer, as a map does.
---@field [string] any A rule, or any other data.
game = {}

---Everything that a run remembers: booleans, numbers, strings, grids, and tables of them with integer or string
---keys. Each command gets a fresh copy, so do not keep any part of it in a variable between commands.
---@class State
---@field [any] any `state.board` is the grid that clicks address, and `state.score` is the score.
state = {}

---What is remembered between runs, if `game.profile` declares it. It may hold the same kinds of value as `state`.
---@class Profile
---@field [any] any A field that the stored profile lacks gets its declared value. So to clear a field, set it to false, not nil.
profile = {}

---The options' values. The level overrides the defaults, mods override the level, and `--set` overrides them all. It
---is read-only once loading ends.
---@class Level
---@field [string] any An option's value, or the level's `title`. A `map` also sets `rows` and `cols`.
level = {}

-- # Grid

---A rectangle of 32-bit integers. Cells are `(row, col)`, counted from 1. Copies share memory for the parts that
---have not changed.
---@class Grid
---@field rows integer The number of rows.
---@field cols integer The number of columns.
Grid = {}

---A new grid with `fill` in every cell; 0 by default.
---@param rows integer
---@param cols integer
---@param fill? integer
---@return Grid
function Grid.new(rows, cols, fill) end

---A new grid with a cell for each character of `map`. `legend` gives each character's value. Without it, the
---characters are those of `game.cells`, and a game with layers gets only the layer `board`.
---@param map string
---@param legend? table<string, integer>
---@return Grid
function Grid.from_map(map, legend) end

---A new grid for each [layer](boards.md#layers) of `map`, by the layer's name. The host does this for `level.map`.
---@param map string
---@return table<string, Grid>
function Grid.layers(map) end

---The cell's value, or nil outside the grid.
---@param row integer
---@param col integer
---@return any
function Grid:get(row, col) end

---Writes a cell. A cell outside the grid is an error.
---@param row integer
---@param col integer
---@param value integer
function Grid:set(row, col, value) end

---Moves the value in one cell to another, and leaves 0 behind. On a layer of the run, `draw.grid` shows it gliding
---there. It is an error if the first cell holds 0, or the second is another cell and does not.
---@param row integer
---@param col integer
---@param to_row integer
---@param to_col integer
function Grid:move(row, col, to_row, to_col) end

---How many cells hold `value`.
---@param value integer
---@return integer
function Grid:count(value) end

---The cells that hold `value`, in reading order.
---@param value integer
---@return Cell[]
function Grid:find(value) end

---A copy. It costs nothing until one of the two grids is changed.
---@return Grid
function Grid:copy() end

---Turns every `old` into `new`.
---@param old integer
---@param new integer
function Grid:replace(old, new) end

---Writes `value` to each cell where `mask` holds `wanted`. `mask` is a grid of the same size.
---@param mask Grid
---@param wanted integer
---@param value integer
function Grid:stamp(mask, wanted, value) end

---A string for each row, in the characters of `game.cells`.
---@return string[]
function Grid:text() end

---Iterates over a cell's neighbours: `for r, c in board:neighbours(row, col, 8)`. The shape is 4 by default. With
---`wrap`, opposite edges meet.
---@param row integer
---@param col integer
---@param shape? Shape
---@param wrap? boolean
---@return fun(): integer, integer
function Grid:neighbours(row, col, shape, wrap) end

-- # Edges: an edge is named by a cell and one of its sides

---A new grid of the edges of a board of this size, with `fill` on each; 0 by default. Use the methods below in place
---of `get`, `set` and `find`. `count`, `replace` and `copy` work as on any grid, for any value but -1.
---@param rows integer
---@param cols integer
---@param fill? integer
---@return Grid
function Grid.edges(rows, cols, fill) end

---The value on an edge. A cell outside the board is an error.
---@param row integer
---@param col integer
---@param side Side
---@return integer
function Grid:edge(row, col, side) end

---Writes an edge. A cell outside the board is an error.
---@param row integer
---@param col integer
---@param side Side
---@param value integer
function Grid:set_edge(row, col, side, value) end

---The edges that hold `value`, each as `{ row, col, side }`.
---@param value integer
---@return any[][]
function Grid:find_edges(value) end

---Iterates over the cells on each side of an edge: `for r, c in edges:beside(row, col, side)`. On the rim there is
---only one.
---@param row integer
---@param col integer
---@param side Side
---@return fun(): integer, integer
function Grid:beside(row, col, side) end

---How many of a cell's four edges hold `value`. With no `value`, it counts all that are not 0.
---@param row integer
---@param col integer
---@param value? integer
---@return integer
function Grid:around(row, col, value) end

---The same for the edges that meet at a corner. The corner `(row, col)` is at the top left of the cell `(row, col)`.
---@param row integer
---@param col integer
---@param value? integer
---@return integer
function Grid:meeting(row, col, value) end

-- # Tiles: 0 is empty, a positive value is a kind of tile, and a negative one is a wall

---Finds a path over empty cells between two cells, and returns its ends and corners, or nil. It picks the path with
---the fewest turns, and then the shortest. The two end cells may hold anything.
---@param from_row integer
---@param from_col integer
---@param to_row integer
---@param to_col integer
---@param options? LinkOptions
---@return Cell[]?
function Grid:link(from_row, from_col, to_row, to_col, options) end

---Every pair of equal tiles that `Grid:link` can join, in reading order.
---@param options? LinkOptions
---@return Pair[]
function Grid:links(options) end

---The first pair that `Grid:links` would return, or nil.
---@param options? LinkOptions
---@return Pair?
function Grid:any_link(options) end

---Deals tiles at random so that the board can be cleared. Returns the pairs to match, in order, and whether they
---clear the board. Walls can make clearing impossible.
---@param options? DealOptions
---@return Pair[] moves
---@return boolean clears
function Grid:deal(options) end

---Slides every tile as far as it can go in `direction`, and returns the moves.
---@param direction Gravity|string
---@return Slide[]
function Grid:collapse(direction) end

-- # Mines: a negative value is a covered cell, and any other is its number

---A new grid that holds, for each cell, how many of its neighbours hold `value`.
---@param value integer
---@param options? Neighbourhood
---@return Grid
function Grid:counts(value, options) end

---Uncovers a cell by copying its value from `numbers`. A zero uncovers its whole region. Returns how many cells were
---uncovered.
---@param numbers Grid
---@param row integer
---@param col integer
---@param options? Neighbourhood
---@return integer
function Grid:reveal(numbers, row, col, options) end

---Finds the cells that are provably safe or mined, given the visible numbers and the total number of `mines`. It is
---never wrong, and finds every such cell unless that takes more than 20 million steps. It is an error if no layout
---of mines fits the numbers.
---@param mines integer
---@param options? Neighbourhood
---@return Deduction
function Grid:deduce(mines, options) end

---The cell to dig for the best chance of clearing the board. This is often not the safest cell. The choice is exact
---when few layouts of mines remain possible. Otherwise it looks one dig ahead, in at most 60 million steps.
---@param mines integer
---@param options? Neighbourhood
---@return Cell?
function Grid:best_dig(mines, options) end

---Explains why a cell is safe or mined. Returns the numbered cells that prove it, none of them redundant, and
---whether the proof also needs the total of `mines`. Returns nil if there is no proof.
---@param row integer
---@param col integer
---@param mines integer
---@param options? Neighbourhood
---@return Cell[]? numbers
---@return boolean? needs_total
function Grid:prove(row, col, mines, options) end

---Lays mines so that a first dig at `(row, col)` opens a region, and the rest needs no guess. Returns a new grid of
---this size with 1 on each mine, or nil if no layout is found in 90 million steps.
---@param mines integer
---@param row integer
---@param col integer
---@param options? Neighbourhood
---@return Grid?
function Grid:no_guess(mines, row, col, options) end

-- # Paths and regions

---A shortest path, including both ends, or nil. The two end cells may hold anything.
---@param from_row integer
---@param from_col integer
---@param to_row integer
---@param to_col integer
---@param options? WalkOptions
---@return Cell[]?
function Grid:path(from_row, from_col, to_row, to_col, options) end

---Flood-fills from a cell. Returns a new grid with 1 on each cell reached, including the first, and how many those
---are. By default it spreads over cells with the same value as the first.
---@param row integer
---@param col integer
---@param options? WalkOptions
---@return Grid inside
---@return integer size
function Grid:region(row, col, options) end

---How many separate regions the cells chosen by `options` form.
---@param options? WalkOptions
---@return integer
function Grid:regions(options) end

---A new grid with the fewest steps from `(row, col)` to each cell, or -1 where there is no path. Pass a list of
---cells instead of `row, col` to measure from the nearest of them. The starting cells may hold anything.
---@param row integer
---@param col integer
---@param options? DistanceOptions
---@return Grid
---@overload fun(self: Grid, starts: Cell[], options?: DistanceOptions): Grid
function Grid:distances(row, col, options) end

---The field of view from `(row, col)`. Returns a new grid with 1 on each visible cell, and how many those are. Walls
---that block the view are themselves visible. Sight is symmetric: if one open cell sees another, that one sees it
---too.
---@param row integer
---@param col integer
---@param options? SightOptions
---@return Grid seen
---@return integer count
function Grid:sight(row, col, options) end

---Fits runs of filled cells to one row or column, as in a nonogram. A cell above 0 is filled, one below 0 is empty, and
---0 is undecided. Returns what all the ways of fitting them share, or nil if there is none. The grid may have 126 cells
---a side.
---@param axis "row"|"col"
---@param number integer
---@param runs integer[]
---@return RunsFit?
function Grid:fit_runs(axis, number, runs) end

---Completes a copy of the grid, with 1 and -1, so that each row and column has its runs. It works a line at a time,
---and then by trial unless `guess` is false. With `"several"` solutions, the copy has 0 where two of them differ. With
---`"unknown"`, it ran out of steps, and has what is certain so far.
---@param rows integer[][]
---@param cols integer[][]
---@param options? { guess: boolean }
---@return Grid solved
---@return "one"|"several"|"none"|"unknown" solutions
function Grid:solve_runs(rows, cols, options) end

---Every straight run of `length` or more equal values. A longer run is returned once, whole. Runs are in the reading
---order of their first cells.
---@param length integer
---@param options? LineOptions
---@return Line[]
function Grid:lines(length, options) end

-- # puzzle

---What `game.rules` gets; see [logic puzzles](logic.md). A place is *open* if the player decides it. The lists that
---these methods return hold only open places, and a rule passes over any other.
---@class Puzzle
local puzzle = {}

---The values in play.
---@return integer[]
function puzzle:values() end

---Every place.
---@return Place[]
function puzzle:places() end

---The open ones among `places`.
---@param places Place[]
---@return Place[]
function puzzle:open(places) end

---The cells of a row.
---@param row integer
---@return Cell[]
function puzzle:row(row) end

---The cells of a column.
---@param col integer
---@return Cell[]
function puzzle:column(col) end

---The cells of a rectangle, from its top left cell.
---@param row integer
---@param col integer
---@param rows integer
---@param cols integer
---@return Cell[]
function puzzle:block(row, col, rows, cols) end

---A cell's neighbours: 4 (the default), 8, or those at a list of offsets.
---@param row integer
---@param col integer
---@param shape? integer|Cell[]
---@return Cell[]
function puzzle:around(row, col, shape) end

---The cells beyond this one, in steps of `rows` and `cols`, up to the first that is not open.
---@param row integer
---@param col integer
---@param rows integer
---@param cols integer
---@return Cell[]
function puzzle:ray(row, col, rows, cols) end

---A cell, and its four straight rays.
---@param row integer
---@param col integer
---@return Cell[]
function puzzle:sight(row, col) end

---Each unbroken run of two or more open cells, across and then down.
---@return Cell[][]
function puzzle:stretches() end

---The four edges of a cell.
---@param row integer
---@param col integer
---@return Place[]
function puzzle:sides(row, col) end

---The edges that meet at a corner.
---@param row integer
---@param col integer
---@return Place[]
function puzzle:meeting(row, col) end

---The number that a cell shows, as an amount. A rule whose clue is blank does not apply. In a new puzzle, the host
---fills the clues in. `{}` in the rule's sentence stands for the number.
---@param row integer
---@param col integer
---@param style? ClueStyle
---@return Amount
function puzzle:clue(row, col, style) end

---No two of the places hold the same value.
---@param places Place[]
---@param sentence Text
---@param options? RuleOptions
function puzzle:different(places, sentence, options) end

---So many of the places hold `value`, or one of a list of values.
---@param places Place[]
---@param value integer|integer[]
---@param amount Amount
---@param sentence Text
---@param options? RuleOptions
function puzzle:count(places, value, amount, sentence, options) end

---The values add up to `amount`. With the option `different`, they also differ.
---@param places Place[]
---@param amount Amount
---@param sentence Text
---@param options? RuleOptions
function puzzle:sum(places, amount, sentence, options) end

---Seen from the first place, so many values are higher than all before them.
---@param places Place[]
---@param amount Amount
---@param sentence Text
---@param options? RuleOptions
function puzzle:visible(places, amount, sentence, options) end

---The values, in order, follow a pattern.
---@param places Place[]
---@param pattern Pattern
---@param sentence Text
---@param options? RuleOptions
function puzzle:sequence(places, pattern, sentence, options) end

---Two lines of one length differ somewhere.
---@param one Place[]
---@param other Place[]
---@param sentence Text
---@param options? RuleOptions
function puzzle:unlike(one, other, sentence, options) end

---The cells that hold `value` form one region.
---@param cells Cell[]
---@param value integer|integer[]
---@param sentence Text
---@param options? RuleOptions
function puzzle:connected(cells, value, sentence, options) end

---Each link is `{ place, from, to }`, and joins two cells if its place holds `value`. All those cells are joined.
---@param links Place[][]
---@param value integer|integer[]
---@param sentence Text
function puzzle:joined(links, value, sentence) end

---The edges that hold `value` form one closed loop. `corner` is the sentence for a branch or a loose end.
---@param edges Place[]
---@param value integer|integer[]
---@param sentence Text
---@param options? { corner: Text }
function puzzle:loop(edges, value, sentence, options) end

---Each group has a place of its own that holds `value`, and no such place is left over.
---@param groups Place[][]
---@param value integer|integer[]
---@param sentence Text
function puzzle:match(groups, value, sentence) end

---`test` gets a value for each place, and says whether they may stand together. It is tried on every combination.
---@param places Place[]
---@param test fun(...: integer): boolean
---@param sentence Text
---@param options? RuleOptions
function puzzle:test(places, test, sentence, options) end

-- # assets

---Data files in the game's `assets/` folder. They can be read while a script loads. Saving one reloads the game.
assets = {}

---The whole text of a file, with `\n` ending each line.
---@param name string
---@return string
function assets.text(name) end

---The non-blank lines of a file, with the spaces at their ends removed. The second result holds their line numbers.
---@param name string
---@return string[] lines
---@return integer[] numbers
function assets.lines(name) end

---Reads XML from any text, and returns its top element. For damaged XML it returns nil, the cause and its line.
---@param text string
---@return XmlElement? top
---@return string? cause
---@return integer? line
function assets.xml(text) end

-- # random

---The run's random generator, which `math.random` uses too. Only rules may use it.
random = {}

---A whole number from `low` to `high`, inclusive.
---@param low integer
---@param high integer
---@return integer
function random.int(low, high) end

---A number from 0 up to, but not including, 1.
---@return number
function random.float() end

---True with the given chance, from 0 to 1.
---@param chance number
---@return boolean
function random.chance(chance) end

---A random item of a list, or nil if it is empty.
---@generic T
---@param list T[]
---@return T
function random.pick(list) end

---Shuffles a list in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function random.shuffle(list) end

---The row and column of a random cell that holds `value`, or nil if there is none.
---@param grid Grid
---@param value integer
---@return integer? row
---@return integer? col
function random.cell(grid, value) end

---Writes `value` to `count` random cells, chosen among those that hold `over` (0 by default). Returns how many it
---wrote, which is fewer if there is not enough room.
---@param grid Grid
---@param count integer
---@param value integer
---@param over? integer
---@return integer
function random.scatter(grid, count, value, over) end

-- # timer

---Timers call a rule by its name, so after a reload they call the new code. A timer is identified by its rule and
---arguments: setting the same one again replaces it. Times are rounded to milliseconds.
timer = {}

---Calls `game[rule](...)` repeatedly, every `seconds`.
---@param seconds number
---@param rule string
---@param ... any
function timer.every(seconds, rule, ...) end

---Calls `game[rule](...)` once, after `seconds`.
---@param seconds number
---@param rule string
---@param ... any
function timer.after(seconds, rule, ...) end

---Stops a timer, if it is set.
---@param rule string
---@param ... any
function timer.cancel(rule, ...) end

---The seconds until a timer fires, or nil if it is not set. `game.draw` may call this.
---@param rule string
---@param ... any
---@return number?
function timer.left(rule, ...) end

---How much of a timer's period has passed, from 0 to 1, or nil if it is not set. `game.draw` may call this.
---@param rule string
---@param ... any
---@return number?
function timer.progress(rule, ...) end

-- # run

---Ends the run, refuses a command, and gives the run's time and status.
run = {}

---Ends the run in a win. The calling rule keeps running. If a run is ended twice, the first ending counts.
---@param reason? string
function run.win(reason) end

---Ends the run in a loss. The calling rule keeps running.
---@param reason? string
function run.lose(reason) end

---Ends a game of turns with a win for `player`. The status is `won` if a person has that seat, and otherwise `lost`.
---The calling rule keeps running.
---@param player integer
---@param reason? string
function run.winner(player, reason) end

---Ends the run with the status `tie`. The calling rule keeps running.
---@param reason? string
function run.tie(reason) end

---Stops the command and rolls it back. `pcall` can't catch it. In `game.start`, it rejects the level as invalid.
---@param message string
---@return any
function run.refuse(message) end

---Makes the current action part of the previous undo step, as `undo = "join"` does. Use it for a move that turns out
---to do nothing.
function run.join() end

---In `game.start` of a [logic puzzle](logic.md#new-puzzles), asks the host to make a new puzzle of the board.
function run.deal() end

---Rubs out the player's pencil mark for `value` in a cell. With no `value`, it rubs out all of the cell's.
---@param row integer
---@param col integer
---@param value? integer
function run.unmark(row, col, value) end

---Keeps the run off the score table, and tells the player why.
---@param reason string
function run.unranked(reason) end

---The run's clock, in seconds.
---@return number
function run.time() end

---The run's status. Only `game.draw` and `game.text` ever get `"paused"`.
---@return "playing"|"paused"|"won"|"lost"|"tie"
function run.status() end

---In a game with [hidden information](search.md#hidden-information), the player who is looking at the screen. Show only
---what that player may know. It is for `game.draw` and `game.text`.
---@return integer player
function run.viewer() end

-- # draw

---Drawing functions, for use only in `game.draw`. Positions and lengths are in cells, and whole-number positions are
---the cells' centres. Later calls paint over earlier ones. These options are shared: `size` is a length in cells,
---`alpha` is the opacity from 0 to 1, and `outline` draws an outline of that thickness instead of a fill. Every call
---that paints also takes `action = { "name", ... }`: a click, a tap or Enter on what it paints sends that command.
draw = {}

---Draws a whole grid in the styles of `game.cells`. By default it draws `state.board` and every layer above it. Only
---the visible cells take time to draw.
---@param grid? Grid
---@param options? GridOptions
function draw.grid(grid, options) end

---Draws one value in its style from `game.cells`, at any position.
---@param row number
---@param col number
---@param value integer
---@param options? CellOptions
function draw.cell(row, col, value, options) end

---Draws a rectangle centred on a point. By default it is the size of a cell.
---@param row number
---@param col number
---@param colour Colour
---@param options? RectOptions
function draw.rect(row, col, colour, options) end

---Draws the shape of a cell: a rounded square, or a hexagon in a hex layout.
---@param row number
---@param col number
---@param colour Colour
---@param options? { size?: number, outline?: number, alpha?: number, action?: Command }
function draw.tile(row, col, colour, options) end

---Draws a circle, one cell across by default.
---@param row number
---@param col number
---@param colour Colour
---@param options? { size?: number, outline?: number, alpha?: number, action?: Command }
function draw.circle(row, col, colour, options) end

---Draws a line through points, with round ends and corners. `width` is its thickness.
---@param points Point[]|Cell[]
---@param colour Colour
---@param options? { width?: number, alpha?: number, action?: Command }
function draw.line(points, colour, options) end

---Draws a polygon. A filled one must be convex. With `outline`, it may have any shape.
---@param points Point[]|Cell[]
---@param colour Colour
---@param options? { outline?: number, alpha?: number, action?: Command }
function draw.polygon(points, colour, options) end

---Draws one line of text, translated if the game has a translation for it. `align` says which part of the text is at
---the point.
---@param row number
---@param col number
---@param text Text|number
---@param colour? Colour
---@param options? { size?: number, align?: "left"|"centre"|"right", alpha?: number, action?: Command }
function draw.text(row, col, text, colour, options) end

---Draws one emoji.
---@param row number
---@param col number
---@param emoji string
---@param options? PictureOptions
function draw.emoji(row, col, emoji, options) end

---Draws a PNG or JPEG from the game's `assets/` folder.
---@param row number
---@param col number
---@param name string
---@param options? ImageOptions
function draw.image(row, col, name, options) end

---Adds a labelled value to the status bar. `emoji` is its icon, and `bar` adds a progress bar, from 0 to 1. If the
---game never calls this, the status bar shows the score and the time.
---@param label Text
---@param value string|number
---@param options? { emoji?: string, bar?: number, colour?: Colour }
function draw.status(label, value, options) end

---Adds a labelled value to the game-over panel. With `keep = true`, the value is stored with the score and shown in
---the score table. `keep = "lowest"` or `"highest"` also tracks the level's record for it.
---@param label Text
---@param value string|number
---@param options? { keep?: true|"lowest"|"highest" }
function draw.summary(label, value, options) end

---The best score in this run's score table, or nil. It is available only in the window.
---@return number?
function draw.best() end

---Shows a line of text under the board; nil shows none.
---@param text? Text
function draw.note(text) end

---Sets the range of cells that is fitted to the window, by default the whole board. Nothing outside it is shown.
---Returns the view's current edges, ignoring the player's zoom. With a moving camera, draw relative to those edges
---to keep something fixed on screen.
---@param top number
---@param left number
---@param bottom number
---@param right number
---@param options? ViewOptions
---@return number top
---@return number left
---@return number bottom
---@return number right
function draw.view(top, left, bottom, right, options) end

---The width of the room for the board, over its height. Below 1, the screen is upright, and parts fit better stacked.
---@return number
function draw.aspect() end

---While the player has zoomed in, returns the edges of what is in sight, so that labels can be kept there. Otherwise it
---returns nothing.
---@return number? top
---@return number? left
---@return number? bottom
---@return number? right
function draw.seen() end

---Names the place that matters now, such as a hint's cell. When the place changes, a zoomed board pans to show it.
---@param row number
---@param col number
function draw.focus(row, col) end

---Returns the drag in progress, or nil. The second result is the previous drag as it was when released, so that an
---animation can start from there.
---@return Drag? drag
---@return Drag? dropped
function draw.drag() end

---Returns the cell that is selected for [writing](boards.md#writing-in-a-cell), or nil.
---@return integer? row
---@return integer? col
function draw.selected() end

---Returns the row and column under the mouse or keyboard cursor, or nil if there is no board cell there. It also
---returns the mouse buttons that are held, and the `action` of whatever is drawn there.
---@return integer? row
---@return integer? col
---@return { left: boolean, right: boolean, middle: boolean } held
---@return Command? action
function draw.pointer() end

---Iterates over the running effects with that name, oldest first: `for progress, data in draw.effects("pop")`.
---@param name string
---@return fun(): number, any
function draw.effects(name) end

-- # effect and sound

---Animations. They run in real time, start only if the command succeeds, and are not part of `state`.
effect = {}

---Starts an effect that lasts for `seconds`. While it runs, `draw.effects(name)` yields its progress, from 0 to 1,
---and `data`.
---@param name string
---@param seconds number
---@param data? any
function effect.play(name, seconds, data) end

---Ends the running effects with that name.
---@param name string
function effect.stop(name) end

---Sounds. Like effects, they play only if the command succeeds.
sound = {}

---Plays a built-in sound, or a WAV, Ogg Vorbis, MP3 or FLAC file from the game's `assets/` folder. `volume` is from
---0 to 1, and `pitch` from 0.25 to 4; both are 1 by default. `delay` is the seconds to wait first.
---@param name SoundName|string
---@param options? { volume?: number, pitch?: number, delay?: number }
function sound.play(name, options) end

-- # Types

---A side of a cell. These are the names in the `directions` library too.
---@alias Side "up"|"down"|"left"|"right"|string

---A colour for each character of a sprite.
---@alias Palette table<string, Colour>

---`{ row, col }`.
---@alias Cell integer[]

---`{ row, col }`, which may lie between cells.
---@alias Point number[]

---Two cells.
---@alias Pair Cell[]

---Which cells are neighbours: 4 (orthogonal), 8 (with diagonals), 6 (hexagons), or a list of `{ rows, cols }`
---offsets. Hexagons wrap from top to bottom only if the number of rows is even.
---@alias Shape integer|integer[][]

---An action's name and then its arguments, such as `{ "buy", "sword" }`.
---@alias Command (string|number|boolean)[]

---An English string, or a table by language such as `{ en = "Snake", zh = "贪吃蛇" }`.
---@alias Text string|table<string, string>

---`"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, `{ light = …, dark = … }`, or a name that follows the theme:
---background, board, floor, floor_alt, ink, muted, accent, slate, grey, red, orange, gold, yellow,
---lime, green, teal, cyan, blue, purple, pink, brown, white, black.
---@alias Colour string|{ light: string, dark: string }

---The direction in which tiles slide. `centre` moves each half of a row towards the middle, and `edges` away from
---it.
---@alias Gravity "none"|"up"|"down"|"left"|"right"|"centre"|"edges"

---The sounds that are built in.
---@alias SoundName "click"|"select"|"pop"|"match"|"slide"|"thud"|"coin"|"sparkle"|"error"|"boom"|"win"|"lose"

---An entry of `game.options`. If `default`, `min` and `max` are all written without a decimal point, it takes only
---whole numbers. An option named `map` is a block of text that also sets the board's size.
---@class Option
---@field default? any Its value unless something sets it. With no default, the option may be left unset.
---@field min? number The lowest value allowed.
---@field max? number The highest value allowed.
---@field choices? any[] The only values allowed.
---@field presets? any[][] `{ name, value }` pairs that the game's page offers, such as `{ "Slow", 0.16 }`.
---@field label? Text Its name in the custom-game form.
---@field help? Text A line that explains it to the player.
---@field order? number Its position in the custom-game form.
---@field personal? boolean Marks a player's preference, such as a key repeat rate. Changing it does not start a new score table.
---@field live? boolean A reload that changes it does not restart the run.
---@field of_map? boolean Marks a fact about the level's map, such as a par. It is reset to its default when the painter, `generate` or `--set` changes the map. The custom-game form leaves it out.

---`game.cells`.
---@class Cells
---@field palette? Palette The colours that all the sprites may use.
---@field [integer] CellStyle The style of a value.

---An entry of `game.cells`.
---@class CellStyle
---@field char? string Its character in the console, and by default in maps.
---@field map? string|false The characters that stand for it in a map, or false if it can't appear in one.
---@field name? Text Its name in the map painter.
---@field layer? string The field of `state` whose grid holds it; `board` by default. The layers `edges` and `corners` lie between the cells.
---@field fill? Colour The cell's colour. On an edge it is a line, and on a corner a dot.
---@field shape? "square"|"tile"|"flat"|"circle" The shape of the fill: a rounded `"square"` (the default), a raised `"tile"`, `"flat"` with no gap between cells, or a `"circle"`.
---@field under? Colour|Colour[] The colour of the floor beneath it. Two colours make a chequerboard.
---@field text? string|number Text drawn on the cell.
---@field ink? Colour The colour of the text.
---@field emoji? string An emoji drawn on the cell.
---@field image? string A picture among the assets, drawn on the cell.
---@field sheet? integer[] Makes the image a sprite sheet, with frames of `{ width, height }` pixels.
---@field sprite? string [Pixel art as text](boards.md#sprites), drawn on the cell.
---@field palette? Palette Colours for this sprite, on top of `game.cells.palette`.
---@field frame? integer|integer[] Which frame of the sheet or sprite to draw, counted from 1 in reading order. A list is shown in turn. By default a sprite shows all its frames in turn.
---@field fps? number How many of those frames it shows in a second; 3 by default.
---@field crisp? boolean Draws the picture's pixels as sharp squares, as in `ImageOptions`.
---@field flip_x? boolean Mirrors the picture from left to right.
---@field flip_y? boolean Mirrors it from top to bottom.
---@field size? number The size of the text or picture. With neither, it is the thickness of an edge or a corner.

---An entry of `game.actions`.
---@class Action
---@field cell? boolean The action takes a row and a column, which the host checks.
---@field edge? boolean The action takes an edge instead: a row, a column and a side.
---@field corner? boolean The action takes a corner instead: a row and a column.
---@field values? integer[] The action [writes](boards.md#writing-in-a-cell) one of these, or 0, in the selected cell. They are from 1 to 30. It takes a row, a column and the value.
---@field people_only? boolean The computer, hints and the solver never use the action. Their verdicts are about the game without it.
---@field args? string[] The names of its further arguments. A name that ends in `?` is optional.
---@field held? boolean The action is called with true on press and false on release.
---@field on? string|table The [inputs](#inputs) that trigger it, such as `{ "click", "space" }`. To bind arguments, write `{ ["1"] = { 1 } }`. Keys are letters, digits, punctuation, up, down, left, right, space, enter, tab, backspace, delete, insert, home, end, page_up, page_down and shift. Mouse inputs are click, right_click, middle_click, both_click, drag, sweep and right_sweep. `button` gives the action an on-screen button.
---@field reach? integer Limits a drag to a straight line of at most this many cells, however far the pointer moves. A second click beyond that range starts a new drag there. The rule must still check its cells.
---@field clamp? boolean A drag that leaves the board ends on the last cell that it was over, instead of being cancelled.
---@field from? integer|integer[] A drag can begin only on cells with these values. Elsewhere, dragging swipes or pans.
---@field undo? "join" The action is not an undo step of its own. Undo takes it back together with the action before it.
---@field after_win? boolean The action resumes a run that is won, and is refused at any other time. It gets a button on the game-over panel, unless its rule would refuse.
---@field label? Text The text on its button or on-screen key. By default it is made from the action's name.
---@field help? Text Its description on the help screen.
---@field order? number Its position on the help screen.

---The fields of `game.score`.
---@class Scoring
---@field best? "highest"|"lowest" Which scores are best; `"highest"` by default.
---@field format? "number"|"time" How a score is shown; `"number"` by default. For `"time"`, the score is in seconds.
---@field needs_win? boolean Only a win is ranked.
---@field label? Text What the score counts, such as "moves", for the game-over panel.
---@field endless? boolean|table Which levels can't be won. True means all of them. A table such as `{ goal = 0 }` means those with these option values, and a list of tables means those that match any. In a table, false matches an unset option.

---The fields of `game.clipboard`.
---@class Clipboard
---@field copy? fun(): string? Returns the text to copy, or nil if there is none yet. It gets a copy of `state`.
---@field paste? string The name of an action, which gets the pasted text as its one argument.

---The fields of `game.restart`.
---@class Restart
---@field command fun(): Move? Called on a restart, with the old run's `state`. The command that it returns is played first in the new run. Minesweeper uses it to lay the same mines.

---An action's name, a whole command such as `"drop 3"`, or a list such as `{ "drop", 3 }`.
---@alias Move string|Command

---The fields of `game.search`. Its functions get a copy of `state`, and can't end the run.
---@class Search
---@field moves? fun(): Move[] Returns the commands to try. One that is refused or changes nothing does not count as a move.
---@field ignore? string[] Top-level keys of `state` to leave out when comparing positions. No rule may depend on them.
---@field estimate? fun(): number Returns a lower bound on the moves still needed, or `math.huge` for a dead end.
---@field turn? fun(): integer Returns the player to move, counted from 1. Without it, the game has one player.
---@field value? fun(player: integer): number Returns how good the position is for a player. A tie counts as 0.
---@field redeal? fun(player: integer) Deals afresh, in `state`, all that the player can't know. It alone may use `random`.
---@field computer? integer[] The seats that the computer takes by default.
---@field players? Text[] The players' names, which also set how many there are; two by default.

---The fields of `game.logic`.
---@class Logic
---@field values? integer[] What a player may decide: 2 to 32 numbers above 0. By default, the `values` of the action. Those above `state.highest` are left out.
---@field action? string The action that takes a place and writes a value there. By default, the one with `values`, or else `put`.
---@field layer? string The field of `state` that is decided. By default `board`, or `edges` if the action takes an edge.
---@field blank? integer What an empty place counts as for the win, so that a player need not write it.
---@field drafts? table<integer, integer[]> Entries that stand for several values, such as "one bridge or two". One counts as its first value for the win.
---@field givens? boolean|"symmetric" Whether a new puzzle shows parts of its solution.
---@field clues? ClueStyle How clues are held, unless `puzzle:clue` says otherwise.

---How a grid holds the numbers of clues.
---@class ClueStyle
---@field layer? string The grid's name in `state`; `board` by default.
---@field zero? integer The value that means 0. The next means 1, and so on. It is 0 by default.
---@field none? integer The value of a blank clue; -1 by default.
---@field keep? boolean A new puzzle shows all of these clues, and not just those that it needs.

---A cell as `{ row, col }`, or an edge as `{ row, col, side }`.
---@alias Place Cell|[integer, integer, Side]

---A number, a list of the numbers allowed, `{ least = 1, most = 2 }`, or a `puzzle:clue`.
---@alias Amount integer|table

---The options of a puzzle's rule.
---@class RuleOptions
---@field at? Cell A cell that is shown with the rule, such as its wall.
---@field different? boolean For `puzzle:sum`.

---What `puzzle:sequence` asks of a line.
---@class Pattern
---@field allow? integer[][] The line is one of these.
---@field avoid? integer[][] None of these occurs in it.
---@field runs? integer[] The lengths of its runs of `of`, in order, as in a nonogram.
---@field of? integer|integer[] The value that the runs are of.

---Which cells are neighbours.
---@class Neighbourhood
---@field shape? Shape 8 by default.
---@field wrap? boolean Opposite edges meet.

---What a path or region may cross.
---@class WalkOptions
---@field over? integer|integer[] It crosses only these values; 0 by default.
---@field avoid? integer|integer[] It crosses any values but these.
---@field shape? Shape 4 by default.
---@field wrap? boolean Opposite edges meet.

---How `Grid:distances` spreads.
---@class DistanceOptions
---@field over? integer|integer[] It crosses only these values; 0 by default.
---@field avoid? integer|integer[] It crosses any values but these.
---@field shape? Shape 4 by default.
---@field wrap? boolean Opposite edges meet.
---@field most? integer The greatest distance to measure.

---What `Grid:fit_runs` finds. Places count from 1 along the line.
---@class RunsFit
---@field filled integer[] The undecided places that must be filled.
---@field empty integer[] The undecided places that must be empty.
---@field placed boolean[] For each run, whether it has one place left and is filled in there.

---An element from `assets.xml`. It is also a list of the elements inside it.
---@class XmlElement
---@field name string Its tag, with no namespace.
---@field line integer Its line in the text.
---@field attributes? table<string, string> Nil if it has none.
---@field text string The text that lies directly inside it.

---What `Grid:sight` sees through.
---@class SightOptions
---@field over? integer|integer[] Sight passes only through these values; 0 by default.
---@field avoid? integer|integer[] Sight passes through any values but these.
---@field radius? integer How far sight reaches. By default there is no limit.
---@field shape? Shape 6 for hexagons; 4 and 8 both mean squares.

---Which runs `Grid:lines` finds.
---@class LineOptions
---@field through? Cell Only runs that include this cell.
---@field over? integer|integer[] Only runs of these values.
---@field avoid? integer|integer[] Runs of any values but these; 0 by default.
---@field shape? Shape The directions to look in. 4, the default, is across and down, and 8 adds the diagonals.

---A run of equal values.
---@class Line
---@field value integer The value in its cells.
---@field cells Cell[] Its cells, in reading order.

---A drag, as `draw.drag` returns it.
---@class Drag
---@field from Cell The cell where it began.
---@field to? Cell The cell that it has reached, if that is on the board.
---@field at Point The current centre of the dragged cell. Draw the dragged piece here.
---@field held boolean False if the first cell was chosen by a click, a tap or a key, and the second is yet to be chosen.

---How `draw.view` moves.
---@class ViewOptions
---@field follow? Point A point that the view moves smoothly to centre on. The view keeps its size, and stays within `state.board`.
---@field fill? boolean With `follow`, the view grows wider or taller to fill the window.

---The limits on a path for `Grid:link`.
---@class LinkOptions
---@field turns? integer The most turns in the path; 2 by default.
---@field outside? boolean The path may run one cell outside the grid; true by default.

---What `Grid:deal` deals, and the rules under which the board must be clearable. With no `slot`, the tiles already
---on the board are dealt again.
---@class DealOptions
---@field slot? integer The value of the cells to fill.
---@field kinds? integer[] The kind of each pair. The list is repeated as often as needed.
---@field gravity? Gravity Where tiles slide after each match.
---@field turns? integer As in `LinkOptions`.
---@field outside? boolean As in `LinkOptions`.

---One tile's move.
---@class Slide
---@field from Cell Where the tile was.
---@field to Cell Where it is now.
---@field value integer The tile's value.

---What `Grid:deduce` finds. Each list holds at most 50,000 cells.
---@class Deduction
---@field safe Cell[] The provably safe cells, the easiest to see first.
---@field mines Cell[] The cells that provably hold mines.
---@field chances Grid Each cell's chance of a mine, in millionths. It is 0 or 1000000 only if that is proved.
---@field complete boolean False if the step limit was reached. The lists may then miss cells, and the chances are approximate.

---Where and how `draw.grid` draws.
---@class GridOptions
---@field row? number The row at which its first cell is drawn; 1 by default.
---@field col? number The column at which its first cell is drawn; 1 by default.
---@field size? number The size of each cell.
---@field alpha? number The opacity, from 0 to 1.
---@field action? Command The command that a click on it sends.

---How `draw.cell` draws.
---@class CellOptions
---@field size? number Its width and height, in cells.
---@field alpha? number The opacity, from 0 to 1.
---@field action? Command The command that a click on it sends.

---How `draw.rect` draws.
---@class RectOptions
---@field size? number Its width and height, in cells.
---@field width? number Its width, in place of `size`.
---@field height? number Its height, in place of `size`.
---@field radius? number The radius of the corners.
---@field outline? number The thickness of an outline, drawn in place of the fill.
---@field alpha? number The opacity, from 0 to 1.
---@field action? Command The command that a click on it sends.
---@field covers? boolean A click on it does not reach the cell beneath. Use it for a panel that lies over the board.

---How an emoji is drawn.
---@class PictureOptions
---@field size? number Its width and height, in cells.
---@field width? number Its width, in place of `size`.
---@field height? number Its height, in place of `size`.
---@field angle? number Its rotation, in degrees clockwise.
---@field alpha? number The opacity, from 0 to 1.
---@field tint? Colour Its colours are multiplied by this one.
---@field flip_x? boolean Mirrors it from left to right.
---@field flip_y? boolean Mirrors it from top to bottom.
---@field action? Command The command that a click on it sends.

---How `draw.image` draws. It takes all of `PictureOptions` as well as these.
---@class ImageOptions: PictureOptions
---@field sheet? integer[] Makes the image a sprite sheet, with frames of `{ width, height }` pixels.
---@field frame? integer Which frame of the sheet to draw, counted from 1 in reading order.
---@field crisp? boolean Draws its pixels as sharp squares. This is the default for an image or frame of up to 64 pixels a side.

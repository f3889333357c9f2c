---@meta
-- Gridling's Lua API. lua-language-server reads this file to complete and check scripts.

-- # Globals

---The game's declarations, and its rules as named functions. Frozen once loading ends.
---@class Game
---@field title? Text The game's name.
---@field about? Text One line on how it is played.
---@field options? table<string, Option> What a level may set.
---@field cells? table<integer, CellStyle> What the board's values mean, in maps, text and drawing.
---@field actions? table<string, Action> What a player can do. Each calls the function of its name.
---@field score? Scoring How scores rank.
---@field clock? "start"|"first_action"|"realtime" When the clock starts. A realtime run waits for a key, counts down after a pause, and pauses on undo.
---@field hide_paused? boolean Hides the board during a pause.
---@field formats? table<string, fun(text: string): table[]> By file extension, a reader that returns a list of option tables, and perhaps a table with the pack's `title`, `author` and `about`.
---@field music? string `"calm"`, `"lively"`, or a sound file among the assets.
---@field translations? table<string, table<string, string>> By language, each English text's translation. `{}` stands for a part that varies, which is translated in turn.
---@field layout? "hex"|{ option: string }|function `"hex"` makes the cells hexagons, with even rows half a cell to the right. `{ option = NAME }` does so in the levels where that option is `"hex"`.
---@field undo? "never"|"unranked"|"ranked"|function Whether a player may undo, and what it does to the score; `"unranked"` by default.
---@field profile? table<string, any>|function What is remembered between runs: named fields of plain data, with their first values.
---@field classes? table<string, table>|function By name, the metatables that a table in `state` may have.
---@field search? Search|function What the host needs to know to solve or play the game well; see [search](search.md).
---@field levels? string[]|function The levels that are offered first, in order. The others follow by name. Without `classic` here or as a file, the game has no such level.
---@field clipboard? Clipboard|function What Ctrl+C copies, and where Ctrl+V goes.
---@field restart? Restart|function What a restart carries over.
---@field start fun() Sets up `state`. Every game has one.
---@field draw? fun() Fills a frame, and changes nothing. By default it is `draw.grid()`.
---@field text? fun(): string[] The console's rows. By default it is `state.board:text()`.
---@field [string] any A rule, or any other data.
game = {}

---All that a run remembers: booleans, numbers, strings, grids, and tables of them with integer or
---string keys. Each command gets a fresh copy, so keep no part of it in a variable between commands.
---@class State
---@field [any] any `state.board` is the grid that clicks address, and `state.score` is the score.
state = {}

---What is remembered between runs, if `game.profile` declares it. It has the rules of `state`.
---@class Profile
---@field [any] any A field that the stored profile lacks gets its declared value, so clear one with false, not nil.
profile = {}

---The options: defaults, then the level, then mods, then `--set`. Frozen once loading ends.
---@class Level
---@field [string] any An option, or `title`. A `map` also sets `rows` and `cols`.
level = {}

-- # Grid

---A rectangle of 32-bit integers. Cells are `(row, col)`, from 1. Copies share what has not changed.
---@class Grid
---@field rows integer
---@field cols integer
Grid = {}

---A grid with `fill`, or 0, in every cell.
---@param rows integer
---@param cols integer
---@param fill? integer
---@return Grid
function Grid.new(rows, cols, fill) end

---A grid with a cell for each character, as `legend` or else `game.cells` reads them.
---@param map string
---@param legend? table<string, integer>
---@return Grid
function Grid.from_map(map, legend) end

---The cell's value, or nil outside the grid.
---@param row integer
---@param col integer
---@return any
function Grid:get(row, col) end

---Writes a cell. Outside the grid it is an error.
---@param row integer
---@param col integer
---@param value integer
function Grid:set(row, col, value) end

---How many cells hold `value`.
---@param value integer
---@return integer
function Grid:count(value) end

---The cells that hold `value`, in reading order.
---@param value integer
---@return Cell[]
function Grid:find(value) end

---A copy, which costs nothing until one of the two is written.
---@return Grid
function Grid:copy() end

---Turns every `old` into `new`.
---@param old integer
---@param new integer
function Grid:replace(old, new) end

---Writes `value` wherever `mask`, a grid of the same size, holds `wanted`.
---@param mask Grid
---@param wanted integer
---@param value integer
function Grid:stamp(mask, wanted, value) end

---A string for each row, in the characters of `game.cells`.
---@return string[]
function Grid:text() end

---Walks a cell's neighbours: `for r, c in board:neighbours(row, col, 8)`. The shape is 4 by default.
---@param row integer
---@param col integer
---@param shape? Shape
---@param wrap? boolean
---@return fun(): integer, integer
function Grid:neighbours(row, col, shape, wrap) end

-- # Tiles: 0 is empty, a positive value is a kind of tile, and a negative one is a wall

---The ends and corners of the path between two cells with the fewest turns, then the shortest; nil if
---there is none. It does not look at what the two ends hold.
---@param from_row integer
---@param from_col integer
---@param to_row integer
---@param to_col integer
---@param options? LinkOptions
---@return Cell[]?
function Grid:link(from_row, from_col, to_row, to_col, options) end

---Every pair of tiles of one kind that link, in reading order.
---@param options? LinkOptions
---@return Pair[]
function Grid:links(options) end

---The first such pair, or nil.
---@param options? LinkOptions
---@return Pair?
function Grid:any_link(options) end

---Deals tiles at random so that the board can be cleared. Returns the pairs to match in turn, and
---whether they clear it: walls can make that impossible.
---@param options? DealOptions
---@return Pair[] moves
---@return boolean clears
function Grid:deal(options) end

---Slides every tile as far as it goes, and returns what moved.
---@param direction Gravity|string
---@return Slide[]
function Grid:collapse(direction) end

-- # Mines: a negative value is a covered cell, and any other is its number

---A grid that holds, for each cell, how many of its neighbours hold `value`.
---@param value integer
---@param options? Neighbourhood
---@return Grid
function Grid:counts(value, options) end

---Uncovers a cell, copying from `numbers`; a zero uncovers its whole region. Returns how many opened.
---@param numbers Grid
---@param row integer
---@param col integer
---@param options? Neighbourhood
---@return integer
function Grid:reveal(numbers, row, col, options) end

---All that the numbers and the total of `mines` prove. It is never wrong, and it finds every provable
---cell unless that takes more than 20 million steps. Numbers that no layout fits are an error.
---@param mines integer
---@param options? Neighbourhood
---@return Deduction
function Grid:deduce(mines, options) end

---The cell to dig for the best chance of clearing the board, which is often not the safest. With few layouts left the choice is exact; otherwise it looks one dig ahead, in at most 60 million steps.
---@param mines integer
---@param options? Neighbourhood
---@return Cell?
function Grid:best_dig(mines, options) end

---The numbers that prove a cell safe or mined, with none to spare, and whether the total is needed
---too; nil if it can't be proved.
---@param row integer
---@param col integer
---@param mines integer
---@param options? Neighbourhood
---@return Cell[]? numbers
---@return boolean? needs_total
function Grid:prove(row, col, mines, options) end

---A new grid of this size with 1 on each mine, which opens a region at `(row, col)` and then needs no
---guess; nil if none is found in 90 million steps.
---@param mines integer
---@param row integer
---@param col integer
---@param options? Neighbourhood
---@return Grid?
function Grid:no_guess(mines, row, col, options) end

-- # Paths and regions

---A shortest path with both its ends, or nil. The ends may hold anything.
---@param from_row integer
---@param from_col integer
---@param to_row integer
---@param to_col integer
---@param options? WalkOptions
---@return Cell[]?
function Grid:path(from_row, from_col, to_row, to_col, options) end

---A grid with 1 on the cell and all that it connects to, and how many those are. By default it
---spreads over the cell's own value.
---@param row integer
---@param col integer
---@param options? WalkOptions
---@return Grid inside
---@return integer size
function Grid:region(row, col, options) end

---How many separate regions there are.
---@param options? WalkOptions
---@return integer
function Grid:regions(options) end

---A grid with the fewest steps to each cell from `(row, col)`, and -1 where there is no way. A list of cells
---may stand in place of `row, col`, for the steps from the nearest. The starts may hold anything.
---@param row integer
---@param col integer
---@param options? DistanceOptions
---@return Grid
---@overload fun(self: Grid, starts: Cell[], options?: DistanceOptions): Grid
function Grid:distances(row, col, options) end

---A grid with 1 on each cell that can be seen from `(row, col)`, the walls that end the view included, and
---how many those are. One open cell sees another only if it is seen back.
---@param row integer
---@param col integer
---@param options? SightOptions
---@return Grid seen
---@return integer count
function Grid:sight(row, col, options) end

---Every straight run of `length` or more equal values, each whole, in the reading order of their first cells.
---@param length integer
---@param options? LineOptions
---@return Line[]
function Grid:lines(length, options) end

-- # assets

---Data files in the game's `assets/` folder. They can be read while a script loads, and a save reloads them.
assets = {}

---The whole text of a file, with `\n` ending each line.
---@param name string
---@return string
function assets.text(name) end

---The lines of a file that are not blank, with no spaces at their ends, and the number of each in the file.
---@param name string
---@return string[] lines
---@return integer[] numbers
function assets.lines(name) end

-- # random

---The run's generator, which `math.random` uses too. Only rules may draw from it.
random = {}

---A whole number from `low` to `high`.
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

---One item of a list, or nil if it is empty.
---@generic T
---@param list T[]
---@return T
function random.pick(list) end

---Shuffles a list in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function random.shuffle(list) end

---One of the cells that hold `value`, or nil.
---@param grid Grid
---@param value integer
---@return integer? row
---@return integer? col
function random.cell(grid, value) end

---Writes `value` to `count` random cells that hold `over`, or 0. Returns how many there was room for.
---@param grid Grid
---@param count integer
---@param value integer
---@param over? integer
---@return integer
function random.scatter(grid, count, value, over) end

-- # timer

---Timers call a rule by its name, so after a reload they call the new code. There is one for each
---rule and arguments, and setting it again replaces it. Times are rounded to milliseconds.
timer = {}

---Calls `game[rule](...)` again and again.
---@param seconds number
---@param rule string
---@param ... any
function timer.every(seconds, rule, ...) end

---Calls `game[rule](...)` once.
---@param seconds number
---@param rule string
---@param ... any
function timer.after(seconds, rule, ...) end

---Stops a timer, if it is set.
---@param rule string
---@param ... any
function timer.cancel(rule, ...) end

---The seconds until a timer fires, or nil if it is not set. `game.draw` may ask.
---@param rule string
---@param ... any
---@return number?
function timer.left(rule, ...) end

---How much of a timer's period has passed, from 0 to 1, or nil. `game.draw` may ask.
---@param rule string
---@param ... any
---@return number?
function timer.progress(rule, ...) end

-- # run

---The run as a whole.
run = {}

---Ends the run in a win, and returns. The first ending stands.
---@param reason? string
function run.win(reason) end

---Ends the run in a loss, and returns.
---@param reason? string
function run.lose(reason) end

---Ends a game of turns, and returns. Its status is `won` if a person has that seat, and otherwise `lost`.
---@param player integer
---@param reason? string
function run.winner(player, reason) end

---Ends the run in a tie, and returns. Its status is `tie`.
---@param reason? string
function run.tie(reason) end

---Stops the command and rolls it back; `pcall` can't catch it. In `game.start` it means a bad level.
---@param message string
---@return any
function run.refuse(message) end

---This action makes no step of undo, as if it had `undo = "join"`. It is for a move that turns out to do nothing.
function run.join() end

---Keeps the run off the score table, and tells the player why.
---@param reason string
function run.unranked(reason) end

---The run's clock, in seconds.
---@return number
function run.time() end

---Where the run stands. Only `game.draw` and `game.text` ever see a pause.
---@return "playing"|"paused"|"won"|"lost"|"tie"
function run.status() end

-- # draw

---Only for `game.draw`. Lengths are in cells, and whole numbers are at the cells' centres. Later calls
---paint over earlier ones. Every call that paints takes `action = { "name", ... }` among its options: a click or
---tap there, or Enter with the cursor there, sends that command.
draw = {}

---A whole grid, by default `state.board`, as `game.cells` styles it. Only the visible part costs.
---@param grid? Grid
---@param options? GridOptions
function draw.grid(grid, options) end

---One value as `game.cells` styles it, anywhere.
---@param row number
---@param col number
---@param value integer
---@param options? CellOptions
function draw.cell(row, col, value, options) end

---A rectangle centred on a point, a cell large by default.
---@param row number
---@param col number
---@param colour Colour
---@param options? RectOptions
function draw.rect(row, col, colour, options) end

---The shape of a cell: a rounded square, or a hexagon.
---@param row number
---@param col number
---@param colour Colour
---@param options? { size?: number, outline?: number, alpha?: number, action?: Command }
function draw.tile(row, col, colour, options) end

---A circle, a cell across by default.
---@param row number
---@param col number
---@param colour Colour
---@param options? { size?: number, outline?: number, alpha?: number, action?: Command }
function draw.circle(row, col, colour, options) end

---A line through points, with round ends and corners.
---@param points Point[]|Cell[]
---@param colour Colour
---@param options? { width?: number, alpha?: number, action?: Command }
function draw.line(points, colour, options) end

---A convex polygon, or the outline of any.
---@param points Point[]|Cell[]
---@param colour Colour
---@param options? { outline?: number, alpha?: number, action?: Command }
function draw.polygon(points, colour, options) end

---One line of text, translated if the game has a translation for it.
---@param row number
---@param col number
---@param text Text|number
---@param colour? Colour
---@param options? { size?: number, align?: "left"|"centre"|"right", alpha?: number, action?: Command }
function draw.text(row, col, text, colour, options) end

---One emoji.
---@param row number
---@param col number
---@param emoji string
---@param options? PictureOptions
function draw.emoji(row, col, emoji, options) end

---A PNG or JPEG from the game's `assets/` folder.
---@param row number
---@param col number
---@param name string
---@param options? ImageOptions
function draw.image(row, col, name, options) end

---Adds a figure to the status bar. With none, the bar shows the score and the time.
---@param label Text
---@param value string|number
---@param options? { emoji?: string, bar?: number, colour?: Colour }
function draw.status(label, value, options) end

---Adds a figure to the game-over panel. With `keep` it is stored with the score and shown in its table, and `"lowest"` or `"highest"` also keeps a record of it for the level.
---@param label Text
---@param value string|number
---@param options? { keep?: true|"lowest"|"highest" }
function draw.summary(label, value, options) end

---The best score in this run's table, or nil. Only the window knows it.
---@return number?
function draw.best() end

---Shows a line under the board; nil shows none.
---@param text? Text
function draw.note(text) end

---Chooses the cells to fit in the window; nothing outside them shows. By default they are the board's. It returns
---the view as it is now, before any zoom of the player's, which is where to draw what must not move with a camera.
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

---The drag under way, if there is one; and the one before as it was let go, so that an animation can go on from there.
---@return Drag? drag
---@return Drag? dropped
function draw.drag() end

---The board's cell under the mouse or the cursor, if there is one, the buttons that are held, and the
---`action` of what is drawn there.
---@return integer? row
---@return integer? col
---@return { left: boolean, right: boolean, middle: boolean } held
---@return Command? action
function draw.pointer() end

---Walks the running effects of a name, oldest first: `for progress, data in draw.effects("pop")`.
---@param name string
---@return fun(): number, any
function draw.effects(name) end

-- # effect and sound

---Animations. They run on the real clock, start only if the command succeeds, and never reach `state`.
effect = {}

---Starts an effect, which `draw.effects(name)` then yields with its progress from 0 to 1.
---@param name string
---@param seconds number
---@param data? any
function effect.play(name, seconds, data) end

---Ends the running effects of a name.
---@param name string
function effect.stop(name) end

---Sounds. Like effects, they play only if the command succeeds.
sound = {}

---Plays a sound that is built in, or a WAV, Ogg Vorbis, MP3 or FLAC file from the game's `assets/` folder, `delay` seconds from now.
---@param name SoundName|string
---@param options? { volume?: number, pitch?: number, delay?: number }
function sound.play(name, options) end

-- # Types

---`{ row, col }`.
---@alias Cell integer[]

---`{ row, col }`, which may lie between cells.
---@alias Point number[]

---Two cells.
---@alias Pair Cell[]

---4, 8, 6 for hexagons, or a list of `{ rows, cols }` offsets. Hexagons wrap from top to bottom only if the rows are even in number.
---@alias Shape integer|integer[][]

---An action's name and then its arguments, such as `{ "buy", "sword" }`.
---@alias Command (string|number|boolean)[]

---English, or a table by language such as `{ en = "Snake", zh = "贪吃蛇" }`.
---@alias Text string|table<string, string>

---`"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, `{ light = …, dark = … }`, or a name that follows the theme:
---background, board, floor, floor_alt, ink, muted, accent, slate, grey, red, orange, gold, yellow,
---lime, green, teal, cyan, blue, purple, pink, brown, white, black.
---@alias Colour string|{ light: string, dark: string }

---`centre` and `edges` move each half of a row towards, or away from, the middle.
---@alias Gravity "none"|"up"|"down"|"left"|"right"|"centre"|"edges"

---The sounds that are built in.
---@alias SoundName "click"|"select"|"pop"|"match"|"slide"|"thud"|"coin"|"sparkle"|"error"|"boom"|"win"|"lose"

---An entry of `game.options`. It takes only whole numbers if `default`, `min` and `max` are all
---written without a point. One called `map` is a block of text that sets the board's size.
---@class Option
---@field default? any With none, the option may be left unset.
---@field min? number
---@field max? number
---@field choices? any[] The only values allowed.
---@field presets? any[][] `{ name, value }` pairs that the level picker offers.
---@field label? Text Its name in the custom-game form.
---@field help? Text
---@field order? number Its place in that form.
---@field personal? boolean It is how a player likes to play, such as a repeat rate, and gives no score table of its own.
---@field live? boolean A reload that changes it does not restart the run.
---@field of_map? boolean It is a fact about the level's map, such as a par. It goes back to its default when the painter, `generate` or `--set` changes the map, and the custom-game form leaves it out.

---An entry of `game.cells`.
---@class CellStyle
---@field char? string Its character in the console, and by default in maps.
---@field map? string|false The characters that mean it in a map, or false for none.
---@field name? Text Its name in the map painter.
---@field fill? Colour
---@field shape? "square"|"tile"|"flat"|"circle" The shape of the fill.
---@field under? Colour|Colour[] The floor beneath it; two colours make a chequer.
---@field text? string|number
---@field ink? Colour The colour of the text.
---@field emoji? string
---@field image? string A picture among the assets.
---@field sheet? integer[] `{ width, height }`: the image is a sheet of frames, each of that many pixels.
---@field frame? integer Which frame, from 1, in reading order.
---@field crisp? boolean As for `draw.image`.
---@field flip_x? boolean Mirrors the picture from left to right.
---@field flip_y? boolean Mirrors it from top to bottom.
---@field size? number The size of the text or picture.

---An entry of `game.actions`.
---@class Action
---@field cell? boolean It takes a row and a column, which the host checks.
---@field args? string[] The names of further arguments; one that ends in `?` may be left out.
---@field held? boolean It is called with true on press and false on release.
---@field on? string|table Inputs: `{ "click", "space" }`, or `{ ["1"] = { 1 } }` to bind arguments. They are letters, digits, punctuation keys, up, down, left, right, space, enter, tab, backspace, delete, insert, home, end, page_up, page_down, shift, click, right_click, middle_click, both_click, drag, sweep, right_sweep and button.
---@field reach? integer A drag goes straight, and at most this many cells, however far the hand goes. A second click further off picks that cell up instead. The rule must still check its cells.
---@field clamp? boolean A drag that leaves the board stays on the last cell that it was over, and is not called off.
---@field from? integer|integer[] A drag begins only on these values of the board. Elsewhere the hand swipes or pans.
---@field undo? "join" It makes no step of its own: undo takes it back with the action before it.
---@field after_win? boolean It is a button on the game-over panel after a win, unless it would refuse, and takes the run up again. At other times it is refused.
---@field label? Text The text on its button.
---@field help? Text
---@field order? number Its place on the help screen.

---`game.score`.
---@class Scoring
---@field best? "highest"|"lowest"
---@field format? "number"|"time" A time is in seconds.
---@field needs_win? boolean Only a win is ranked.
---@field label? Text What it counts, such as "moves", for the game-over panel.
---@field endless? boolean|table Which levels can't be won: all, or those whose options have the values in a table such as `{ goal = 0 }`, or in any of a list of them. False matches an unset option.

---`game.clipboard`.
---@class Clipboard
---@field copy? fun(): string? The text to copy, or nil if there is none yet. It gets a copy of `state`.
---@field paste? string An action, which gets the pasted text as its one argument.

---`game.restart`.
---@class Restart
---@field command fun(): Move? It is asked of the run that is ending. What it returns is the first command of the new run.

---An action's name, a whole command such as `"drop 3"`, or a list such as `{ "drop", 3 }`.
---@alias Move string|Command

---`game.search`. Its functions get a copy of `state`, and can't use `random` or end the run.
---@class Search
---@field moves? fun(): Move[] The commands to try. One that refuses or changes nothing is no move.
---@field ignore? string[] Keys of `state` that make no position different.
---@field estimate? fun(): number Never more than the moves still needed; `math.huge` for a dead end.
---@field turn? fun(): integer Who moves, from 1. With none, it is a game for one.
---@field value? fun(player: integer): number How good the position is for a player. A tie counts as 0.
---@field computer? integer[] The seats that the computer takes by default.
---@field players? Text[] The players' names, and so their number; two by default.

---Which cells are neighbours.
---@class Neighbourhood
---@field shape? Shape 8 by default.
---@field wrap? boolean Opposite edges meet.

---What a path or region may cross.
---@class WalkOptions
---@field over? integer|integer[] Only these values; 0 by default.
---@field avoid? integer|integer[] Any values but these.
---@field shape? Shape 4 by default.
---@field wrap? boolean Opposite edges meet.

---How `Grid:distances` spreads.
---@class DistanceOptions
---@field over? integer|integer[] Only these values; 0 by default.
---@field avoid? integer|integer[] Any values but these.
---@field shape? Shape 4 by default.
---@field wrap? boolean Opposite edges meet.
---@field most? integer It goes no more steps than this.

---What `Grid:sight` sees through.
---@class SightOptions
---@field over? integer|integer[] Only these values; 0 by default.
---@field avoid? integer|integer[] Any values but these.
---@field radius? integer How far it sees; with none, as far as the grid goes.
---@field shape? Shape 6 for hexagons; 4 and 8 both mean squares.

---Which runs `Grid:lines` finds.
---@class LineOptions
---@field through? Cell Only those that hold this cell.
---@field over? integer|integer[] Only runs of these values.
---@field avoid? integer|integer[] Runs of any values but these; 0 by default.
---@field shape? Shape The ways that they lie. 4, the default, is across and down, and 8 adds the diagonals.

---A run of equal values.
---@class Line
---@field value integer
---@field cells Cell[] In reading order.

---What `draw.drag` gives.
---@class Drag
---@field from Cell Where it began.
---@field to? Cell The cell that it has reached, if that is on the board.
---@field at Point Where the middle of the first cell has been carried to.
---@field held boolean False if the cell was picked up by a click, a tap or a key, and waits for another.

---How `draw.view` moves.
---@class ViewOptions
---@field follow? Point The view keeps its size, and glides to have this in its middle. It stays on `state.board`.
---@field fill? boolean With `follow`, the view grows wider or taller to fill the window.

---What a link may do.
---@class LinkOptions
---@field turns? integer 2 by default.
---@field outside? boolean It may run one cell outside the grid; true by default.

---What to deal, and the rules that it must be clearable under. With no `slot`, the tiles on the board
---are dealt again.
---@class DealOptions
---@field slot? integer The value of the cells to fill.
---@field kinds? integer[] A kind for each pair, repeated as often as needed.
---@field gravity? Gravity Where tiles slide after each match.
---@field turns? integer
---@field outside? boolean

---One tile's move.
---@class Slide
---@field from Cell
---@field to Cell
---@field value integer

---What `Grid:deduce` finds. Each list holds at most 50,000 cells.
---@class Deduction
---@field safe Cell[] The easiest to see first.
---@field mines Cell[]
---@field chances Grid Each cell's chance of a mine, in millionths; 0 or 1000000 only if that is proved.
---@field complete boolean False if the steps ran out, so that the lists may be short and the chances rough.

---Where and how `draw.grid` draws.
---@class GridOptions
---@field row? number Where its first cell goes.
---@field col? number
---@field size? number The size of each cell.
---@field alpha? number
---@field action? Command

---How `draw.cell` draws.
---@class CellOptions
---@field size? number
---@field alpha? number From 0 to 1.
---@field action? Command

---How `draw.rect` draws.
---@class RectOptions
---@field size? number
---@field width? number
---@field height? number
---@field radius? number Of the corners.
---@field outline? number The thickness of an outline, drawn in place of the fill.
---@field alpha? number
---@field action? Command

---How an emoji is drawn.
---@class PictureOptions
---@field size? number
---@field width? number
---@field height? number
---@field angle? number Degrees clockwise.
---@field alpha? number
---@field tint? Colour Its colours are multiplied by this one.
---@field flip_x? boolean Mirrors it from left to right.
---@field flip_y? boolean Mirrors it from top to bottom.
---@field action? Command

---How an image is drawn: as an emoji is, and with these.
---@class ImageOptions: PictureOptions
---@field sheet? integer[] `{ width, height }`: the image is a sheet of frames, each of that many pixels.
---@field frame? integer Which frame, from 1, in reading order.
---@field crisp? boolean Its pixels are sharp squares. By default they are, in an image or frame of up to 64 pixels a side.

-- Finds titles and authors in the notes round a pack's boards. Some packs put them before a board, and some after.

local sok_notes = {}

local LONGEST_PACK_TITLE = 60
-- A shorter line of these letters may be a word, such as "Dull".
local SHORTEST_SOLUTION = 8
local FAREWELLS = { "^thanks", "^thank you", "^the end%p*$", "^end of ", "^enjoy", "^have fun", "^good luck" }

---@class SokParagraph
---@field lines string[] those that are not `Key: value`
---@field keys table<string, string> by the key in lower case
---@field is_under boolean no blank line parts it from the board above
---@field is_over boolean nor from the board below

---@class SokLevel
---@field map string
---@field title string?
---@field author string?

-- The paragraphs of the notes between two boards.
---@param notes string[]
---@return SokParagraph[]
local function paragraphs_of(notes)
  local paragraphs, open = {}, nil
  for place, line in ipairs(notes) do
    local note = line ~= "" and line:match("^[%s;#]*(.*[^%s;#])")
    if not note then
      open = nil
    elseif note:find("^[^:]-[%w\128-\255]") or note:find("^[?!]") then
      if not open then
        open = { lines = {}, keys = {}, is_under = place == 1 }
        paragraphs[#paragraphs + 1] = open
      end
      open.is_over = place == #notes
      local key, value = note:match("^(%a[%a /_-]*):%s*(.*)")
      if not key then
        open.lines[#open.lines + 1] = note
      elseif value ~= "" then
        key = key:match(".*%S"):lower()
        open.keys[key] = open.keys[key] or value
      end
    end
  end
  return paragraphs
end

---@param note string
---@return boolean
local function is_farewell(note)
  for _, farewell in ipairs(FAREWELLS) do
    if note:lower():find(farewell) then
      return true
    end
  end
  return false
end

-- A line such as "; 12" before a board, or that with a quoted name on the line below.
---@param paragraphs SokParagraph[]
---@param is_header boolean
---@return string?
local function title_before(paragraphs, is_header)
  local last = paragraphs[#paragraphs]
  local note = last and last.lines[#last.lines]
  if not note then
    return nil
  end
  local above = last.lines[#last.lines - 1]
  local is_solution = (#note >= SHORTEST_SOLUTION or above) and note:find("^[%d(]*[lurdLURD][lurdLURD%d()]*$")
  local is_of_board_above = not is_header and last.is_under and not last.is_over and (above or next(last.keys))
  if above and note:find("^'.*'$") then
    return above .. " " .. note
  end
  return not is_solution and not is_of_board_above and note or nil
end

-- A line by itself, straight under a board.
---@param paragraphs SokParagraph[]
---@return string?
local function title_after(paragraphs)
  local first = paragraphs[1]
  return first and first.is_under and #first.lines == 1 and first.lines[1] or nil
end

-- Whether bare titles follow their boards. A line under the last board alone only closes the pack.
---@param gaps SokParagraph[][]
---@return boolean
local function are_titles_after(gaps)
  local header, closing = gaps[1], title_after(gaps[#gaps])
  if not closing or is_farewell(closing) or not title_after(gaps[2]) then
    return false
  end
  local is_first_titled = title_before(header, true) ~= nil
  if #gaps == 2 then
    return not is_first_titled
  end
  return #gaps[#gaps - 1] == 1 and not (is_first_titled and header[#header].is_over)
end

-- Whether `Title:` and `Author:` follow their boards, as the notes after the last board show.
---@param ending SokParagraph[]
---@return boolean
local function are_keys_after(ending)
  for _, paragraph in ipairs(ending) do
    if paragraph.keys.title then
      return true
    end
  end
  return false
end

-- Whether the last paragraph between two boards is about the one below.
---@param paragraph SokParagraph?
---@param keys_follow boolean
---@return boolean
local function looks_down(paragraph, keys_follow)
  if paragraph and paragraph.is_under ~= paragraph.is_over then
    return paragraph.is_over
  end
  return paragraph ~= nil and not keys_follow
end

---@param found SokLevel
---@param paragraph SokParagraph
local function take_keys(found, paragraph)
  found.title = found.title or paragraph.keys.title
  found.author = found.author or paragraph.keys.author
end

-- The title and author of the whole pack.
---@param header SokParagraph[]
---@param of_level SokParagraph? the one whose keys are the first level's
---@param first_title string? that level's title
---@return { title: string?, author: string? }
local function describe_pack(header, of_level, first_title)
  local keys = {}
  for _, paragraph in ipairs(header) do
    for key, value in pairs(paragraph.keys) do
      if paragraph ~= of_level or key == "collection" then
        keys[key] = keys[key] or value
      end
    end
  end
  local heading = header[1] and header[1].lines[1]
  local is_title = heading and heading ~= first_title and #heading <= LONGEST_PACK_TITLE
  return {
    title = keys.collection or keys.set or keys.title or is_title and heading or nil,
    author = keys.author or keys.copyright,
  }
end

-- Gives each level its title and author, and returns the pack's.
---@param levels SokLevel[] one or more
---@param notes string[][] the lines before each board, and then those after the last
---@return { title: string?, author: string? }
function sok_notes.name(levels, notes)
  local gaps = {}
  for place, lines in ipairs(notes) do
    gaps[place] = paragraphs_of(lines)
  end
  local keys_follow, titles_follow = are_keys_after(gaps[#gaps]), are_titles_after(gaps)

  -- The header's last paragraph is the first level's if it touches it, or if the second level has one like it.
  local header, of_first = gaps[1], nil
  local last, second = header[#header], gaps[2][#gaps[2]]
  if last and not keys_follow and (last.is_over or #levels == 1 or looks_down(second, keys_follow)) then
    of_first = last
    take_keys(levels[1], last)
  end

  for number, found in ipairs(levels) do
    local after, below = gaps[number + 1], levels[number + 1]
    for place, paragraph in ipairs(after) do
      local is_for_below = below and place == #after and looks_down(paragraph, keys_follow)
      take_keys(is_for_below and below or found, paragraph)
    end
    if titles_follow then
      found.title = found.title or title_after(after)
    else
      found.title = found.title or title_before(gaps[number], number == 1)
    end
  end
  return describe_pack(header, of_first, levels[1].title)
end

return sok_notes

-- The parts of `Grid` that are quicker in Lua than in Rust.

local kit = ...
local native, helpers = kit.native, kit.helpers
local byte, format = string.byte, string.format

local grid_methods, grid_field = native.grid_methods, native.grid_field

---@param grid Grid
---@param key any
---@return any
function helpers.grid_index(grid, key)
  return grid_methods[key] or grid_field(grid, key)
end

---@param grid Grid
---@return string
function helpers.grid_name(grid)
  return format("a %d by %d grid", grid.rows, grid.cols)
end

---@param packed string
---@return Cell[]
function helpers.unpack_cells(packed)
  local cells = {}
  for place = 1, #packed // 4 do
    local row_high, row_low, col_high, col_low = byte(packed, 4 * place - 3, 4 * place)
    cells[place] = { row_high << 8 | row_low, col_high << 8 | col_low }
  end
  return cells
end

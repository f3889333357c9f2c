std = "lua54"
max_line_length = 120
globals = { "game", "state", "profile", "level" }
read_globals = { "Grid", "assets", "draw", "effect", "random", "run", "sound", "timer" }

-- The API description defines every global, with empty bodies and a line for each field.
files["api"] = { globals = read_globals, unused = false, unused_args = false, max_line_length = false }
files["benches/peers/luajit.lua"] = { std = "luajit" }

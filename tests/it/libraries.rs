//! Lua as libraries expect it: coroutines, weak tables, folders as modules, and globals of their own.

use serde_json::{Value as Json, json};

use crate::support::{COUNTER, Project, assert_has, skip_without};

const DEBIAN_LUA: &str = "/usr/share/lua/5.1";

fn go_with(libraries: &[(&str, &str)], body: &str) -> Result<Json, String> {
    let project = Project::with_game(&format!("{COUNTER}function game.go() {body} end"));
    libraries.iter().for_each(|(file, text)| project.write(&format!("scripts/{file}"), text));
    project.session().run("go").map_err(|error| error.to_string())
}

fn go(body: &str) -> Result<Json, String> {
    go_with(&[], body)
}

#[test]
fn coroutines_behave_as_in_stock_lua() {
    let body = "local log = {}
        local function note(...) for i = 1, select('#', ...) do log[#log + 1] = tostring((select(i, ...))) end end
        local co = coroutine.create(function(a)
          local _ <close> = setmetatable({}, { __close = function() note('closed') end })
          note(pcall(function() note(coroutine.yield(a + 1, nil)) error('inner', 0) end))
          note(coroutine.isyieldable(), coroutine.yield())
        end)
        note(coroutine.resume(co, 1)) note(coroutine.status(co)) note(coroutine.resume(co, 'back'))
        note(coroutine.close(co)) note(coroutine.resume(co))
        note(coroutine.resume(coroutine.create(error), 'ouch', 0))
        for step in coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i) end end) do note(step) end
        return table.concat(log, ' ')";
    let stock: String = mlua::Lua::new().load(body).eval().unwrap();
    assert_eq!(go(body), Ok(json!(stock)));
    assert_eq!(go("return tostring(coroutine.create(print))"), Ok(json!("thread")));
}

#[test]
fn no_limit_or_refusal_is_caught_through_a_coroutine() {
    let endless = "function() while true do end end";
    for (body, message) in [
        (format!("coroutine.resume(coroutine.create({endless}))"), "too long"),
        (format!("while true do pcall(coroutine.wrap({endless})) end"), "too long"),
        ("while true do coroutine.wrap(function() end)() end".into(), "too long"),
        (
            format!(
                "local co = coroutine.create(function()
                   local _ <close> = setmetatable({{}}, {{ __close = {endless} }}) coroutine.yield()
                 end) coroutine.resume(co) coroutine.close(co)"
            ),
            "too long",
        ),
        (
            format!(
                "coroutine.wrap(function()
                   local _ <close> = setmetatable({{}}, {{ __close = {endless} }}) while true do end
                 end)()"
            ),
            "too long",
        ),
        (
            "coroutine.resume(coroutine.create(function() local s = 'x' while true do s = s .. s end end))".into(),
            "memory",
        ),
        ("local function f() return 1 + coroutine.wrap(f)() end f()".into(), "game.lua:4"),
        ("coroutine.resume(coroutine.create(run.refuse), 'no') state.score = 9".into(), "no"),
    ] {
        assert_has(&go(&body).unwrap_err(), message);
    }
}

#[test]
fn a_coroutine_does_not_outlast_its_command() {
    assert_has(&go("state.co = coroutine.create(print)").unwrap_err(), "game.lua:4: state.co is a coroutine");
    let kept = "local kept function game.go()
        kept = kept or coroutine.wrap(function() while true do coroutine.yield() end end)\nkept() end";
    let mut session = Project::with_game(&format!("{COUNTER}{kept}")).session();
    session.run("go").unwrap();
    assert_has(&session.run("go").unwrap_err().to_string(), "game.lua:6: a coroutine lasts only for the command");
}

#[test]
fn a_fault_in_a_coroutine_names_its_own_line() {
    for fault in ["error('ouch')", "Grid.new('x')"] {
        assert_has(&go(&format!("coroutine.wrap(function()\n{fault}\nend)()")).unwrap_err(), "game.lua:5: ");
    }
}

#[test]
fn a_weak_table_keeps_everything() {
    let body = "local weak = setmetatable({}, { __mode = 'v' })
        for i = 1, 100 do weak[i] = {} end
        for i = 1, 200000 do local _ = { i } end
        local kept = 0 for _ in pairs(weak) do kept = kept + 1 end return kept";
    assert_eq!(go(body), Ok(json!(100)));
}

#[test]
fn a_folder_is_a_module_unless_a_file_has_its_name() {
    let folder = ("g/kit/init.lua", "return ... .. require(... .. '.part')");
    assert_eq!(go_with(&[folder, ("g/kit/part.lua", "return '!'")], "return require('kit')"), Ok(json!("kit!")));
    assert_eq!(go_with(&[folder, ("lib/kit.lua", "return 'file'")], "return require('kit')"), Ok(json!("file")));
}

#[test]
fn libraries_share_globals_that_a_game_can_read() {
    let libraries = [
        ("lib/a.lua", "Shared = (unpack or table.unpack)({ 4 }) + (jit and 1 or 0) + (nothing or 0)"),
        ("g/vendor/lib/b.lua", "return function() return load('return _G.Shared')() + state.score end"),
    ];
    assert_eq!(go_with(&libraries, "require('a') state.score = 3 return require('vendor.lib.b')()"), Ok(json!(7)));
    assert_eq!(go_with(&libraries, "require('a') return Shared"), Ok(json!(4)));
    assert_has(&go_with(&libraries, "require('a') Shared = 1").unwrap_err(), "can't set the global `Shared`");
    assert_has(&go_with(&[("g/library.lua", "x = 1")], "require('library')").unwrap_err(), "can't set the global `x`");
    assert_eq!(go("return unpack == nil and setfenv == nil"), Ok(json!(true)));
}

#[test]
fn a_library_reaches_no_more_than_a_game_does() {
    let look = "return { io.open, io.read, os.execute, os.getenv, debug, dofile, loadfile, package.loadlib, package.loaded.io }";
    assert_eq!(go_with(&[("lib/a.lua", look)], "return next(require('a')) == nil"), Ok(json!(true)));
}

#[test]
fn package_has_loaded_preload_and_searchers() {
    let libraries = [
        ("lib/kit.lua", "local kit = { sides = 6 } package.loaded[...] = kit kit.part = require('kit.part')"),
        ("lib/kit/part.lua", "package.preload.sum = function(name) return #name end return require('kit').sides"),
    ];
    let body =
        "table.insert(package.searchers, function(name) return function(_, extra) return extra end, name .. '!' end)
        return { require('kit').part, require('sum'), require('other'), require('math') == math }";
    assert_eq!(go_with(&libraries, body), Ok(json!([6, 3, "other!", true])));
}

#[test]
fn a_games_own_file_does_not_hide_a_library_from_another() {
    let files = [
        ("g/part.lua", "return 'own'"),
        ("lib/part.lua", "return 'shared'"),
        ("lib/kit.lua", "return require('part')"),
    ];
    assert_eq!(
        go_with(&files, "return { require('part'), require('kit'), require('part') }"),
        Ok(json!(["own", "shared", "own"]))
    );
}

#[test]
fn keys_that_are_objects_come_in_the_order_made() {
    let body = "local made, set, order = {}, { z = 0 }, {}
        for i = 1, 60 do made[i] = ({ {}, function() return i end, coroutine.create(print), Grid.new(1, 1) })[i % 4 + 1] end
        for i = 60, 1, -1 do set[made[i]] = i end
        set[math.sin], set[math.cos], set[game.go] = -2, -1, -3
        for _, i in pairs(set) do order[#order + 1] = i end
        for _, i in next, set do order[#order + 1] = i end
        return order";
    let once: Vec<i32> = [0, -1, -2, -3].into_iter().chain(1..=60).collect();
    assert_eq!(go(body), Ok(json!(once.repeat(2))));
}

/// A large `state` is copied as it is touched, but whole after a save is loaded.
#[test]
fn tables_of_state_as_keys_keep_their_order_through_a_save() {
    let script = "game.actions = { go = {} }
        function game.start() state.rats = {} for i = 1, 300 do state.rats[i] = { i } end end
        function game.go()
          local set, order = {}, {}
          for i = 20, 1, -1 do set[state.rats[i]] = true end
          for rat in pairs(set) do order[#order + 1] = rat[1] end
          return order
        end";
    let project = Project::with_game(script);
    let mut session = project.session();
    let mut loaded = gridling::Session::load(&project.library(), &session.save().unwrap()).unwrap().0;
    loaded.run("resume").unwrap();
    assert_eq!(session.run("go").unwrap(), loaded.run("go").unwrap());
}

#[test]
fn a_list_with_holes_and_object_keys_has_one_length_in_every_process() {
    let body = "local lengths = {}
        for round = 1, 24 do
          local list, a, b, c, d, e = { 1, 2, 3, 4, 5, 6, 7, 8 }, {}, {}, {}, {}, {}
          list[a], list[b], list[d], list[e] = true, true, true, true
          list[a], list[2], list[3], list[4], list[5], list[6], list[7] = nil
          list[c] = true
          lengths[round] = #list
        end return lengths";
    let project = Project::with_game(&format!("{COUNTER}function game.go() {body} end"));
    let answers: Vec<Json> = (0..8).map(|_| project.console(&["g"]).ok("go")).collect();
    assert!(answers.iter().all(|answer| *answer == answers[0]));
}

#[test]
fn next_sees_a_key_that_was_added_after_an_unfinished_walk() {
    assert_eq!(go("local t = { a = 1, c = 2 } next(t, 'a') t.b = 1 return (next(t, 'a'))"), Ok(json!("b")));
}

#[test]
fn an_object_in_state_may_point_at_its_class() {
    let script = "local Wolf = { methods = {}, new = print } game.classes = { Wolf = Wolf, wolves = Wolf.methods }
        game.actions = { go = {} }
        function game.start() state.wolf = setmetatable({ class = Wolf }, Wolf.methods) end
        function game.go() return state.wolf.class == Wolf end";
    let project = Project::with_game(script);
    let mut loaded = gridling::Session::load(&project.library(), &project.session().save().unwrap()).unwrap().0;
    loaded.run("resume").unwrap();
    assert_eq!((loaded.run("go").unwrap(), loaded.state()), (json!(true), json!({ "wolf": { "class": "Wolf" } })));
}

#[test]
fn libraries_that_debian_packages_run_unchanged() {
    let body = "local heap = require('binaryheap').minHeap() for _, n in ipairs({ 3, 1, 2 }) do heap:insert(n) end
        local Rat = require('pl.class')() function Rat:_init(teeth) self.teeth = teeth end
        local json = require('dkjson')
        return {
          heap:pop(), Rat(4).teeth, require('inspect')({ 1, a = 2 }), json.encode((json.decode('{\"a\":[1,2]}'))),
          require('pl.List')({ 3, 1, 2 }):sort():map('|x| x * 2'):join('-'), require('pl.stringx').title('a rat'),
          require('pl.tablex').deepcompare({ { 1 } }, { { 1 } }),
        }";
    let project = Project::with_game(&format!("{COUNTER}function game.go() {body} end"));
    let penlight =
        ["class", "compat", "List", "operator", "stringx", "tablex", "types", "utils"].map(|name| format!("pl/{name}"));
    for name in ["binaryheap", "dkjson", "inspect"].map(String::from).into_iter().chain(penlight) {
        let Ok(text) = std::fs::read(format!("{DEBIAN_LUA}/{name}.lua")) else {
            return skip_without("lua-binaryheap, lua-dkjson, lua-inspect or lua-penlight");
        };
        project.write(&format!("scripts/lib/{name}.lua"), text);
    }
    let expected = json!([1, 4, "{ 1,\n  a = 2\n}", "{\"a\":[1,2]}", "2-4-6", "A Rat", true]);
    assert_eq!(project.session().run("go").map_err(|error| error.to_string()), Ok(expected));
}

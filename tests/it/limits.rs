//! Scripts and files that go past a limit, against the real binary under a cap on memory and time.

use crate::support::{COUNTER, Project, assert_has};

const TOO_LONG: &str = "ran too long";
const MEMORY: &str = "too much memory";

const RUNAWAYS: [(&str, &str); 33] = [
    ("while true do end", TOO_LONG),
    ("while true do pcall(function() while true do end end) end", TOO_LONG),
    ("while true do pcall(error, 'x') end", TOO_LONG),
    ("xpcall(error, function() while true do end end)", TOO_LONG),
    ("xpcall(function() while true do end end, function() while true do end end)", TOO_LONG),
    ("local function f() local c <close> = setmetatable({}, { __close = f }) while true do end end f()", TOO_LONG),
    ("setmetatable({}, { __gc = function() while true do end end })", "__gc"),
    ("string.find(('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40) .. 'b')", TOO_LONG),
    ("local s = ('a'):rep(1e7) while true do s:find(('a'):rep(5000) .. 'b', 1, true) end", TOO_LONG),
    ("local s = ('a'):rep(1e6) s:gsub('.-b', '')", TOO_LONG),
    ("table.move({}, 1, 2e9, 2)", TOO_LONG),
    ("table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 1)", TOO_LONG),
    ("while true do (''):rep(1e15) end", TOO_LONG),
    ("local s = ('x'):rep(2e7) while true do s:upper() end", TOO_LONG),
    ("local a, b = ('x'):rep(2e7), ('x'):rep(2e7) while a == b do end", TOO_LONG),
    ("local s = ('x'):rep(2e7) while true do local _ = s .. 'y' end", TOO_LONG),
    ("local g = Grid.new(2000, 2000) while true do g:counts(0) end", TOO_LONG),
    ("Grid.new(1000, 1000, 1):links({ turns = 2 }) Grid.new(2000, 2000, 1):deal({ gravity = 'down' })", TOO_LONG),
    ("pcall(string.rep, 'x', 1e12)", MEMORY),
    ("pcall(function() local s = 'x' while true do s = s .. s end end)", MEMORY),
    ("local t = {} while true do t[#t + 1] = {} end", MEMORY),
    ("local t = {} while true do t[#t + 1] = Grid.new(2000, 2000) end", MEMORY),
    ("Grid.new(100000, 100000)", "at most 4000000 cells"),
    ("local function f() return 1 + f() end f()", "stack overflow"),
    ("local function f() string.gsub('a', 'a', f) end f()", "overflow"),
    ("for i = 1, 1e9 do timer.after(1, 'go', i) end", "too many timers"),
    ("while true do effect.play('e', 1) end", "too many effects"),
    ("while true do sound.play('pop') end", "too many sounds"),
    ("while true do print('x') end", "too many lines"),
    ("local t = state for _ = 1, 1000 do t.next = {} t = t.next end", "nested more than 64"),
    ("local t = {} for _ = 1, 50 do t = { t, t } end state.t = t", "more than 2000000 values"),
    ("state.t = {} for i = 1, 3e6 do state.t[i] = i end", "more than 2000000 values"),
    ("pcall(run.refuse, 'no') state.score = 99", "no"),
];

fn runaways_are_stopped(half: usize) {
    let project = Project::with_game(COUNTER);
    let mut console = project.console(&["g"]);
    for (count, (body, message)) in RUNAWAYS.into_iter().skip(half).step_by(2).enumerate() {
        project.write(
            "scripts/g/game.lua",
            format!("{COUNTER}function game.go() state.score = -1 state.board:set(1, 1, 7) {body} end"),
        );
        console.ok("reload");
        let error = console.error("go");
        assert!(
            error.contains(message) && (error == "no" || error.starts_with("scripts/g/game.lua:")),
            "{body}: {error}"
        );
        project.write("scripts/g/game.lua", COUNTER);
        assert_eq!(console.ok("reload")["board"], serde_json::json!(["00", "00"]), "{body}");
        assert_eq!(console.ok("go")["score"], count + 1, "{body}");
    }
}

#[test]
fn a_runaway_rule_changes_nothing_and_the_next_save_recovers() {
    runaways_are_stopped(0);
}

#[test]
fn the_other_runaway_rules_do_the_same() {
    runaways_are_stopped(1);
}

#[test]
fn a_runaway_load_or_draw_is_stopped_and_the_next_save_recovers() {
    let project = Project::with_game(COUNTER);
    let mut console = project.console(&["g"]);
    for (line, message) in [
        ("while true do end", TOO_LONG),
        ("function game.draw() while true do end end", TOO_LONG),
        ("function game.draw() while true do draw.rect(1, 1, 'red') end end", "too many draw calls"),
        ("function game.draw() while true do draw.grid() end end", "too many draw calls"),
    ] {
        project.write("scripts/g/game.lua", format!("{COUNTER}{line}"));
        let error = console.error("reload");
        assert!(error.starts_with("scripts/g/game.lua:4:") && error.contains(message), "{line}: {error}");
        project.write("scripts/g/game.lua", COUNTER);
        console.ok("reload");
    }
    assert_eq!(console.ok("go")["score"], 1);
}

#[test]
fn a_huge_wait_is_refused_whole() {
    let project =
        Project::with_game(&format!("{COUNTER}function game.start() state.score = 0 timer.every(0.001, 'go') end"));
    let mut console = project.console(&["g"]);
    assert_has(&console.error("wait 1e12"), "at most 86400 seconds");
    assert_has(&console.error("wait 86400"), TOO_LONG);
    let reply = console.ok("wait 0.005");
    assert_eq!((reply["score"].as_i64(), reply["time"].as_f64()), (Some(5), Some(0.005)));
}

#[test]
fn honest_work_on_a_million_cells_fits_the_budget() {
    let rule = "local b = Grid.new(1000, 1000) for r = 1, b.rows do for c = 1, b.cols do b:set(r, c, b:get(r, c) + (r + c) % 2) end end return b:count(1)";
    let project = Project::with_game(&format!("{COUNTER}function game.go() {rule} end"));
    assert_eq!(project.console(&["g"]).ok("go")["result"], 500_000);
}

#[test]
fn input_past_a_stated_limit_is_refused() {
    let project = Project::with_game(&format!("{COUNTER}game.cells = {{ [0] = {{ image = 'huge.png' }} }}"));
    project.write("scripts/g/assets/huge.png", b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\x01\0\0\0\x01\0\0");
    project.run(&["console", "g"]).fails(1, "65536 by 65536 pixels; the limit is 4096");
    project.write("big.toml", "#".repeat(17 << 20));
    project.run(&["console", "mines", "--level", "big.toml"]).fails(1, "larger than the limit of 16 MiB");
    project.write("deep.toml", format!("rows = {}", "[".repeat(100_000)));
    project.run(&["console", "mines", "--level", "deep.toml"]).fails(1, "deep.toml:1:");
    project.write("wide.toml", format!("map = '{}'", ".".repeat(1001)));
    project.run(&["console", "mines", "--level", "wide.toml"]).fails(1, "wide.toml:1: the map has 1001 cols");
    project.run(&["console", "mines", "--set", "rows=1001"]).fails(2, "from 1 to 1000");
    project.run(&["console", "mines", "--level", "/dev/zero"]).fails(1, "not a plain file");
    let replies =
        project.run_with(&["console", "mines", "--json"], "x".repeat(5_000_000) + "\nflag 1 1\n").passes().replies();
    assert_eq!(
        (replies[1]["error"].as_str(), replies[2]["ok"].as_bool()),
        (Some("the line is longer than 65536 bytes"), Some(true))
    );
}

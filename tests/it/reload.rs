//! Hot reload, as the console's `reload` does it.

use gridling::Reloaded;
use serde_json::json;

use crate::support::{COUNTER, Project, assert_has};

#[test]
fn an_edited_required_function_is_used_by_the_next_action() {
    let project = Project::with_game(&format!(
        "{COUNTER}local worth = require('worth')\nfunction game.go() state.score = state.score + worth() end"
    ));
    project.write("scripts/g/worth.lua", "return function() return 1 end");
    let mut console = project.console(&["g"]);
    console.ok("go");
    project.write("scripts/g/worth.lua", "return function() return 10 end");
    assert_eq!(console.ok("go")["score"], 2);
    console.ok("reload");
    assert_eq!(console.ok("go")["score"], 12);
    project.write("scripts/g/worth.lua", "\nreturn function( end");
    assert!(console.error("reload").starts_with("scripts/g/worth.lua:2:"));
    assert_eq!(console.ok("go")["score"], 22);
}

#[test]
fn new_fields_and_timers_reach_the_run_and_its_undo_copies() {
    let game = |start: &str| {
        format!(
            "{COUNTER}function game.start() state.score, state.gone, state.me = 0, 1, {{}} state.also_me = state.me {start} end\nfunction game.go() state.gone = nil end\nfunction game.tick() state.score = state.score + 1 end\nfunction game.tock() end"
        )
    };
    let project = Project::with_game(&game("timer.every(10, 'tock')"));
    let mut session = project.session();
    session.run("go").and_then(|_| session.run("wait 1")).unwrap();
    project.write("scripts/g/game.lua", game("state.combo, state.me.lives = 0, 3 timer.every(0.5, 'tick')"));
    assert_eq!(session.reload(), Ok(Reloaded::Kept));
    session.run("wait 1").unwrap();
    assert_eq!(session.state(), json!({ "also_me": { "lives": 3 }, "combo": 0, "me": { "lives": 3 }, "score": 2 }));
    project.write("scripts/g/game.lua", game("state.combo, state.me.lives = 0, 3 timer.every(0.1, 'tick')"));
    session.reload().unwrap();
    session.run("wait 1").unwrap();
    assert_eq!(session.score(), 12.0);
    session.run("undo").unwrap();
    assert_eq!((&session.state()["combo"], &session.state()["gone"]), (&json!(0), &json!(1)));
}

#[test]
fn a_mod_is_never_applied_twice() {
    let project = Project::empty();
    let mut console = project.console(&["snake", "--mod", "double", "--set", "map=@*.."]);
    (0..3).for_each(|_| _ = console.ok("reload"));
    assert_eq!(console.ok("wait 0.1")["score"], 2);
}

#[test]
fn scripts_that_can_not_draw_the_old_state_wait_for_a_restart() {
    let project = Project::with_game(COUNTER);
    let mut console = project.console(&["g"]);
    console.ok("go");
    project.write("scripts/g/game.lua", format!("{COUNTER}function game.start() state.board = {{ 'new' }} end\nfunction game.text() return {{ state.board[1] }} end"));
    assert_has(&console.error("reload"), "`restart` takes them");
    assert_eq!(console.ok("go")["score"], 2);
    assert_eq!(console.ok("restart")["board"], json!(["new"]));
}

#[test]
fn only_a_change_of_options_restarts_a_level() {
    let project = Project::empty();
    project.write("levels/mines/classic.toml", "rows = 4");
    let mut session = gridling::Session::start(&project.library(), gridling::RunSpec::new("mines")).unwrap();
    let seed = session.seed();
    session.run("flag 1 1").unwrap();
    assert_eq!((session.reload(), session.unranked()), (Ok(Reloaded::Unchanged), None));
    project.write("levels/mines/classic.toml", "title = 'Four'\nrows = 4");
    assert_eq!((session.reload(), session.state()["flags"].as_i64()), (Ok(Reloaded::Kept), Some(1)));
    project.write("levels/mines/classic.toml", "rows = 5");
    assert_eq!((session.reload(), session.text().unwrap().len(), session.seed()), (Ok(Reloaded::Restarted), 5, seed));
    assert_eq!(session.unranked(), Some("the scripts changed"));
}

#[test]
fn a_save_opens_under_newer_scripts() {
    let project = Project::with_game(COUNTER);
    project.run_with(&["console", "g"], "go\nsave run.json\n").passes();
    project.write("scripts/g/game.lua", COUNTER.replace("state.score = 0", "state.score, state.combo = 0, 5"));
    let mut console = project.console(&["g"]);
    assert_eq!((console.ok("load run.json")["score"].as_i64(), console.state()["combo"].as_i64()), (Some(1), Some(5)));
}

#[test]
fn a_reload_in_the_console_says_what_check_would_about_the_saved_files() {
    let project = Project::with_game(COUNTER);
    project.write("scripts/g/game.lua", format!("{COUNTER}game.profiles = {{}}"));
    project.write("levels/g/other.toml", "sise = 3");
    let said = project.run_with(&["console", "g"], "reload").passes().err;
    assert_has(&said, "game.lua:4: warning: game.profiles is never used");
    assert_has(&said, "other.toml:1: unknown option `sise`");
}

#[test]
fn a_field_that_is_renamed_in_mid_run_needs_a_restart() {
    let script = |field: &str| {
        format!("{COUNTER}function game.go() state.{field} = (state.{field} or 0) + 1 return state.{field} end")
    };
    let project = Project::with_game(&script("keys"));
    let mut console = project.console(&["g"]);
    console.ok("go");
    project.write("scripts/g/game.lua", script("held_keys"));
    assert_has(&console.error("reload"), "this run keeps `state.keys`");
    assert_eq!(console.ok("go")["result"], 2);
    console.ok("restart");
    console.ok("go");
    assert_eq!(console.state()["held_keys"], 1);
}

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

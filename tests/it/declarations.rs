//! Undo, endings, live options, data files and sheets, and which game of a name is meant.

use gridling::{Reloaded, RunSpec, Session, Status};
use serde_json::json;

use crate::support::{COUNTER, Project, assert_has, repository};

fn counter(more: &str) -> Project {
    Project::with_game(&format!("{COUNTER}{more}"))
}

#[test]
fn undo_is_refused_unranked_or_ranked_as_the_game_says() {
    let after_undo = |more: &str| {
        let mut session = Session::start(&counter(more).library(), RunSpec::new("g")).unwrap();
        session.run("go").and_then(|_| session.run("wait 5")).unwrap();
        (session.run("undo").is_ok(), session.unranked().is_some(), session.time())
    };
    assert_eq!(after_undo("game.undo = 'never'"), (false, false, 5.0));
    assert_eq!(after_undo(""), (true, true, 0.0));
    assert_eq!(after_undo("game.undo = 'ranked'"), (true, false, 0.0));
    assert_eq!(after_undo("game.undo = 'ranked' game.score = { format = 'time' }"), (true, false, 5.0));
}

#[test]
fn an_action_that_joins_is_undone_with_the_one_before() {
    for joining in [
        "game.actions.look = { undo = 'join' } game.look = game.go",
        "game.actions.look = {} function game.look() game.go() run.join() end",
    ] {
        let mut session = counter(joining).session();
        let scores = ["go", "go", "look", "look", "undo", "redo", "undo", "look"].map(|line| {
            session.run(line).unwrap();
            session.score()
        });
        assert_eq!(scores, [1.0, 2.0, 3.0, 4.0, 1.0, 4.0, 1.0, 2.0]);
        assert!(session.run("redo").is_err());
    }
}

#[test]
fn only_a_win_can_be_taken_up_again_and_a_tie_has_no_winner() {
    let project = counter(
        "game.actions.on = { after_win = true } function game.on() end\nfunction game.go() state.score = state.score + 1; ({ run.win, run.tie })[state.score]() end",
    );
    let mut console = project.console(&["g"]);
    assert_has(&console.error("on"), "only for after a win");
    assert_eq!(console.ok("go").get("winner"), None);
    assert_eq!(console.ok("on")["status"], "playing");
    let tied = console.ok("go");
    assert_eq!([&tied["status"], &tied["winner"]], [&json!("tie"), &json!(0)]);
    console.error("on");
    let printed = project.run_with(&["console", "g"], "go\non\ngo").out;
    assert_has(&printed, "Buttons: on");
    assert_has(&printed, "It's a tie.");
}

#[test]
fn a_live_option_changes_with_no_restart() {
    let script = |speed, size| {
        format!(
            "{COUNTER}game.options = {{ speed = {{ default = {speed}, live = true }}, size = {{ default = {size} }} }}\nfunction game.go() state.score = state.score + level.speed end"
        )
    };
    let project = Project::with_game(&script(1, 1));
    let mut session = project.session();
    let mut score_after = |speed, size| {
        project.write("scripts/g/game.lua", script(speed, size));
        session.reload().unwrap();
        session.run("go").unwrap();
        session.score()
    };
    assert_eq!([score_after(1, 1), score_after(10, 1), score_after(10, 2)], [1.0, 11.0, 10.0]);
}

#[test]
fn a_data_file_reads_as_a_clean_one_counts_in_the_hash_and_reloads() {
    let project = counter("function game.go() return { assets.text('a/words.txt'), assets.lines('a/words.txt') } end");
    project.write("scripts/g/assets/a/words.txt", "\u{feff}one \r\n\r\n two\r\n");
    let mut session = project.session();
    assert_eq!(session.run("go").unwrap(), json!(["one \n\n two\n", ["one", " two"], [1, 3]]));
    project.write("old.play", session.play_file());
    project.write("scripts/g/assets/a/words.txt", "three");
    assert_eq!(session.reload().unwrap(), Reloaded::Kept);
    assert_eq!(session.run("go").unwrap()[0], "three");
    assert_has(&project.run(&["test", "old.play"]).passes().err, "recorded with other scripts");
}

#[test]
fn bad_use_is_named_with_its_file_and_line() {
    let sheet = "'s.png', { sheet = { 16, 16 }, frame = 9999 }";
    for (script, message) in [
        ("assets.text('word.txt')", "there is no scripts/g/assets/word.txt; did you mean `words.txt`?"),
        ("assets.lines('../game.lua')", "the asset name `../game.lua` must stay inside"),
        (
            &format!("function game.draw() draw.image(1, 1, {sheet}) end"),
            "frame 9999 is outside its sheet: s.png has frames 1 to",
        ),
        ("game.cells = { { image = 's.png', sheet = { 16, 16 }, frame = 0 } }", "frame 0 is outside its sheet"),
        ("game.cells = { { image = 's.png', sheet = { 0, 16 } } }", "s.png is"),
        ("game.cells = { { image = 's.png', frame = 2 } }", "`frame` needs `sheet"),
        (
            "function game.draw() draw.rect(1, 1, 'red', { action = { 'goo' } }) end",
            "`action` is wrong: unknown action `goo`; did you mean `go`?",
        ),
        (
            "function game.draw() draw.rect(1, 1, 'red', { action = { 'go', 1 } }) end",
            "`action` is wrong: the command is `go`",
        ),
        ("function game.draw() return profile.gold end", "there is no `profile` unless the game declares one"),
        (
            "game.actions.paint = { on = 'sweep' } game.paint = game.go",
            "game.actions.paint: a sweep needs `cell = true`",
        ),
        (
            "game.actions.pull, game.actions.smear = { on = 'drag' }, { on = 'sweep', cell = true } game.pull, game.smear = game.go, game.go",
            "the actions `pull` and `smear` both need the left button",
        ),
    ] {
        let project = counter(script);
        project.write("scripts/g/assets/words.txt", "one");
        project.write(
            "scripts/g/assets/s.png",
            std::fs::read(repository().join("scripts/delve/assets/sprites.png")).unwrap(),
        );
        project.run(&["check", "g"]).fails(1, &format!("scripts/g/game.lua:4: {message}"));
    }
}

#[test]
fn a_declaration_of_the_wrong_shape_is_an_error_and_a_function_of_its_name_is_a_rule() {
    let project = counter(
        "game.actions.profile = { args = { 'name' } }
function game.profile(name) return game.layout() .. name end
function game.layout() return 'mage' end",
    );
    project.write("tests/plays/first.play", "game g\nprofile x\ngo\n:undo\nexpect score 0");
    project.run(&["test"]).passes();
    assert_eq!(project.session().run("profile x").unwrap(), "magex");
    assert_eq!(project.run(&["check", "g"]).passes().err, "");
    counter("game.undo = 'nevr'").run(&["console", "g"]).fails(1, "did you mean `never`?");
    counter("game.layout = { 'a' }").run(&["console", "g"]).fails(1, "game.lua:4: game.layout");
    let slip = counter("game.profiles = {}").run(&["check", "g"]).passes().err;
    assert_has(&slip, "game.lua:4: warning: game.profiles is never used; did you mean `profile`?");
    let unreached =
        counter("function game.score_up() run.wn() end function game.score_op() end\nlocal _ = game.score_up");
    let said = unreached.run(&["check", "g"]).passes().err;
    assert_has(&said, "game.lua:4: warning: there is no function `run.wn`; did you mean `win`?");
    assert_has(&said, "game.score_op is never used; did you mean `score_up`?");
    let beside = counter("game.title = 'A'\ngame.titel = 'B'").run(&["check", "g"]).passes().err;
    assert_has(&beside, "game.lua:5: warning: game.titel is never used");
}

#[test]
fn every_host_command_takes_a_colon() {
    let mut console = counter("").console(&["g"]);
    console.ok("go");
    for line in [":undo", ":redo", ":wait 1", ":pause", ":resume", ":state", ":help", ":restart", ":new"] {
        console.ok(line);
    }
    assert_has(&console.error(":undp"), "did you mean `:undo`?");
}

#[test]
fn a_game_that_lists_no_classic_level_has_none() {
    let project = counter("game.levels = { 'one' }");
    project.write("levels/g/one.toml", "title = 'The first'");
    assert_has(&project.run(&["console", "g"]).passes().out, "The first");
    project.run(&["console", "g", "--level", "classic"]).fails(2, "its first is `one`");
}

#[test]
fn the_console_staggers_hexagons() {
    assert_has(&counter("game.layout = 'hex'").run(&["console", "g"]).out, "1 | 0 0  | 1\n2 |  0 0 | 2");
}

#[test]
fn a_game_whose_name_a_bundled_one_has_taken_stands_whole_and_alone() {
    let project = Project::empty();
    project.run_with(&["console", "delve"], ":profile {\"theirs\": 1}").passes();
    project.write(
        "../home/scripts/delve/game.lua",
        format!("{COUNTER}game.profile = {{ own = 1 }}\nfunction game.go() return pcall(require, 'z' .. 'h') end"),
    );
    // Gridling's source folder, as the project, is no more the person's than the built-in files are.
    for folder in [project.path(""), repository().to_owned()] {
        let run = |args: &[&str], input| {
            project.run_with(&[args, &["--dir", folder.to_str().unwrap()]].concat(), input).passes()
        };
        let replies = run(&["console", "delve", "--json"], "go\n:profile").replies();
        assert_eq!([&replies[1]["result"], &replies[2]["result"]], [&json!(false), &json!({ "own": 1 })]);
        let listing = run(&["list", "--json"], "").replies().remove(0);
        let delve = listing["games"].as_array().unwrap().iter().find(|game| game["name"] == "delve").unwrap();
        assert_eq!(delve["levels"].as_array().unwrap().len(), 1);
    }
    project.write("levels/jewels/mine.toml", "title = 'Mine'");
    let spec = RunSpec::new("jewels").level("mine");
    assert_eq!(Session::start(&project.library(), spec).unwrap().status(), Status::Playing);
}

//! The command line and the console.

use crate::support::{Project, assert_has};

#[test]
fn the_json_console_prints_a_line_at_the_start_and_one_for_each_command() {
    let finished = Project::empty()
        .run_with(
            &["console", "mines", "--json", "--set", r"map=*..\n..."],
            "dig 1 3\nwait 1.5\n\ndig 9 9\nquit\ndig 2 1\n",
        )
        .passes();
    let lines: Vec<&str> = finished.out.lines().collect();
    assert_eq!(
        lines[2],
        r##"{"ok":true,"status":"playing","score":0,"time":1.5,"board":["#1 ","#1 "],"result":null}"##
    );
    assert!(lines.len() == 5 && lines[3].starts_with(r#"{"ok":false"#) && lines[3].contains("outside the board"));
}

#[test]
fn a_first_command_of_one_letter_is_answered_at_once() {
    let project =
        Project::with_game("game.actions = { a = {} } function game.start() end function game.a() return 1 end");
    assert_eq!(project.console(&["g"]).ok("a")["result"], 1);
}

#[test]
fn a_person_gets_numbered_rows_and_columns_and_a_lost_game_exits_0() {
    let finished = Project::empty().run_with(&["console", "mines", "--set", "map=.*."], "dgi 1 1\ndig 1 2\n").passes();
    assert_has(&finished.out, "    1 2 3\n  +-------+\n1 | # * # | 1");
    assert_has(&finished.out, "Game over. You dug up a mine");
    assert_has(&finished.err, "did you mean `dig`?");
}

#[test]
fn a_wrong_call_exits_2_and_says_what_was_meant() {
    let project = Project::empty();
    for (args, message) in [
        (&["console", "snek"][..], "did you mean `snake`?"),
        (&["console", "mines", "--level", "exprt"], "did you mean `expert`?"),
        (&["console", "mines", "--mod", "night"], "did you mean `knight`?"),
        (&["console", "mines", "--set", "rows"], "KEY=VALUE"),
        (&["console", "mines", "--set", "row=3"], "did you mean `rows`?"),
        (&["list", "--dir", "nowhere"], "is not a folder"),
        (&["test"], "no play file"),
        (&["frobnicate"], "unrecognized"),
    ] {
        project.run(args).fails(2, message);
    }
}

#[test]
fn with_no_display_it_points_to_the_console() {
    let project = Project::empty();
    project.run(&[]).fails(1, "gridling console");
    // A display whose socket would be in this project's own folder, and is not.
    let output = project.command(&["play", "mines"]).env("DISPLAY", project.path("no-display")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && message.contains("gridling console") && !message.contains("panicked"),
        "{message}"
    );
}

#[test]
fn version_help_and_completions_print() {
    let project = Project::empty();
    assert_has(&project.run(&["--version"]).passes().out, env!("CARGO_PKG_VERSION"));
    assert_has(&project.run(&["--help"]).passes().out, "replay");
    ["bash", "zsh", "fish"]
        .into_iter()
        .for_each(|shell| assert_has(&project.run(&["completions", shell]).passes().out, "no-board"));
}

#[test]
fn each_kind_of_failed_expectation_names_its_line() {
    let project = Project::empty();
    for (lines, message) in [
        ("expect status won", "expected status to be \"won\", but it is \"playing\""),
        ("expect score 3", "expected score to be 3, but it is 0"),
        ("expect row 1 \"#\"", "but it is \"###\""),
        ("expect state.flags 1", "expected state.flags to be 1"),
        ("expect state.word \"null\"", "to be \"null\", but it is nil"),
        ("dig 5 5", "was refused"),
        ("flag 1 1\nexpect refused", "expected to be refused"),
        ("expect luck", "`expect` takes"),
        ("format 2", "a newer one may read it"),
    ] {
        project.write("a.play", format!("game mines\nset map=*..\n{lines}"));
        project.run(&["test", "a.play"]).fails(1, "a.play:3:").fails(1, message);
    }
    project.write("a.play", "game mines\nscripts 0123\n");
    assert_has(&project.run(&["test", "a.play"]).passes().err, "a.play:2: warning");
}

#[test]
fn a_win_after_an_undo_says_that_it_is_unranked_and_why() {
    let finished =
        Project::empty().run_with(&["console", "link", "--set", "map=AA"], "pick 1 2\nundo\npick 1 1\npick 1 2\n");
    assert_has(&finished.passes().out, "Unranked: a move was undone.");
}

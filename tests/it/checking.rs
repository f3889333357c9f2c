//! What `check` finds beyond crashes: things kept outside `state`, broken assets, and files that nothing reads.

use gridling::{RunSpec, Session};

use crate::support::{COUNTER, Project, assert_has, repository};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/samples").join(name)).unwrap()
}

#[test]
fn a_variable_that_lives_outside_state_is_named() {
    for (script, name) in [
        (
            "local tries = 0\nfunction game.go() tries = tries + 1 if tries % 2 == 1 then run.refuse('no') end end",
            "tries",
        ),
        ("game.seen = {}\nfunction game.go() game.seen[#game.seen + 1] = 1 state.score = #game.seen end", "game.seen"),
        ("local row\nfunction game.draw() row = draw.pointer() end function game.go() state.score = row end", "row"),
    ] {
        let finished = Project::with_game(&format!("{COUNTER}{script}")).run(&["check", "g"]);
        finished.fails(1, "game.lua:5: state is kept outside `state`").fails(1, &format!("`{name}` changes in play"));
    }
}

#[test]
fn a_cache_passes_and_a_change_before_a_refusal_gets_a_warning() {
    let cache = "local squares = {}\nfunction game.go() local n = state.score squares[n] = squares[n] or n * n state.score = n + 1 end";
    assert_eq!(Project::with_game(&format!("{COUNTER}{cache}")).run(&["check", "g"]).passes().err, "");
    let refusing = "local tries = 0\nfunction game.go() tries = tries + 1 run.refuse('no') end";
    let finished = Project::with_game(&format!("{COUNTER}{refusing}")).run(&["check", "g"]).passes();
    assert_has(&finished.err, "game.lua:5: warning: game.go changes `tries` and then refuses");
}

#[cfg(feature = "window")]
#[test]
fn every_kind_of_asset_passes_whole_and_is_reported_when_cut_short() {
    let project = Project::with_game(&format!("{COUNTER}function game.draw() draw.image(1, 1, 'red.jpg') end"));
    let png = std::fs::read(repository().join("scripts/delve/assets/icon.png")).unwrap();
    let assets = ["red.jpg", "tone.ogg", "tone.mp3", "tone.flac"].map(|name| (name, sample(name)));
    for (name, bytes) in assets.into_iter().chain([("unused.png", png)]) {
        let file = format!("scripts/g/assets/{name}");
        project.write(&file, &bytes[..40]);
        project.run(&["check", "g"]).fails(1, &format!("{file}: "));
        project.write(&file, bytes);
        project.run(&["check", "g"]).passes();
    }
}

#[test]
fn a_file_that_nothing_reads_gets_a_warning_until_a_mod_reads_it() {
    let project = Project::empty();
    project.write("levels/mines/tiny.field", "*..");
    project.write("levels/mine/lost.toml", "");
    let warnings = project.run(&["check", "levels/mines/tiny.field"]).passes().err;
    assert_has(&warnings, "levels/mines/tiny.field: warning: nothing reads this file");
    assert_has(&warnings, "levels/mine: warning: nothing reads this, as no game has that name; did you mean `mines`?");

    let reader = "game.formats.field = function(text) return { { map = text, marks = false } } end level.marks = true";
    project.write("scripts/mines/mods/fields.lua", reader);
    assert!(!project.run(&["check", "levels/mines/tiny.field"]).passes().err.contains("tiny.field"));
    let mut session =
        Session::start(&project.library(), RunSpec::new("mines").level("tiny").with_mod("fields")).unwrap();
    ["flag 1 1", "flag 1 1"].into_iter().for_each(|line| _ = session.run(line).unwrap());
    assert_eq!(session.text().unwrap(), ["?##"]);
}

#[test]
fn many_levels_are_listed_and_checked_within_a_tests_cap_on_time() {
    let project = Project::empty();
    project.write("levels/sokoban/big.xsb", "; A level\n#####\n#@$.#\n#####\n\n".repeat(600));
    assert_has(&project.run(&["check", "levels/sokoban/big.xsb"]).passes().out, "Checked 600 levels");
    (0..1000)
        .for_each(|number| project.write(&format!("levels/mines/n{number}.toml"), format!("title = 'N {number}'")));
    project.write("levels/mines/n7.toml", "mine = 3");
    let listing = project.run(&["list"]).passes().out;
    assert_has(&listing, "N 999");
    assert_has(&listing, "broken: levels/mines/n7.toml:1: unknown option `mine`");
}

//! Files as people save them, and the stored formats.

use crate::support::{BUNDLED, COUNTER, Project, assert_has, repository};

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
}

fn ways_to_save(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n"),
        text.replace('\n', "\n\n"),
        text.replace('\n', "\n\t  "),
        text.trim_end().to_owned(),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)])
        .collect()
}

#[test]
fn every_kind_of_file_reads_the_same_however_it_was_saved() {
    let files = [
        (
            "scripts/g/game.lua",
            "game.options = { map = {} }\ngame.cells = require('cells')\ngame.actions = { go = { cell = true } }\nfunction game.start()\nstate.board = Grid.from_map(level.map)\nend\nfunction game.go(r, c)\nstate.board:set(r, c, 1)\nend\n",
        ),
        ("scripts/g/cells.lua", "return {\n[0] = { char = '.' },\n{ char = '雷' },\n}\n"),
        ("levels/g/a.toml", "title = '标题'\nmap = \"\"\"\n.雷.\n...\n\"\"\"\n"),
        ("a.play", "game g\nlevel a\n# a comment\ngo 2 3\nexpect row 1 \".雷.\"\nexpect row 2 \"..雷\"\n"),
        ("input", "go 2 3\nwait 1\n"),
    ];
    for way in 0..ways_to_save("").len() {
        let project = Project::empty();
        files.iter().for_each(|(file, text)| project.write(file, &ways_to_save(text)[way]));
        project.run(&["test", "a.play"]).passes();
        let replies = project
            .run_with(&["console", "g", "--level", "a", "--json"], &ways_to_save(files[4].1)[way])
            .passes()
            .replies();
        assert_eq!(
            (replies.len(), &replies[2]["board"], &replies[2]["time"]),
            (3, &serde_json::json!([".雷.", "..雷"]), &1.0.into()),
            "way {way}"
        );
    }
}

#[test]
fn bytes_that_are_not_utf8_are_replaced_and_a_warning_names_the_file() {
    let project = Project::with_game(&format!("{COUNTER}function game.go() state.score = require('late') end"));
    project.write("levels/g/a.toml", b"\ntitle = 'caf\xe9'");
    project.write("scripts/g/late.lua", b"return 7 -- \xc9\xa8\xc0\xd7");
    project.write("a.play", b"game g\nlevel a\n# caf\xe9\ngo\nexpect score 7");
    let warning =
        |place: &str| format!("{place}: warning: some bytes are not UTF-8, and were replaced; save it as UTF-8\n");
    let [level, module] = ["levels/g/a.toml:2", "scripts/g/late.lua:1"].map(warning);
    let played = project.run_with(&["console", "g", "--level", "a"], b"# \xe9\ngo\ngo\n").passes();
    assert_has(&played.out, "g: caf\u{fffd}, seed");
    assert_eq!(played.err, [&*level, &warning("standard input"), &module].concat());
    assert_eq!(project.run(&["test", "a.play"]).passes().err, [&*warning("a.play:3"), &level, &module].concat());
    assert_eq!(project.run(&["check", "g"]).passes().err, module + &level);
}

#[test]
fn words_may_be_in_any_letter_case() {
    let project = Project::empty();
    project.write("levels/link/Mine.TOML", "Title = 'x'\nGRAVITY = 'Down'\nturns = '3'\nMap = 'AA'");
    project.write(
        "a.play",
        "GAME Link\nLEVEL mine\nSET Outside=FALSE\nSEED 1\nPICK 1 1\nWAIT 1\nUNDO\nRedo\nPick 1 2\nEXPECT STATUS WON",
    );
    project.run(&["test", "a.play"]).passes();
}

#[test]
fn what_is_ambiguous_gets_its_file_line_and_cause() {
    let project = Project::empty();
    for (level, message) in [
        (&b"# two\nmap = '''\n...\n\n.*\n...\n'''"[..], "a.toml:5: row 2 of the map has 2 cells, but row 1 has 3"),
        (b"map = '''\n...\n.x.\n'''", "a.toml:3: the map has `x` at row 2, column 2"),
        (b"rows = 5\nRows = 6", "a.toml:2: `Rows` is also set on line 1"),
        (b"\nminse = 5", "a.toml:2: unknown option `minse`; did you mean `mines`?"),
        (b"rows = 2.5", "a.toml:1: option `rows` must be a whole number"),
        (b"rows = 5\ncols = ", "a.toml:2:"),
        (b"rows\xc2\xa0= 5", "U+00A0"),
    ] {
        project.write("a.toml", level);
        project.run(&["console", "mines", "--level", "a.toml"]).fails(1, message);
    }
    project.write("a.lua", "\x1b[1m-- pasted from a terminal");
    project.run(&["console", "mines", "--mod", "a.lua"]).fails(1, "a.lua:1:");
    project.write("a.toml", "title = 'x'\nmap = 'ABA'");
    project.run(&["console", "link", "--level", "a.toml"]).fails(1, "a.toml:2: The map has an odd number of B tiles");
}

#[test]
fn a_broken_game_or_level_hides_no_other_and_editors_files_are_not_listed() {
    let project = Project::with_game(COUNTER);
    for (file, text) in [
        ("scripts/bad/game.lua", "oops("),
        ("levels/g/a10.toml", ""),
        ("levels/g/a2.toml", "="),
        ("levels/g/4913", ""),
        ("levels/g/.#a.toml", ""),
        ("levels/g/a.toml~", ""),
        ("scripts/g/game.lua~", ""),
    ] {
        project.write(file, text);
    }
    let games = project.run(&["list", "--json"]).passes().replies().remove(0)["games"].take();
    let bad = games.as_array().unwrap().iter().find(|game| game["name"] == "bad").unwrap();
    assert_has(bad["error"].as_str().unwrap(), "scripts/bad/game.lua:1:");
    let levels: Vec<_> = games.as_array().unwrap().iter().find(|game| game["name"] == "g").unwrap()["levels"]
        .as_array()
        .unwrap()
        .iter()
        .map(|level| (level["name"].as_str().unwrap(), level["error"].is_null()))
        .collect();
    assert_eq!(
        (games.as_array().unwrap().len(), levels),
        (BUNDLED.len() + 2, vec![("classic", true), ("a2", false), ("a10", true)])
    );
}

#[test]
fn a_later_root_hides_an_earlier_one() {
    let project = Project::empty();
    let rows = || {
        project.run(&["console", "mines", "--level", "beginner", "--json"]).passes().replies()[0]["board"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(rows(), 9);
    project.write("../home/levels/mines/beginner.toml", "rows = 4");
    assert_eq!(rows(), 4);
    project.write("levels/mines/beginner.lua", "level.rows = 3");
    assert_eq!(rows(), 3);
}

#[test]
fn a_format_1_save_still_opens() {
    let project = Project::empty();
    let mut console = project.console(&["snake"]);
    let loaded =
        console.ok(&format!("load {}", repository().join("tests/samples/format-1/saves/snake.json").display()));
    assert_eq!((&loaded["score"], &loaded["time"]), (&1.into(), &1.05.into()));
    assert_eq!(&console.ok("wait 0.05")["board"][7].as_str().unwrap()[6..7], "@");
}

#[test]
fn the_console_never_saves_over_what_it_can_not_read() {
    let project = Project::empty();
    let mut console = project.console(&["mines"]);
    for (text, message) in [("{\"format\":3,\"spec\":7}", "from a newer Gridling"), ("{\"format\":1,\"spe", "")] {
        project.write("run.json", text);
        assert_has(&console.error("load run.json"), message);
        assert_has(&console.error("save run.json"), "left alone");
        assert_eq!(project.read("run.json"), text);
    }
    assert_has(&console.error("save run.json/inside"), "can't be written");
    console.ok("flag 1 1");
}

#[test]
fn a_kill_during_saves_leaves_a_whole_file() {
    use std::io::Write;
    let project = Project::empty();
    let args = ["mines", "--no-board", "--set", "rows=200", "--set", "cols=200"];
    for round in 0..12 {
        let mut console = project.console(&args);
        console.ok("save run.json");
        console.child.0.stdin.as_mut().unwrap().write_all("flag 1 1\nsave run.json\n".repeat(200).as_bytes()).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(1700 * round));
        drop(console);
        project.console(&args).ok("load run.json");
    }
}

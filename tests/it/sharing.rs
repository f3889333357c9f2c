//! Archives, programs and `install`. `web/tests` plays the pages.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;

use crate::support::{COUNTER, Project, assert_has, files_under, repository};

type Contents = BTreeMap<String, Vec<u8>>;

fn unzip(project: &Project, file: &str) -> Contents {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(project.path(file)).unwrap()).unwrap();
    let count = zip.len();
    let read = |at| {
        let (mut entry, mut bytes) = (zip.by_index(at).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(entry.name_raw().into()).unwrap(), bytes)
    };
    (0..count).map(read).collect()
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A game with a bundled library that it has changed, one of its own, a level, a mod and a licence.
fn author() -> Project {
    let game = "game.title = 'Gems'\ngame.options = { step = { default = 1 } }\ngame.cells = { [0] = { emoji = '💎' } }
        function game.go() state.score = state.score + level.step * require('show').worth end";
    let project = Project::with_game(&format!("{COUNTER}{game}"));
    project.write("scripts/lib/show.lua", "return { worth = require('deep.worth') }");
    project.write("scripts/lib/deep/worth.lua", "return 10");
    project.write("scripts/lib/unused.lua", "return '🦄'");
    project.write("scripts/g/mods/more.lua", "local go = game.go function game.go() go() go() end");
    project.write("scripts/g/.game.lua.swp", "junk");
    project.write("scripts/g/index.html", "an earlier export");
    project.write("levels/g/big.toml", "step = 3");
    project.write("LICENSE", "All mine.");
    project
}

/// Someone else, with the file that `author` exports for these arguments.
fn friend(author: &Project, file: &str, args: &[&str]) -> Project {
    author.run(&[&["export"], args, &[file]].concat()).passes();
    let friend = Project::empty();
    std::fs::copy(author.path(file), friend.path(file)).unwrap();
    friend
}

fn score_after_go(project: &Project, args: &[&str]) -> i64 {
    let replies = project.run_with(&[&["console", "--json"], args].concat(), "go").passes().replies();
    replies[1]["score"].as_i64().unwrap()
}

#[test]
fn an_archive_holds_what_its_game_needs_and_nothing_else() {
    let author = author();
    author.run(&["export", "g", "g.gridling", "again.gridling"]).passes();
    let contents = unzip(&author, "g.gridling");
    let expected = "emoji/1f389.svg emoji/1f3c1.svg emoji/1f48e.svg emoji/1f9e9.svg gridling.toml icon.svg \
        levels/g/big.toml licences/LICENSE licences/gridling/CREDITS.md licences/gridling/LICENSE scripts/g/game.lua \
        scripts/g/mods/more.lua scripts/lib/deep/worth.lua scripts/lib/show.lua";
    assert_eq!(contents.keys().map(String::as_str).collect::<Vec<_>>().join(" "), expected);
    assert_eq!(contents["icon.svg"], contents["emoji/1f48e.svg"]);
    assert_eq!(contents, unzip(&author, "again.gridling"));
}

#[test]
fn an_archive_plays_as_its_author_had_it_and_installs_nothing() {
    let friend = friend(&author(), "g.gridling", &["g", "--level", "big", "--mod", "more"]);
    friend.write("scripts/lib/deep/worth.lua", "return 0");
    assert_eq!(score_after_go(&friend, &["g.gridling"]), 60);
    assert_eq!(score_after_go(&friend, &["g.gridling", "--level", "classic"]), 20);
    friend.run(&["check", "g.gridling"]).passes();
    friend.run(&["console", "g.gridling", "mines"]).fails(2, "unknown game `mines`");
    assert!(!friend.path("../home").exists());
}

#[test]
fn a_level_and_a_mod_from_anywhere_go_along_and_replace_none() {
    let author = author();
    author.write("loose/big.toml", "step = 5");
    author.write("loose/none.lua", "");
    let friend = friend(&author, "g.gridling", &["g", "--level", "loose/big.toml", "--mod", "loose/none.lua"]);
    assert_eq!(score_after_go(&friend, &["g.gridling"]), 50);
    assert_eq!(score_after_go(&friend, &["g.gridling", "--level", "big"]), 30);
}

#[test]
fn an_archive_of_format_1_still_plays() {
    let files = files_under(&repository().join("tests/samples/format-1"), "gridling");
    assert_eq!(score_after_go(&Project::empty(), &[files[0].to_str().unwrap()]), 60);
}

#[test]
fn a_game_that_fails_its_check_is_not_exported() {
    let project = Project::with_game(&format!("{COUNTER}function game.go() error('ouch') end"));
    project.run(&["export", "g", "g.gridling"]).fails(1, "game.lua:4: ouch");
    assert!(!project.path("g.gridling").exists());
}

#[test]
fn wrong_calls_of_export_cost_no_file() {
    let project = author();
    for (args, message) in [
        (&["g"][..], "name a game and a file"),
        (&["gg", "a.gridling"], "unknown game `gg`"),
        (&["g", "a.gridling", "--level", "small"], "unknown level `small`"),
        (&["g", "levels"], "is a folder"),
        (&["g", "a.zip"], "ends in .gridling"),
        (&["g", "a.gridling", "LICENSE"], "is left alone"),
    ] {
        project.run(&[&["export"], args].concat()).fails(2, message);
    }
    assert_eq!((project.read("LICENSE"), project.path("a.gridling").exists()), ("All mine.".into(), false));
}

#[test]
fn a_bad_archive_is_refused_and_nothing_is_written() {
    let (cover, game) = (("gridling.toml", "format = 1\ngame = 'g'"), ("scripts/g/game.lua", COUNTER));
    let good = zip_of(&[cover, game]);
    let place_of = |part: &[u8]| good.windows(part.len()).rposition(|bytes| bytes == part).unwrap();
    let changed = |at: usize, new: &[u8]| [&good[..at], new, &good[at + new.len()..]].concat();
    let size_at = place_of(b"PK\x01\x02") + 24;
    let mut link = zip::ZipWriter::new_append(Cursor::new(good.clone())).unwrap();
    link.add_symlink("scripts/g/link.lua", "../../..", SimpleFileOptions::DEFAULT).unwrap();
    let outside = ["../evil.lua", "/evil.lua", "scripts/g/../../../evil.lua", "..\\evil.lua", "C:/evil.lua"];
    let mut cases = vec![
        (Vec::new(), "is damaged"),
        (good[..good.len() / 2].to_vec(), "is damaged"),
        (changed(place_of(b"Grid.new"), b"grid"), "is damaged"),
        (changed(size_at, &5u32.to_le_bytes()), "is damaged"),
        (changed(size_at, &(1u32 << 30).to_le_bytes()), "is too large"),
        (zip_of(&[game]), "has no gridling.toml"),
        (zip_of(&[cover]), "lacks its game"),
        (zip_of(&[cover, game, ("scripts/g", "")]), "both a file and a folder"),
        (zip_of(&[("gridling.toml", "format = 2\ngame = [1]"), game]), "is too new"),
        (zip_of(&[("gridling.toml", "format = 1\ngame = 3"), game]), "gridling.toml:2: "),
        (zip_of(&[("gridling.toml", "format = 1\nlevel = '/a.toml'"), game]), "gridling.toml:2: names a path outside"),
        (link.finish().unwrap().into_inner(), "names a path outside"),
    ];
    cases.extend(outside.map(|name| (zip_of(&[cover, game, (name, "")]), "names a path outside")));
    let project = Project::empty();
    for (bytes, message) in cases {
        project.write("a.gridling", bytes);
        for call in ["console", "install"] {
            assert_has(&project.run(&[call, "a.gridling"]).fails(1, message).err, "a.gridling");
        }
    }
    assert!(!project.path("../home").exists());
    project.write("a.gridling", zip_of(&[cover, game, ("__MACOSX/._game.lua", ""), ("scripts/.DS_Store", "")]));
    assert_eq!(score_after_go(&project, &["a.gridling"]), 1);
}

#[test]
fn installing_changes_no_other_game_and_replaces_no_file_unless_forced() {
    let friend = friend(&author(), "g.gridling", &["g"]);
    for _ in 0..2 {
        assert_has(&friend.run(&["install", "g.gridling"]).passes().out, "installed g");
    }
    assert_eq!(score_after_go(&friend, &["g", "--level", "big"]), 30);
    friend.run_with(&["console", "snake"], "wait 1").passes();
    assert!(!friend.path("../home/scripts/lib").exists());

    friend.write("../home/levels/g/big.toml", "step = 4");
    std::fs::remove_file(friend.path("../home/scripts/g/mods/more.lua")).unwrap();
    friend.run(&["install", "g.gridling"]).fails(1, "big.toml: already exists and differs");
    assert!(!friend.path("../home/scripts/g/mods/more.lua").exists());
    friend.run(&["install", "g.gridling", "--force"]).passes();
    assert_eq!(score_after_go(&friend, &["g", "--level", "big", "--mod", "more"]), 60);
}

#[test]
fn an_author_who_installs_their_own_game_still_plays_and_exports_their_own_libraries() {
    let author = author();
    author.run(&["export", "g", "g.gridling"]).passes();
    author.run(&["install", "g.gridling"]).passes();
    author.write("scripts/lib/deep/worth.lua", "return 20");
    author.run(&["export", "g", "g.gridling"]).passes();
    assert_eq!([score_after_go(&author, &["g"]), score_after_go(&author, &["g.gridling"])], [20, 20]);
}

#[cfg(feature = "window")]
#[test]
fn a_program_is_its_game_alone_from_any_folder() {
    let friend = friend(&author(), "gems", &["g", "--level", "big"]);
    friend.write("scripts/g/game.lua", "error('not this one')");
    friend.write("../input", "go");
    let run = |args: &[&str]| {
        let mut program = friend.program(friend.path("gems").to_str().unwrap(), args);
        let output = program.stdin(std::fs::File::open(friend.path("../input")).unwrap()).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    assert_has(&run(&["console", "--json"]).1, "\"score\":30");
    assert_has(&run(&["console", "--json", "--set", "step=2", "--mod", "more"]).1, "\"score\":40");
    assert_has(&run(&["--seed", "1"]).1, "there is no display");
    for part in ["All mine.", "Twemoji", "egui-", "SIL OPEN FONT LICENSE"] {
        assert_has(&run(&["licences"]).1, part);
    }
    assert_eq!([run(&["new", "game", "x"]).0, run(&["console", "mines"]).0], [2, 2]);
}

#[cfg(feature = "window")]
#[test]
fn with_no_player_one_message_says_how_to_get_it() {
    let project = author();
    let refusal = project.run(&["export", "g", "g.gridling", "g.exe"]).fails(1, "`dist/build windows`");
    assert_eq!((refusal.err.lines().count(), &*refusal.out), (1, ""));
    assert!(!project.path("g.gridling").exists());
}

#[cfg(feature = "window")]
#[test]
fn a_page_needs_no_other_tool_and_has_only_the_parts_that_it_uses() {
    let project = author();
    let parts = |args: &[&str]| {
        project.run(&[&["export", "g", "g.html"], args].concat()).passes();
        let page = project.read("g.html");
        let names = page.split("<script>part(\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned());
        Vec::from_iter(std::collections::BTreeSet::from_iter(names)).join(" ")
    };
    assert_eq!(parts(&[]), "archive player");
    assert_eq!(parts(&["--studio"]), "archive chinese codecs player shell studio");
    project.write("scripts/g/assets/tone.ogg", std::fs::read(repository().join("tests/samples/tone.ogg")).unwrap());
    assert_eq!(parts(&[]), "archive codecs player");
    project.run(&["export", "g", "g.gridling", "--studio"]).fails(2, "--studio is for a web page");
}

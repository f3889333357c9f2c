//! What was written for the first release keeps working. Its content is in `tests/samples/first-release.zip`.

use std::fs::File;

use serde_json::Value as Json;

use crate::support::{Project, assert_has, files_under, repository};

const GAMES: [&str; 6] = ["2048", "blocks", "link", "mines", "snake", "sokoban"];
const ALL_PASS: &str = "55 passed, 0 failed";

fn first_release() -> Project {
    let (project, archive) =
        (Project::empty(), File::open(repository().join("tests/samples/first-release.zip")).unwrap());
    zip::ZipArchive::new(archive).unwrap().extract(project.path("")).unwrap();
    project
}

#[test]
fn its_scripts_levels_and_mods_pass_its_play_files_and_check() {
    let project = first_release();
    assert_has(&project.run(&["test"]).passes().out, ALL_PASS);
    project.run(&[&["check"], &GAMES[..]].concat()).passes();
}

#[test]
fn its_levels_mods_and_play_files_work_with_todays_games() {
    let project = first_release();
    for script in files_under(&project.path("scripts"), "lua") {
        if !script.parent().unwrap().ends_with("mods") {
            std::fs::remove_file(script).unwrap();
        }
    }
    assert_has(&project.run(&["test"]).passes().out, ALL_PASS);
}

#[test]
fn its_save_goes_on_under_its_own_scripts_and_under_todays() {
    let save = std::fs::read_to_string(repository().join("tests/samples/format-1/saves/snake.json")).unwrap();
    let ends = [first_release(), Project::empty()].map(|project| {
        project.write("old.json", &save);
        let mut console = project.console(&["snake"]);
        console.ok("load old.json");
        let stored: Json = serde_json::from_str(&save).unwrap();
        let now = console.whole_run(&project);
        assert_eq!((&now["clock_ms"], &now["generator"]), (&stored["now"]["clock_ms"], &stored["now"]["generator"]));
        console.ok("resume");
        console.ok("wait 0.5")
    });
    assert_eq!(ends[0], ends[1]);
}

#[test]
fn a_copied_file_hides_only_that_file() {
    let project = Project::empty();
    project.write("scripts/sokoban/zh.lua", "return {}");
    project.console(&["sokoban", "--level", "campaign:30"]);
    project.console(&["sokoban"]).ok("paste r");
    let main = std::fs::read_to_string(repository().join("scripts/sokoban/game.lua")).unwrap();
    project.write("scripts/sokoban/game.lua", main + "game.title = 'Crates'");
    assert_has(&project.run(&["console", "sokoban", "--level", "01-corner"]).passes().out, "Crates");
}

//! What was stored stays with its level, whatever is edited, and whichever release stored it.

use std::path::Path;

use serde_json::{Value as Json, json};

use crate::support::{COUNTER, Project, assert_has, case_path, repository};

const A: &str = "; A\n#####\n#@$.#\n#####\n\n";
const B: &str = "; B\n########\n#@ $  .#\n########\n\n";
const NEW: &str = "; New\n######\n#@$ .#\n######\n\n";

fn copy(from: &Path, to: &Path) {
    assert!(std::process::Command::new("cp").arg("-r").args([from, to]).status().unwrap().success());
}

fn with_sample(format: &str) -> Project {
    let project = Project::empty();
    copy(&repository().join("tests/samples").join(format), &project.path("../home"));
    project
}

fn with_release() -> Option<Project> {
    let (archive, project) = (case_path("stored-37c208f.tar.gz")?, Project::empty());
    let mut tar = std::process::Command::new("tar");
    assert!(tar.arg("xzf").arg(archive).current_dir(project.path("..")).status().unwrap().success());
    Some(project)
}

/// Each line's level, whether it is won, and its best score.
fn standings(project: &Project, game: &str) -> Json {
    let lines = project.run(&["scores", game, "--json"]).passes().replies();
    lines.iter().map(|line| json!([line["level"], line["won"], line["best"]])).collect()
}

#[test]
fn the_last_releases_data_opens_whole() {
    let Some(project) = with_release() else { return };
    for _ in ["as it is migrated", "after that"] {
        let expected = json!([["01-corner", true, 7], ["campaign:3", true, 14], ["mine:2", true, 2]]);
        assert_eq!(
            (standings(&project, "sokoban"), standings(&project, "four")),
            (expected, json!([["classic", true, 4]]))
        );
    }
    assert_has(&project.read("../home/scores/sokoban.json"), r#"{"format":2"#);
    assert_eq!(project.console(&["delve"]).ok(":profile")["result"]["gold"], 77);
    assert_eq!(project.console(&["sokoban"]).ok("load ../home/saves/sokoban.json")["score"], 1);
    project.console(&["2048"]).ok("load ../home/saves/2048.json");
    project.run(&["test", "../home/plays/sokoban"]).passes();
}

#[test]
fn an_old_win_stays_with_its_level_though_the_pack_changed_before_the_upgrade() {
    let Some(project) = with_release() else { return };
    let pack = "../home/levels/sokoban/mine.xsb";
    project.write(pack, "; First\n#######\n#@  $.#\n#######\n\n".to_owned() + &project.read(pack));
    assert_eq!(standings(&project, "sokoban")[2], json!(["mine:3", true, 2]));
}

#[test]
fn an_own_game_with_a_bundled_name_starts_with_the_data_that_the_two_shared() {
    let project = with_sample("format-1");
    project.write("scripts/mines/game.lua", COUNTER);
    assert_eq!(standings(&project, "mines"), json!([[null, false, 0.796]]));
    assert_eq!(project.read("../home/scores/mines.own.json"), project.read("../home/scores/mines.json"));
    assert!(project.path("../home/plays/mines.own/2401084abbaa9393.play").exists());
}

#[test]
fn each_formats_samples_open() {
    assert_eq!(standings(&with_sample("format-1"), "mines"), json!([[null, false, 0.796]]));
    let project = with_sample("format-2");
    assert_eq!(standings(&project, "sokoban"), json!([["01-corner", true, 7]]));
    assert_eq!(project.console(&["sokoban"]).ok("load ../home/saves/sokoban.json")["score"], 2);
    let mut console = project.console(&["mines"]);
    console.ok("load ../home/saves/mines.json");
    assert_eq!(console.ok("resume")["board"].as_array().unwrap().len(), 100);
}

#[test]
fn a_run_follows_its_level_in_a_pack_when_it_is_loaded_and_when_the_pack_is_saved() {
    let project = Project::empty();
    project.write("levels/sokoban/mine.xsb", [A, B].concat());
    let mut console = project.console(&["sokoban", "--level", "mine:2"]);
    let board = console.ok("right")["board"].clone();
    console.ok("save s.json");
    for pack in [[NEW, A, B].concat(), B.into(), [A, B, B].concat()] {
        project.write("levels/sokoban/mine.xsb", pack);
        assert_eq!(console.ok("reload")["board"], board);
        assert_eq!(project.console(&["sokoban"]).ok("load s.json")["board"], board);
    }
    std::fs::rename(project.path("levels/sokoban/mine.xsb"), project.path("levels/sokoban/other.xsb")).unwrap();
    assert_eq!(project.console(&["sokoban"]).ok("load s.json")["board"], board);
}

#[test]
fn a_saved_run_keeps_the_options_that_it_had_when_a_default_changes() {
    let script = |step| {
        format!(
            "{COUNTER}game.options = {{ step = {{ default = {step} }} }}\nfunction game.go() state.score = state.score + level.step end"
        )
    };
    let project = Project::with_game(&script(1));
    project.run_with(&["console", "g"], "go\nsave s.json").passes();
    project.write("scripts/g/game.lua", script(10));
    let mut console = project.console(&["g"]);
    assert_eq!([&console.ok("load s.json")["score"], &console.ok("go")["score"]], [1, 2]);
}

#[test]
fn two_consoles_lose_none_of_each_others_gold() {
    let project = Project::with_game(&format!(
        "{COUNTER}game.profile = {{ gold = 0 }}\nfunction game.go() profile.gold = profile.gold + 1 end"
    ));
    std::thread::scope(|scope| {
        for mut console in [project.console(&["g"]), project.console(&["g"])] {
            scope.spawn(move || (0..40).for_each(|_| _ = console.ok("go")));
        }
    });
    assert_eq!(project.console(&["g"]).ok(":profile")["result"], json!({ "gold": 80 }));
}

#[test]
fn a_large_run_is_saved_small() {
    let project = Project::empty();
    let mut console = project.console(&["mines", "--set", "rows=600", "--set", "cols=600", "--set", "mines=50000"]);
    let board = console.ok("dig 300 300")["board"].take();
    console.ok("save s.json");
    assert!(project.read("s.json").len() < 400_000, "{}", project.read("s.json").len());
    assert_eq!(project.console(&["mines"]).ok("load s.json")["board"], board);
}

//! What must hold of any run, tried on every bundled game with every choice of its mods.

use gridling::grid::Dice;
use serde_json::Value as Json;

use crate::support::dice::Seeded;
use crate::support::{BUNDLED, Console, Project, files_under, repository};

/// Each game with no mod, each mod, and each pair of mods in both orders.
fn line_ups() -> Vec<(&'static str, Vec<String>)> {
    let for_game = |game: &'static str| {
        let files = files_under(&repository().join("scripts").join(game), "lua")
            .into_iter()
            .filter(|path| path.parent().unwrap().ends_with("mods"));
        let mods: Vec<String> = files.map(|path| path.file_stem().unwrap().to_string_lossy().into()).collect();
        let pairs = mods.iter().flat_map(|one| {
            mods.iter()
                .map(move |other| if one == other { vec![one.clone()] } else { vec![one.clone(), other.clone()] })
        });
        pairs.chain([Vec::new()]).map(|mods| (game, mods)).collect::<Vec<_>>()
    };
    BUNDLED.into_iter().flat_map(for_game).collect()
}

fn any_action(game: &str, dice: &mut Seeded) -> String {
    let actions: &[&str] = match game {
        "link" => &["pick R C", "pick R C", "pick R C", "hint", "shuffle"],
        "mines" => &["dig R C", "flag R C", "flag R C", "chord R C", "hint"],
        "blocks" => &["rotate", "rotate_back", "drop"],
        "sokoban" => &["up", "down", "left", "right", "walk R C"],
        _ => &["up", "down", "left", "right"],
    };
    actions[dice.below(actions.len())]
        .replace('R', &(1 + dice.below(5)).to_string())
        .replace('C', &(1 + dice.below(7)).to_string())
}

/// The whole run: state, clock, timers and generator.
fn whole(project: &Project, console: &mut Console) -> Json {
    console.ok("save look.json");
    serde_json::from_str::<Json>(&project.read("look.json")).unwrap()["now"].take()
}

/// Plays two consoles in step. `twist` gives the second's commands in place of the first's one.
fn holds(twist: impl Fn(&str, &mut Seeded) -> Vec<String>) {
    let project = Project::empty();
    for (seed, (game, mods)) in line_ups().into_iter().enumerate() {
        let args: Vec<&str> = [game]
            .into_iter()
            .chain(mods.iter().flat_map(|name| ["--mod", name]))
            .chain(["--set", "wrap=true", "--set", "rivals=1"].into_iter().filter(|_| game == "snake"))
            .collect();
        let (mut plain, mut twisted, mut dice) =
            (project.console(&args), project.console(&args), Seeded::new(seed as u64));
        for _ in 0..24 {
            let command = if dice.below(3) == 0 {
                format!("wait {}", dice.below(900) as f64 / 1000.0)
            } else {
                any_action(game, &mut dice)
            };
            let reply = plain.send(&command);
            assert!(!reply["error"].to_string().contains(".lua"), "{reply}");
            twist(&command, &mut dice).iter().filter(|_| reply["ok"] == true).for_each(|line| _ = twisted.ok(line));
            if reply["status"] != "playing" {
                assert_eq!(plain.state(), twisted.state(), "{args:?}");
                [&mut plain, &mut twisted].into_iter().for_each(|console| _ = console.ok("new"));
            }
        }
        assert_eq!(whole(&project, &mut plain), whole(&project, &mut twisted), "{args:?}");
    }
}

#[test]
fn undo_then_redo_changes_nothing() {
    holds(|command, _| {
        [command, "undo", "redo"]
            .into_iter()
            .take(if command.starts_with("wait") { 1 } else { 3 })
            .map(str::to_owned)
            .collect()
    });
}

#[test]
fn save_then_load_changes_nothing() {
    holds(|command, dice| {
        [command, "save run.json", "load run.json"].into_iter().take(1 + 2 * dice.below(2)).map(str::to_owned).collect()
    });
}

#[test]
fn reloading_unchanged_scripts_changes_nothing() {
    holds(|command, _| vec![command.into(), "reload".into()]);
}

#[test]
fn split_waits_equal_one_wait() {
    holds(|command, dice| {
        let Some(seconds) = command.strip_prefix("wait ") else { return vec![command.into()] };
        let ms = (seconds.parse::<f64>().unwrap() * 1000.0).round() as usize;
        let first = dice.below(ms + 1);
        [first, ms - first].map(|ms| format!("wait {}", ms as f64 / 1000.0)).into()
    });
}

#[test]
fn a_recorded_run_replays_to_the_same_state_in_a_new_process() {
    let project = Project::empty();
    for (seed, (game, mods)) in line_ups().into_iter().enumerate() {
        let mut session = crate::support::start(
            mods.iter().fold(gridling::RunSpec::new(game).seed(seed as u64), |spec, name| spec.with_mod(name)),
        );
        let mut dice = Seeded::new(seed as u64);
        for _ in 0..60 {
            let extra =
                ["wait 0.137", "wait 0.137", "undo", "redo", "pause", "resume", "resume", "left true", "down true"];
            let command =
                if dice.below(2) == 0 { extra[dice.below(extra.len())].into() } else { any_action(game, &mut dice) };
            assert!(!matches!(session.run(&command), Err(gridling::CommandError::Script(_))));
        }
        let state = session.state();
        let expectations: String = state
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| *key != "snakes")
            .map(|(key, value)| format!("expect state.{key} {value}\n"))
            .collect();
        let rows: String = session
            .text()
            .unwrap()
            .iter()
            .zip(1..)
            .map(|(row, number)| format!("expect row {number} {row:?}\n"))
            .collect();
        project.write(&format!("tests/plays/{seed}.play"), session.play_file() + &expectations + &rows);
    }
    assert_eq!(project.run(&["test"]).passes().err, "");
}

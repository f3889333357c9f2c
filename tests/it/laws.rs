//! What must hold of any run, tried on every bundled game with every choice of its mods.

use gridling::grid::Dice;

use crate::support::dice::Seeded;
use crate::support::{BUNDLED, Project, files_under, repository};

/// A law would hold of a game that refused everything.
const FEWEST_TAKEN: usize = 3;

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
        "jewels" => &["swap R 3 R 4", "swap 2 C 3 C", "swap 4 C 5 C", "hint"],
        "nonogram" => &["fill R C", "fill R C false", "cross R C", "hint"],
        "delve" => &["explore", "explore", "explore", "up", "left", "pass", "use potion"],
        "sokoban" => &["up", "down", "left", "right", "walk R C"],
        "four" => &["drop C"],
        "gomoku" => &["place R C"],
        "fleet" => &["fire R C", "fire R C", "fire R C", "shuffle", "ready"],
        "reversi" => {
            &["place 3 3", "place 3 4", "place 3 5", "place 4 3", "place 5 3", "place 5 6", "place 6 5", "place 4 6"]
        }
        "klotski" => &["slide 4 2 5 2", "slide 5 2 4 2", "slide 4 3 5 3", "slide 5 3 4 3", "slide 5 1 5 2"],
        "boxes" => &["line R 1 up", "line R 2 left", "line R 3 down", "line 2 C right"],
        "sudoku" | "skyscrapers" => &["write R 2 1", "write R 3 2", "write 2 C 3", "write R 3 0"],
        "akari" | "tents" | "binary" | "hitori" => &["cycle R C", "put R C 1", "mark R C true"],
        "slitherlink" | "bridges" => &["put R C up 1", "put R C left 2", "cycle R C right"],
        "2048" | "snake" | "thaw" => &["up", "down", "left", "right"],
        _ => panic!("list some actions of {game} here"),
    };
    actions[dice.below(actions.len())]
        .replace('R', &(1 + dice.below(5)).to_string())
        .replace('C', &(1 + dice.below(7)).to_string())
}

/// Plays two consoles in step. `twist` gives the second's commands in place of the first's one.
fn holds(twist: impl Fn(&str, &mut Seeded) -> Vec<String>) {
    holds_in(line_ups(), twist);
}

fn holds_in(line_ups: Vec<(&str, Vec<String>)>, twist: impl Fn(&str, &mut Seeded) -> Vec<String>) {
    let project = Project::empty();
    for (seed, (game, mods)) in line_ups.into_iter().enumerate() {
        let mut args = vec![game];
        args.extend(mods.iter().flat_map(|name| ["--mod", name]));
        if game == "snake" {
            args.extend(["--set", "wrap=true", "--set", "rivals=1"]);
        }
        let (mut plain, mut twisted) = (project.console(&args), project.console(&args));
        let (mut dice, mut taken) = (Seeded::new(seed as u64), 0);
        for round in 0.. {
            if round >= 24 && taken >= FEWEST_TAKEN {
                break;
            }
            assert!(round < 300, "{args:?} took only {taken} actions");
            let command = if dice.below(3) == 0 {
                format!("wait {}", dice.below(900) as f64 / 1000.0)
            } else {
                any_action(game, &mut dice)
            };
            let reply = plain.send(&command);
            assert!(!reply["error"].to_string().contains(".lua"), "{reply}");
            if reply["ok"] == true {
                taken += usize::from(!command.starts_with("wait"));
                twist(&command, &mut dice).iter().for_each(|line| _ = twisted.ok(line));
            }
            if reply["status"] != "playing" {
                assert_eq!(plain.whole_run(&project), twisted.whole_run(&project), "{args:?}");
                [&mut plain, &mut twisted].into_iter().for_each(|console| _ = console.ok("new"));
            }
        }
        assert_eq!(plain.whole_run(&project), twisted.whole_run(&project), "{args:?}");
    }
}

#[test]
fn undo_then_redo_changes_nothing() {
    // Delve and Fleet have no undo. A swap that misses in Jewels makes no step, and nor does a sweep past its first cell.
    let has_undo = |(game, _): &(&str, Vec<String>)| !["delve", "fleet", "jewels"].contains(game);
    holds_in(line_ups().into_iter().filter(has_undo).collect(), |command, _| {
        if command.starts_with("wait") || command.ends_with("false") {
            vec![command.into()]
        } else {
            vec![command.into(), "undo".into(), "redo".into()]
        }
    });
}

#[test]
fn save_then_load_changes_nothing() {
    holds(|command, dice| {
        if dice.below(2) == 0 {
            vec![command.into()]
        } else {
            vec![command.into(), "save run.json".into(), "load run.json".into()]
        }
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
        let play_file = session.play_file();
        assert!(session.history().iter().any(|command| matches!(command, gridling::Command::Action { .. })), "{game}");
        let commands = play_file.lines().skip_while(|line| !line.starts_with("scripts ")).skip(1);
        let mod_args = mods.iter().flat_map(|name| ["--mod", name]);
        let mut console = project.console_on(seed, &[game].into_iter().chain(mod_args).collect::<Vec<_>>());
        commands.for_each(|line| _ = console.ok(line));
        assert_eq!(console.state(), session.state(), "{game} {mods:?}");
        // The clock, the timers and the generator show in what happens next.
        for line in ["resume", "wait 3", "left", "hint"] {
            assert_eq!(console.send(line)["ok"], session.run(line).is_ok(), "{game} {mods:?}: {line}");
        }
        assert_eq!((console.state(), console.ok("wait 0")["time"].as_f64()), (session.state(), Some(session.time())));
        project.write(&format!("tests/plays/{seed}.play"), play_file);
    }
    assert_eq!(project.run(&["test"]).passes().err, "");
}

#[test]
fn the_rules_alone_give_the_snapshots_that_a_session_does() {
    for (seed, (game, mods)) in line_ups().into_iter().enumerate() {
        let spec = mods.iter().fold(gridling::RunSpec::new(game), |spec, name| spec.with_mod(name));
        let rules = gridling::Rules::load(&gridling::Library::built_in(), &spec).unwrap();
        let (mut session, mut run) = (crate::support::start(spec.seed(seed as u64)), rules.start(seed as u64).unwrap());
        let mut dice = Seeded::new(seed as u64);
        for _ in 0..60 {
            let line = if dice.below(3) == 0 { "wait 0.237".into() } else { any_action(game, &mut dice) };
            let stepped = rules.step(&run, &line).map(|after| run = after);
            assert_eq!((stepped, &run), (session.run(&line).map(drop), session.snapshot()), "{game} {mods:?}: {line}");
        }
        assert_ne!(run.state(), rules.start(seed as u64).unwrap().state(), "{game} {mods:?}");
    }
}

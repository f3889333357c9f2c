//! The bundled games: their play files, and a win on every level of each campaign.

use std::collections::{HashSet, VecDeque};

use gridling::grid::{Budget, Cell, Grid, Neighbourhood, Shape};
use gridling::{RunSpec, Session, Status};

use crate::support::{BUNDLED, Project, assert_has, files_under, repository, start};

pub fn campaign(game: &str) -> Vec<String> {
    let names = files_under(&repository().join("levels").join(game), "toml")
        .into_iter()
        .map(|path| path.file_stem().unwrap().to_string_lossy().into_owned());
    names.filter(|name| name.starts_with(|c: char| c.is_ascii_digit())).collect()
}

#[test]
fn every_play_file_passes() {
    let folder = repository().join("tests/plays");
    let finished = Project::empty().run(&["test", folder.to_str().unwrap()]).passes();
    assert_has(&finished.out, &format!("{} passed, 0 failed", files_under(&folder, "play").len()));
}

#[test]
fn check_finds_nothing_wrong_with_what_is_bundled() {
    // One at a time, as all together can pass a test's cap on processor time.
    for game in BUNDLED {
        assert_has(&Project::empty().run(&["check", game]).passes().out, ": 0 problems");
    }
}

#[test]
fn every_link_level_is_won_by_its_own_deal_at_a_human_pace() {
    let project = Project::empty();
    project.write(
        "scripts/link/mods/tell.lua",
        "local deal = game.deal\nfunction game.deal(...) state.plan = deal(...) return state.plan end",
    );
    assert!(campaign("link").len() >= 15);
    for (level, seed) in campaign("link")
        .into_iter()
        .chain(["classic".into()])
        .flat_map(|level| (1..=3).map(move |seed| (level.clone(), seed)))
    {
        let mut session =
            Session::start(&project.library(), RunSpec::new("link").level(&level).with_mod("tell").seed(seed)).unwrap();
        for cell in serde_json::from_value::<Vec<[Cell; 2]>>(session.state()["plan"].take()).unwrap().into_flattened() {
            session.run("wait 1.5").and_then(|_| session.run(&format!("pick {} {}", cell.0, cell.1))).unwrap();
        }
        assert_eq!(session.status(), Status::Won, "{level}, seed {seed}");
    }
}

#[test]
fn random_play_of_classic_link_always_ends_in_a_win_by_reshuffling() {
    for seed in 0..20 {
        let mut session = start(RunSpec::new("link").seed(seed));
        assert!((1..=25).all(|kind| session.board().unwrap().count(kind) == 4));
        for _ in 0..50 {
            let pair = session.run("hint").unwrap();
            (0..2).for_each(|end| _ = session.run(&format!("pick {} {}", pair[end][0], pair[end][1])).unwrap());
        }
        assert_eq!(session.status(), Status::Won, "seed {seed}");
    }
}

#[test]
fn every_snake_level_is_won_by_pressing_the_keys_that_the_demo_would() {
    assert!(campaign("snake").len() >= 10);
    for level in campaign("snake") {
        let wins = |seed: u64| {
            let spec = RunSpec::new("snake").level(&level).seed(seed);
            let (mut demo, mut player) = (start(spec.clone().set("demo", true)), start(spec));
            while demo.status() == Status::Playing && demo.time() < 240.0 {
                let wait = format!("wait {}", (demo.state()["step"].as_f64().unwrap() * 1000.0).round() / 1000.0);
                demo.run(&wait).unwrap();
                player
                    .run(demo.state()["snakes"][0]["heading"].as_str().unwrap())
                    .and_then(|_| player.run(&wait))
                    .unwrap();
            }
            player.status() == Status::Won
        };
        assert!((1..=6).any(wins), "{level}");
    }
}

#[test]
fn snake_food_appears_only_within_reach() {
    let first_food =
        |map: &str, seed| start(RunSpec::new("snake").set("map", map).seed(seed)).text().unwrap()[0].find('*').unwrap();
    assert!((0..20).all(|seed| first_food("@.#.........", seed) == 1));
    assert_eq!((0..20).map(|seed| first_food("@1#1..#.....", seed)).collect::<HashSet<_>>(), HashSet::from([4, 5]));
}

#[test]
fn logic_alone_wins_every_no_guess_level() {
    let levels = [("beginner", 10), ("intermediate", 40), ("expert", 99)];
    for (level, mines) in
        levels.into_iter().chain([("hex-beginner", 12), ("hex-intermediate", 45), ("hex-expert", 105)])
    {
        let around =
            Neighbourhood { shape: if level.starts_with("hex") { Shape::SIX } else { Shape::EIGHT }, wrap: false };
        let (mut session, mut safe) =
            (start(RunSpec::new("mines").level(&format!("{level}-no-guess")).seed(3)), vec![(1, 1)]);
        while let Some((row, col)) = safe.pop() {
            session.run(&format!("dig {row} {col}")).unwrap();
            safe = session.board().unwrap().deduce(mines, &around, &mut Budget::unlimited()).unwrap().safe;
        }
        assert_eq!(session.status(), Status::Won, "{level}");
    }
}

#[test]
fn a_first_dig_is_safe_and_opens_a_region_where_there_is_room() {
    for (seed, (mines, least_open)) in (0..30).zip([(91, 9), (92, 1), (99, 1)].into_iter().cycle()) {
        let mut session = start(RunSpec::new("mines").set("mines", mines).seed(seed));
        session.run("dig 5 5").unwrap();
        assert!(session.status() != Status::Lost && 100 - session.board().unwrap().count(-1) >= least_open);
    }
}

#[test]
fn the_largest_minefield_can_be_dug_hinted_and_made_with_no_guess() {
    for no_guess in [false, true] {
        let mut session = start(RunSpec::new("mines").level("vast").set("no_guess", no_guess).seed(1));
        session.run("dig 500 500").unwrap();
        let safe = session.run("hint").unwrap();
        session.run(&format!("dig {} {}", safe[0], safe[1])).unwrap();
        assert_eq!(session.status(), Status::Playing);
    }
}

/// The shortest solution, by trying every position.
fn solve_sokoban(board: &Grid) -> Vec<&'static str> {
    let find = |values: &[i32]| {
        let mut cells: Vec<Cell> = values.iter().flat_map(|&value| board.find(value)).collect();
        cells.sort_unstable();
        cells
    };
    let (goals, first) = (find(&[1, 3, 5]), (find(&[4, 5])[0], find(&[2, 3])));
    let (mut seen, mut waiting) = (HashSet::from([first.clone()]), VecDeque::from([(first, Vec::new())]));
    while let Some(((player, boxes), moves)) = waiting.pop_front() {
        if boxes == goals {
            return moves;
        }
        for (name, (down, right)) in [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))] {
            let next = (player.0 + down, player.1 + right);
            let mut moved: Vec<Cell> =
                boxes.iter().map(|&cell| if cell == next { (next.0 + down, next.1 + right) } else { cell }).collect();
            moved.sort_unstable();
            let is_legal = moved.iter().chain([&next]).all(|&cell| board.get(cell) != Some(6))
                && moved.windows(2).all(|pair| pair[0] != pair[1]);
            if is_legal && seen.insert((next, moved.clone())) {
                waiting.push_back(((next, moved), [&moves[..], &[name]].concat()));
            }
        }
    }
    Vec::new()
}

#[test]
fn every_sokoban_level_can_be_solved() {
    for level in campaign("sokoban").into_iter().chain(["classic".into()]) {
        let mut session = start(RunSpec::new("sokoban").level(&level));
        solve_sokoban(session.board().unwrap()).into_iter().for_each(|step| _ = session.run(step).unwrap());
        assert_eq!(session.status(), Status::Won, "{level}");
    }
}

#[test]
fn a_mods_key_is_taken_from_the_games_own_action_but_not_from_another_mod() {
    let project = Project::empty();
    for name in ["bomb", "wipe"] {
        let script = format!("game.actions.{name} = {{ on = 'c' }}\nfunction game.{name}() end");
        project.write(&format!("scripts/blocks/mods/{name}.lua"), script);
    }
    let help = project.run_with(&["console", "blocks", "--mod", "bomb"], "bomb\nhold\n").passes();
    assert_eq!(help.err, "");
    project.run(&["console", "blocks", "--mod", "bomb", "--mod", "wipe"]).fails(1, "`bomb` and `wipe` are both on `c`");
}

#[test]
fn every_bundled_mod_has_a_play_file_that_fails_without_it() {
    let (project, plays) = (Project::empty(), files_under(&repository().join("tests/plays"), "play"));
    let scripts = files_under(&repository().join("scripts"), "lua");
    let mods: Vec<_> = scripts.iter().filter(|path| path.parent().unwrap().ends_with("mods")).collect();
    assert!(!mods.is_empty());
    for file in mods {
        let header = format!("mod {}\n", file.file_stem().unwrap().to_string_lossy());
        let fails_without = |play: &std::path::PathBuf| {
            let text = std::fs::read_to_string(play).unwrap();
            project.write("bare.play", text.replace(&header, ""));
            text.contains(&header) && project.run(&["test", "bare.play"]).code == Some(1)
        };
        assert!(plays.iter().any(fails_without), "{}", file.display());
    }
}

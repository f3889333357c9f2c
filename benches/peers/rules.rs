//! What a command costs: beside Griddly and stock Lua.

use std::path::Path;
use std::process::Command;

use gridling::grid::Dice;
use gridling::{Library, RunSpec, Session};

use crate::dice::Seeded;
use crate::search::case;
use crate::table::{cost, duration, faster, median, seconds_for, skipped, time_both};

const HEADINGS: [&str; 4] = ["up", "down", "left", "right"];
const WALK_STEPS: usize = 100_000;
const ROUNDS: usize = 5;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("scripts/bench")).unwrap();
    std::fs::write(folder.path().join("scripts/bench/game.lua"), include_str!("rules.lua")).unwrap();
    match microban_6() {
        Some(map) => walk_beside_griddly(&map),
        None => skipped("A random walk on Microban 6", "`../shared/cases`"),
    }
    many_tables(folder.path());
    cell_loop(folder.path());
}

fn microban_6() -> Option<String> {
    let pack = std::fs::read_to_string(case("Microban.xsb")?).ok()?;
    let rows = pack.lines().skip_while(|line| line.trim() != "; 6").skip(2).take_while(|line| line.contains('#'));
    Some(rows.collect::<Vec<_>>().join("\n"))
}

fn walk() -> Vec<&'static str> {
    let mut dice = Seeded::new(7);
    (0..WALK_STEPS).map(|_| HEADINGS[dice.below(4)]).collect()
}

fn walk_beside_griddly(map: &str) {
    let (work, walk) = ("A random walk on Microban 6, through `Session::run`", walk());
    let letters: String = walk.iter().map(|heading| &heading[..1]).collect();
    let peer = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/griddly_walk.py");
    let round = || {
        let output = Command::new("python3").arg(&peer).args([map, &letters]).output().ok()?;
        let output = String::from_utf8(output.stdout).unwrap();
        let (seconds, their_end) = output.lines().last()?.split_once(' ')?;
        let mut session = Session::start(&Library::built_in(), RunSpec::new("sokoban").set("map", map)).unwrap();
        let ours = seconds_for(|| walk.iter().filter(|heading| session.run(heading).is_ok()).count());
        assert_eq!(format!("{} {}", session.state()["row"], session.state()["col"]), their_end);
        Some((ours / walk.len() as f64, seconds.parse::<f64>().unwrap() / walk.len() as f64))
    };
    match (0..ROUNDS).map(|_| round()).collect::<Option<(Vec<_>, Vec<_>)>>() {
        Some((ours, theirs)) => faster(work, "Griddly's `env.step`", (median(ours), median(theirs))),
        None => skipped(work, "PyPI's `griddly`"),
    }
}

fn bench_game(folder: &Path, option: &str, value: usize) -> Session {
    Session::start(&Library::built_in().with_folder(folder), RunSpec::new("bench").set(option, value)).unwrap()
}

fn many_tables(folder: &Path) {
    let [ours, theirs] = [10_000, 10].map(|tables| {
        let mut session = bench_game(folder, "tables", tables);
        move || session.run("count").unwrap()
    });
    let work = "A command that reads none of 10,000 tables in `state`";
    cost(work, "the same with 10 tables", time_both(ours, theirs), duration);

    let [ours, theirs] = [10_000, 10].map(|tables| {
        let mut session = bench_game(folder, "tables", tables);
        move || session.run("change 7").unwrap()
    });
    cost("A command that changes one of them", "the same with 10 tables", time_both(ours, theirs), duration);
}

fn cell_loop(folder: &Path) {
    let (mut session, stock) = (bench_game(folder, "side", 1000), mlua::Lua::new());
    let nested: mlua::Function = stock.load(include_str!("nested.lua")).call(1000).unwrap();
    assert_eq!(session.run("stir").unwrap(), nested.call::<i64>(()).unwrap());
    let times = time_both(|| session.run("stir").unwrap(), || nested.call::<i64>(()).unwrap());
    cost("A loop of `get` and `set` over 1000×1000", "the same on nested tables in Lua 5.4", times, duration);
}

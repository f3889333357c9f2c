//! What a command costs: beside Griddly, stock Lua and an earlier release.

use std::fs::File;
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
        Some(map) => {
            walk_beside_griddly(&map);
            let set = format!("map={map}");
            beside_release("The same through `console --json --no-board`", &["sokoban", "--set", &set], &walk());
        }
        None => skipped("A random walk on Microban 6", "`../shared/cases`"),
    }
    let slides: Vec<&str> = walk().chunks(99).take(300).flat_map(|game| [game, &["new"]].concat()).collect();
    beside_release("Random 2048 through that console", &["2048"], &slides);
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

/// The seconds that a console takes for each command, its start-up apart, and all its replies.
fn through_console(binary: &Path, args: &[&str], commands: &[&str]) -> (f64, Vec<u8>) {
    let home = tempfile::tempdir().unwrap();
    let run = |commands: &[&str]| {
        let input = home.path().join("input");
        std::fs::write(&input, commands.join("\n")).unwrap();
        let mut console = Command::new(binary);
        console.args(["console", "--json", "--no-board", "--seed", "1"]).args(args).stdin(File::open(input).unwrap());
        console.current_dir(home.path()).env("GRIDLING_HOME", home.path());
        let mut replies = Vec::new();
        (seconds_for(|| replies = console.output().unwrap().stdout), replies)
    };
    let ((start_up, _), (seconds, replies)) = (run(&[]), run(commands));
    assert_eq!(replies.iter().filter(|&&byte| byte == b'\n').count(), commands.len() + 1);
    ((seconds - start_up) / commands.len() as f64, replies)
}

fn beside_release(work: &str, args: &[&str], commands: &[&str]) {
    let Some(release) = std::env::var_os("GRIDLING_RELEASE") else { return skipped(work, "`GRIDLING_RELEASE`") };
    let round = |_| {
        let (ours, our_replies) = through_console(env!("CARGO_BIN_EXE_gridling").as_ref(), args, commands);
        let (theirs, their_replies) = through_console(release.as_ref(), args, commands);
        assert!(our_replies == their_replies, "{work}: the replies differ");
        (ours, theirs)
    };
    let (ours, theirs) = (0..ROUNDS).map(round).unzip();
    faster(work, "the first release", (median(ours), median(theirs)));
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

    let commands: Vec<String> = (1..=300).map(|number| format!("change {}", 33 * number)).collect();
    let commands: Vec<&str> = commands.iter().map(String::as_str).collect();
    let args = ["bench", "--dir", folder.to_str().unwrap(), "--set", "tables=10000"];
    beside_release("A command that changes one of them", &args, &commands);
}

fn cell_loop(folder: &Path) {
    let (mut session, stock) = (bench_game(folder, "side", 1000), mlua::Lua::new());
    let nested: mlua::Function = stock.load(include_str!("nested.lua")).call(1000).unwrap();
    assert_eq!(session.run("stir").unwrap(), nested.call::<i64>(()).unwrap());
    let times = time_both(|| session.run("stir").unwrap(), || nested.call::<i64>(()).unwrap());
    cost("A loop of `get` and `set` over 1000×1000", "the same on nested tables in Lua 5.4", times, duration);
}

//! The solver on Microban: beside a search written for Sokoban alone, and over the whole pack.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gridling::search::{self, Limits, Verdict};
use gridling::{Library, RunSpec, Session};

use crate::table::{alone, duration, median, row, seconds_for, skipped};

const ROUNDS: usize = 5;
const LEVELS: [usize; 4] = [4, 6, 16, 34];
const ONLY_MOVES_AND_IGNORE: &str =
    "game.search = { moves = function() return { 'up', 'down', 'left', 'right' } end, ignore = { 'score', 'pushes' } }";

pub fn case(name: &str) -> Option<PathBuf> {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases").join(name).canonicalize().ok()
}

pub fn case_rows(name: &str) -> Vec<Vec<String>> {
    let text = case(name).map(|path| std::fs::read_to_string(path).unwrap()).unwrap_or_default();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

fn level(library: &Library, pack: &Path, number: usize) -> Session {
    Session::start(library, RunSpec::new("sokoban").level(&format!("{}:{number}", pack.display()))).unwrap()
}

pub fn beside_plain_search() {
    let work = "Solving Microban 4, 6, 16 and 34";
    let Some(pack) = case("Microban.xsb") else { return skipped(work, "`Microban.xsb`") };
    // The first release's rules were written with no thought of a solver.
    let (folder, release) = (tempfile::tempdir().unwrap(), include_bytes!("../../tests/samples/first-release.zip"));
    zip::ZipArchive::new(Cursor::new(release)).unwrap().extract(folder.path()).unwrap();
    std::fs::create_dir_all(folder.path().join("scripts/sokoban/mods")).unwrap();
    std::fs::write(folder.path().join("scripts/sokoban/mods/plain.lua"), ONLY_MOVES_AND_IGNORE).unwrap();
    let library = Library::built_in().with_folder(folder.path());
    let maps = LEVELS.map(|number| level(&library, &pack, number).text().unwrap());
    let spec = |rows: &Vec<String>| RunSpec::new("sokoban").with_mod("plain").set("map", rows.join("\n"));
    let sessions = maps.each_ref().map(|rows| Session::start(&library, spec(rows)).unwrap());

    let theirs = || {
        let stock = mlua::Lua::new();
        let search: mlua::Function = stock.load(include_str!("sokoban_search.lua")).call(()).unwrap();
        maps.each_ref().map(|rows| search.call::<(usize, usize)>((rows.concat(), rows[0].len())).unwrap())
    };
    let answers = theirs();
    let positions = answers.iter().map(|answer| answer.1).sum::<usize>() as f64;
    let rate = |seconds: f64| format!("{:.2} million positions a second", positions / seconds / 1e6);
    for (threads, name) in [(1, "one thread"), (2, "two threads")] {
        let ours = || {
            let solve = |session| search::solve(session, Limits::default().threads(threads)).unwrap();
            sessions.each_ref().map(solve).map(|found| (found.moves().len(), found.states))
        };
        assert_eq!(ours(), answers);
        let (ours, theirs) = (0..ROUNDS).map(|_| (seconds_for(ours), seconds_for(theirs))).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        let ratio = format!("{:.1}× as fast", theirs / ours);
        row(&format!("{work}, on {name}"), &rate(ours), "a Sokoban search in Lua 5.4", &rate(theirs), &ratio);
    }
    memory(folder.path(), &maps[3]);
}

/// The peak of a real `gridling solve`, less that of one which stops at once.
fn memory(folder: &Path, rows: &[String]) {
    let work = "Memory for a position of Microban 34";
    let peak = |states: usize| {
        let mut time = std::process::Command::new("time");
        time.args(["-f", "%M", env!("CARGO_BIN_EXE_gridling"), "solve", "sokoban", "--json", "--threads", "1"]);
        time.args(["--mod", "plain", "--states", &states.to_string(), "--set", &format!("map={}", rows.join("\n"))]);
        let output = time.current_dir(folder).env("GRIDLING_HOME", folder).output().ok()?;
        let kilobytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
        let reply: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
        Some((1024.0 * kilobytes, reply["states"].as_f64()?))
    };
    let Some((least, (most, states))) = peak(1).map(|peak| peak.0).zip(peak(usize::MAX)) else {
        return skipped(work, "GNU `time`");
    };
    let bytes = (most - least) / states;
    alone(work, &format!("{bytes:.0} bytes"));
}

/// `GRIDLING_BASELINE` may name another build to compare with.
pub fn hard_level() {
    const POSITIONS: f64 = 2e6;
    let work = "Microban 93 with the bundled `sokoban`";
    let Some(pack) = case("Microban.xsb") else { return skipped(work, "`Microban.xsb`") };
    let home = tempfile::tempdir().unwrap();
    // At a limit it would go on to look for any solution, so it is stopped instead.
    let ours = |threads: usize| {
        let (session, limits) = (level(&Library::built_in(), &pack, 93), Limits::default().threads(threads));
        seconds_for(|| search::solve_watched(&session, limits, |progress| (progress.states as f64) < POSITIONS))
    };
    let rate = |seconds: f64| format!("{:.0} thousand positions a second", POSITIONS / seconds / 1e3);
    let compare = |work: &str, ours: f64, peer: &str, theirs: f64| {
        row(work, &rate(ours), peer, &rate(theirs), &format!("{:.1}× as fast", theirs / ours));
    };
    let (one, two) = (ours(1), ours(2));
    compare(&format!("{work}, on two threads"), two, "one thread", one);
    if let Some(baseline) = std::env::var_os("GRIDLING_BASELINE") {
        let mut solve = std::process::Command::new(baseline);
        solve.args(["solve", "sokoban", "--threads", "1", "--states", &POSITIONS.to_string(), "--level"]);
        solve.arg(format!("{}:93", pack.display())).current_dir(home.path()).env("GRIDLING_HOME", home.path());
        compare(&format!("{work}, on one thread"), one, "the baseline", seconds_for(|| solve.output().unwrap()));
    }
}

pub fn whole_pack() {
    let work = "Microban with the bundled `sokoban`, a minute a level";
    let Some(pack) = case("Microban.xsb") else { return skipped(work, "`Microban.xsb`") };
    let (known, mut times) = (case_rows("microban_shortest.tsv"), Vec::new());
    let (mut unproved, mut unsolved) = (Vec::new(), Vec::new());
    for number in 1..=155 {
        let (session, began) = (level(&Library::built_in(), &pack, number), Instant::now());
        let found =
            search::solve_watched(&session, Limits::default(), |_| began.elapsed() < Duration::from_secs(60)).unwrap();
        assert_ne!(found.verdict, Verdict::Unsolvable, "level {number}");
        if !found.is_shortest {
            (if found.verdict == Verdict::Solved { &mut unproved } else { &mut unsolved }).push(number.to_string());
            continue;
        }
        let fewest = known.iter().find(|row| row[0] == number.to_string());
        assert!(fewest.is_none_or(|row| row[1] == found.moves().len().to_string()), "level {number}");
        times.push(began.elapsed().as_secs_f64());
    }
    let (shortest, solved) = (times.len(), times.len() + unproved.len());
    let ours = format!(
        "{solved} of 155, and {shortest} of them shortest, in {} at the median; {} not proved; {} not solved",
        duration(median(times)),
        unproved.join(", "),
        unsolved.join(", ")
    );
    alone(work, &ours);
}

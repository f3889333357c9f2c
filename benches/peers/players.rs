//! How well `hard` plays.

use std::process::Command;

use gridling::search::{self, Strength};
use gridling::{Library, RunSpec, Session, Status};

use crate::search::case_rows;
use crate::table::{alone, duration, median, row, seconds_for, skipped};

const GAMES: usize = 50;
const SEEDS: usize = 20;

/// Shares the numbers below `count` among the cores.
fn on_every_core<T: Send>(count: usize, work: impl Fn(Vec<usize>) -> T + Sync) -> Vec<T> {
    let (cores, work) = (std::thread::available_parallelism().map_or(1, usize::from), &work);
    std::thread::scope(|scope| {
        let start = |core| scope.spawn(move || work((core..count).step_by(cores).collect()));
        (0..cores).map(start).collect::<Vec<_>>().into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

pub fn four() {
    let (work, rows) = ("Quickest wins that `hard` finds in `four`", case_rows("four_wins.tsv"));
    let is_found = |row: &&Vec<String>| {
        let mut session = Session::start(&Library::built_in(), RunSpec::new("four").seed(1)).unwrap();
        row[0].chars().for_each(|col| _ = session.run(&format!("drop {col}")).unwrap());
        let chosen = search::think(&session, Strength::Hard).unwrap();
        row[3].split(',').any(|col| chosen == format!("drop {col}"))
    };
    match rows.iter().filter(is_found).count() {
        _ if rows.is_empty() => skipped(work, "`four_wins.tsv`"),
        found => alone(work, &format!("{found} of {}", rows.len())),
    }
    against_open_spiel("four");
}

pub fn reversi() {
    against_open_spiel("reversi");
}

fn against_open_spiel(game: &str) {
    let work = format!("`hard` at `{game}`, {GAMES} games");
    if !Command::new("python3").args(["-c", "import pyspiel"]).output().is_ok_and(|output| output.status.success()) {
        return skipped(&work, "PyPI's `open_spiel`");
    }
    let home = tempfile::tempdir().unwrap();
    let shares = on_every_core(GAMES, |numbers| {
        let mut python = Command::new("python3");
        python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/open_spiel_match.py"));
        python.args([env!("CARGO_BIN_EXE_gridling"), game]).args(numbers.iter().map(usize::to_string));
        let output = python.current_dir(home.path()).env("GRIDLING_HOME", home.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice::<(Vec<f64>, Vec<f64>)>(&output.stdout).unwrap()
    });
    let count = |result: f64| shares.iter().flat_map(|share| &share.0).filter(|&&own| own == result).count();
    let seconds = median(shares.iter().flat_map(|share| share.1.clone()).collect());
    let (ours, theirs) =
        (format!("{} wins, at {} a move", count(1.0), duration(seconds)), format!("{} wins", count(-1.0)));
    let share = format!("{}% won", 100 * count(1.0) / GAMES);
    row(&work, &ours, "OpenSpiel's tree search, 1,000 simulations", &theirs, &share);
}

pub fn tiles() {
    let play = |seed: usize| {
        let mut session = Session::start(&Library::built_in(), RunSpec::new("2048").seed(seed as u64 + 1)).unwrap();
        let mut times = Vec::new();
        while session.status() == Status::Playing {
            times.push(seconds_for(|| session.run(&search::think(&session, Strength::Hard).unwrap()).unwrap()));
        }
        (session.status() == Status::Won, median(times))
    };
    let games = on_every_core(SEEDS, |seeds| seeds.into_iter().map(play).collect::<Vec<_>>()).concat();
    let (wins, seconds) =
        (games.iter().filter(|game| game.0).count(), median(games.iter().map(|game| game.1).collect()));
    let ours = format!("{wins} reach 2048, at {} a move", duration(seconds));
    alone(&format!("`hard` at `2048`, {SEEDS} seeds"), &ours);
}

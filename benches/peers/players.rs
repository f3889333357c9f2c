//! How well `hard` plays.

use std::process::Command;

use gridling::search::{self, Strength};
use gridling::{Library, RunSpec, Session, Status};

use crate::search::case_rows;
use crate::table::{alone, duration, faster, median, row, seconds_for, skipped};

const PLAIN_GAMES: [(&str, &str); 3] = [
    ("plain-gomoku", include_str!("plain_gomoku.lua")),
    ("plain-hex", include_str!("plain_hex.lua")),
    ("plain-breakthrough", include_str!("plain_breakthrough.lua")),
];
const FIRST_SHOTS: u64 = 200;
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
    against_open_spiel("four", 50);
}

pub fn reversi() {
    against_open_spiel("reversi", 50);
}

pub fn gomoku() {
    against_open_spiel("plain-gomoku", 30);
}

pub fn hex() {
    against_open_spiel("plain-hex", 30);
}

pub fn breakthrough() {
    against_open_spiel("plain-breakthrough", 30);
}

/// A folder with the games that declare `turn` alone.
fn plain_games() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, script) in PLAIN_GAMES {
        std::fs::create_dir_all(folder.path().join("scripts").join(name)).unwrap();
        std::fs::write(folder.path().join(format!("scripts/{name}/game.lua")), script).unwrap();
    }
    folder
}

/// The first moves of a game, which must be the same on any number of threads.
pub fn threads() {
    let folder = plain_games();
    for game in ["four", "plain-hex"] {
        let mut session =
            Session::start(&Library::built_in().with_folder(folder.path()), RunSpec::new(game).seed(1)).unwrap();
        let (mut one, mut two) = (0.0, 0.0);
        for _ in 0..4 {
            let mut chosen = Vec::new();
            for (threads, seconds) in [(1, &mut one), (2, &mut two)] {
                *seconds +=
                    seconds_for(|| chosen.push(search::think_on(&session, Strength::Hard, threads).unwrap())) / 4.0;
            }
            assert_eq!(chosen[0], chosen[1]);
            session.run(&chosen[0]).unwrap();
        }
        faster(&format!("A move of `hard` at `{game}`, on two threads"), "one thread", (two, one));
    }
}

fn battle(seed: u64) -> Session {
    let mut session = Session::start(&Library::built_in(), RunSpec::new("fleet").seed(seed)).unwrap();
    (0..2).for_each(|_| _ = session.run("ready").unwrap());
    session
}

fn ship_at(session: &Session, player: usize, at: usize) -> bool {
    session.state()["fleets"][player][at / 10][at % 10] != 0
}

/// The other side fires only where it will miss, for as long as it can, so that each hunt goes to its end.
pub fn fleet() {
    let hunt = |seed: u64| {
        let mut session = battle(seed);
        let mut cells: Vec<usize> = (0..100).collect();
        cells.sort_by_key(|&at| ship_at(&session, 0, at));
        for (at, shots) in cells.into_iter().zip(1..) {
            session.run(&search::think(&session, Strength::Hard).unwrap()).unwrap();
            if session.status() != Status::Playing {
                return f64::from(shots);
            }
            session.run(&format!("fire {} {}", at / 10 + 1, at % 10 + 1)).unwrap();
        }
        100.0
    };
    let shots = median((1..=SEEDS as u64).map(hunt).collect());
    alone(&format!("`hard` at `fleet`, {SEEDS} seeds"), &format!("{shots} shots at the median"));
}

/// A computer that could see the ships would hit them more often than it hits those of another game.
pub fn first_shot() {
    let (mut hits, mut by_chance) = (0, 0);
    for seed in 1..=FIRST_SHOTS {
        let shot = search::think(&battle(seed), Strength::Hard).unwrap();
        let cell: Vec<usize> = shot.split(' ').skip(1).map(|word| word.parse::<usize>().unwrap() - 1).collect();
        let hits_in = |seed: u64| usize::from(ship_at(&battle(seed), 1, 10 * cell[0] + cell[1]));
        hits += hits_in(seed);
        by_chance += hits_in(seed + FIRST_SHOTS);
    }
    let work = format!("Its first shot, on {FIRST_SHOTS} fleets");
    row(&work, &format!("{hits} hits"), "the same shots at other fleets", &format!("{by_chance} hits"), "");
}

fn against_open_spiel(game: &str, games: usize) {
    let work = format!("`hard` at `{game}`, {games} games");
    if !Command::new("python3").args(["-c", "import pyspiel"]).output().is_ok_and(|output| output.status.success()) {
        return skipped(&work, "PyPI's `open_spiel`");
    }
    let (home, mut python) = (plain_games(), Command::new("python3"));
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/open_spiel_match.py"));
    python.args([env!("CARGO_BIN_EXE_gridling"), game]).args((0..games).map(|number| number.to_string()));
    let output = python.current_dir(home.path()).env("GRIDLING_HOME", home.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (results, seconds): (Vec<f64>, Vec<f64>) = serde_json::from_slice(&output.stdout).unwrap();
    let count = |result: f64| results.iter().filter(|&&own| own == result).count();
    let ours = format!("{} wins, at {} a move", count(1.0), duration(median(seconds)));
    let share = format!("{}% won", 100 * count(1.0) / games);
    row(&work, &ours, "OpenSpiel's tree search, 1,000 simulations", &format!("{} wins", count(-1.0)), &share);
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

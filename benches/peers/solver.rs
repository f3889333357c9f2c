//! No-guess boards beside Simon Tatham's Mines, and how often the solver wins expert.

use std::process::Command;

use gridling::grid::{Budget, Dice, Grid, Neighbourhood};

use crate::dice::Seeded;
use crate::table::{faster, median, row, seconds_for, skipped};

const AROUND: Neighbourhood = Neighbourhood::EIGHT;
const EXPERT_GAMES: u64 = 50_000;

pub fn no_guess() {
    for (cols, rows, mines, boards) in [(30, 16, 99, 200), (30, 16, 170, 100), (100, 100, 2000, 12)] {
        let work = format!("No-guess board, {cols}×{rows} with {mines}");
        let Some(theirs) = sgt_seconds(&format!("{cols}x{rows}n{mines}"), boards) else {
            skipped(&work, "`sgt-mines`");
            continue;
        };
        let (blank, mut dice) = (Grid::new(rows, cols, 0).unwrap(), Seeded::new(5));
        // Like the peer, each board gets a first dig at a random cell.
        let one = |_| {
            let first = (1 + dice.below(rows) as i32, 1 + dice.below(cols) as i32);
            blank.no_guess(mines, first, &AROUND, &mut dice, &mut Budget::unlimited()).unwrap().unwrap()
        };
        let ours = seconds_for(|| (0..boards).map(one).collect::<Vec<_>>()) / boards as f64;
        faster(&work, "`sgt-mines --generate`", (ours, theirs));
    }
}

/// The mean for one board, less the time to start and make a trivial one.
fn sgt_seconds(parameters: &str, boards: usize) -> Option<f64> {
    let program = ["sgt-mines", "/usr/games/sgt-mines"]
        .into_iter()
        .find(|program| Command::new(program).arg("--version").output().is_ok())?;
    let generate = |count: usize, parameters: &str| {
        seconds_for(|| {
            let output = Command::new(program).args(["--generate", &count.to_string(), parameters]).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), count);
        })
    };
    let start_up = median((0..5).map(|_| generate(1, "5x5n1")).collect());
    Some((generate(boards, parameters) - start_up) / boards as f64)
}

pub fn expert() {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let wins: usize = std::thread::scope(|scope| {
        let share = |first| {
            scope.spawn(move || (first as u64..EXPERT_GAMES).step_by(threads).filter(|&seed| wins_expert(seed)).count())
        };
        Vec::from_iter((0..threads).map(share)).into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    let wins = wins as f64 / EXPERT_GAMES as f64;
    let margin = 1.96 * (wins * (1.0 - wins) / EXPERT_GAMES as f64).sqrt();
    let ours = format!("{:.2}% ± {:.2}", 100.0 * wins, 100.0 * margin);
    row(
        &format!("Expert won by `Grid:best_dig`, {EXPERT_GAMES} seeds"),
        &ours,
        "the best published solver (not run here)",
        "54%",
        "",
    );
}

/// Opens at (4, 4). Each guess has the steps that a script's would.
fn wins_expert(seed: u64) -> bool {
    const RESERVED: i32 = 2;
    let (mut mines, mut seen, first) = (Grid::new(16, 30, 0).unwrap(), Grid::new(16, 30, -1).unwrap(), (4, 4));
    mines
        .neighbours(first, &AROUND)
        .unwrap()
        .into_iter()
        .chain([first])
        .for_each(|cell| mines.set(cell, RESERVED).unwrap());
    mines.scatter(99, 1, 0, &mut Seeded::new(seed));
    let (numbers, mut digs) = (mines.counts(1, &AROUND), vec![first]);
    while digs.iter().all(|&cell| mines.get(cell) != Some(1)) {
        digs.iter().for_each(|&cell| _ = seen.reveal(&numbers, cell, &AROUND).unwrap());
        if seen.count(-1) == 99 {
            return true;
        }
        let found = seen.deduce(99, &AROUND, &mut Budget::new(20_000_000)).unwrap();
        digs = if found.safe.is_empty() {
            Vec::from_iter(seen.best_dig(99, &AROUND, &mut Budget::new(60_000_000)).unwrap())
        } else {
            found.safe
        };
    }
    false
}

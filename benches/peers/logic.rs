//! Dealing a hard logic puzzle, beside Simon Tatham's own generators; and hints on those puzzles.

use std::process::Command;

use gridling::{Library, RunSpec, Session, Status, search};

use crate::table::{alone, cost, duration, median, seconds_for, skipped};

const PUZZLES: u64 = 20;
const HINTED_PUZZLES: usize = 5;
/// Ours and its size, then his and its parameters.
const GAMES: [(&str, i64, &str, &str); 8] = [
    ("sudoku", 9, "solo", "3x3de"),
    ("akari", 10, "lightup", "10x10b20s2d2"),
    ("tents", 10, "tents", "10x10dt"),
    ("skyscrapers", 6, "towers", "6dx"),
    ("binary", 10, "unruly", "10x10dn"),
    ("hitori", 10, "singles", "10x10dk"),
    ("slitherlink", 10, "loopy", "10x10t0dh"),
    ("bridges", 10, "bridges", "10x10i30e10m2d2"),
];

pub fn run() {
    let (mut logarithms, mut hints) = (Vec::new(), Vec::new());
    for (game, size, name, parameters) in GAMES {
        let spec = RunSpec::new(game).set("size", size).set("difficulty", "hard").seed(1);
        let (mut session, mut dealt) = (Session::start(&Library::built_in(), spec).unwrap(), Vec::new());
        let mut deal = || {
            session.run("new").unwrap();
            dealt.push(session.fork());
        };
        let ours = seconds_for(|| (0..PUZZLES).for_each(|_| deal())) / PUZZLES as f64;
        let (work, peer) = (format!("A hard `{game}`, {size}×{size}"), format!("sgt-{name} {parameters}"));
        match his_seconds(name, parameters) {
            Some(his) => {
                cost(&work, &peer, (ours, his), duration);
                logarithms.push((ours / his).ln());
            }
            None => skipped(&work, "sgt-puzzles"),
        }
        for mut session in dealt.into_iter().take(HINTED_PUZZLES) {
            while session.status() == Status::Playing {
                let mut hint = String::new();
                hints.push(seconds_for(|| hint = search::hint(&session).unwrap()));
                session.run(&hint).unwrap();
            }
        }
    }
    if !logarithms.is_empty() {
        let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
        alone("Their geometric mean", &format!("{mean:.1}× the cost"));
    }
    let slowest = duration(hints.iter().copied().fold(0.0, f64::max));
    alone("A hint on those puzzles: the median, and the slowest", &format!("{}, {slowest}", duration(median(hints))));
}

/// For one puzzle, without the start of his program.
fn his_seconds(name: &str, parameters: &str) -> Option<f64> {
    let time = |count: u64| {
        let mut command = Command::new(format!("/usr/games/sgt-{name}"));
        command.args(["--generate", &count.to_string(), parameters]);
        let mut has_run = false;
        let seconds = seconds_for(|| has_run = command.output().is_ok_and(|output| output.status.success()));
        has_run.then_some(seconds)
    };
    let start = time(1)?;
    Some((time(10 * PUZZLES + 1)? - start) / (10 * PUZZLES) as f64)
}

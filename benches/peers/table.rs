//! Timing, and the rows of the table.

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 11;
const SECONDS_PER_ROUND: f64 = 0.03;

pub fn heading() {
    println!("| Work | Ours | Peer | Peer's figure | Ratio |\n|---|---|---|---|---|");
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

pub fn seconds_for<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

fn one_round<T>(work: &mut impl FnMut() -> T) -> f64 {
    let (began, mut calls) = (Instant::now(), 0.0);
    while began.elapsed().as_secs_f64() < SECONDS_PER_ROUND {
        black_box(work());
        calls += 1.0;
    }
    began.elapsed().as_secs_f64() / calls
}

/// The median seconds for one call.
pub fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    median((0..ROUNDS).map(|_| one_round(&mut work)).collect())
}

/// The same for two sides, which take turns so that both meet the same noise.
pub fn time_both<A, B>(mut ours: impl FnMut() -> A, mut theirs: impl FnMut() -> B) -> (f64, f64) {
    let (ours, theirs) = (0..ROUNDS).map(|_| (one_round(&mut ours), one_round(&mut theirs))).unzip();
    (median(ours), median(theirs))
}

pub fn duration(seconds: f64) -> String {
    if seconds < 0.001 { format!("{:.1} µs", seconds * 1e6) } else { format!("{:.2} ms", seconds * 1e3) }
}

pub fn row(work: &str, ours: &str, peer: &str, theirs: &str, ratio: &str) {
    println!("| {work} | {ours} | {peer} | {theirs} | {ratio} |");
}

/// A row that says how many times as fast as the peer ours is.
pub fn faster(work: &str, peer: &str, (ours, theirs): (f64, f64)) {
    row(work, &duration(ours), peer, &duration(theirs), &format!("{:.1}× as fast", theirs / ours));
}

/// A row that says how many times the peer's cost ours is.
pub fn cost(work: &str, peer: &str, (ours, theirs): (f64, f64), show: fn(f64) -> String) {
    row(work, &show(ours), peer, &show(theirs), &format!("{:.2}× the cost", ours / theirs));
}

/// A row with no peer.
pub fn alone(work: &str, ours: &str) {
    row(work, ours, "", "", "");
}

pub fn skipped(work: &str, missing: &str) {
    row(work, "skipped", &format!("{missing} is not installed"), "", "");
}

//! The host on a huge board, beside itself on a small one.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use gridling::grid::Dice;
use gridling::{FrameBuilder, Library, RunSpec, Session};

use crate::dice::Seeded;
use crate::display::Running;
use crate::table::{cost, duration, row, seconds_for, skipped, time, time_both};

pub fn run() {
    flag();
    frames();
    memory();
    growth();
}

/// A game of Minesweeper after its first dig.
fn field(side: usize) -> Session {
    let spec = RunSpec::new("mines").set("rows", side).set("cols", side).set("mines", side * side / 5).seed(1);
    let mut session = Session::start(&Library::built_in(), spec).unwrap();
    session.run(&format!("dig {0} {0}", side / 2)).unwrap();
    session
}

/// Flags random covered cells, for ever.
fn flags(session: &Session) -> impl FnMut() -> String + use<> {
    let (covered, mut dice) = (session.board().unwrap().find(-1), Seeded::new(6));
    move || {
        let (row, col) = covered[dice.below(covered.len())];
        format!("flag {row} {col}")
    }
}

fn flag() {
    let [ours, theirs] = [1000, 10].map(|side| {
        let mut session = field(side);
        let mut next = flags(&session);
        move || session.run(&next()).unwrap()
    });
    cost("One `flag` with its undo copy, 1000×1000", "the same on 10×10", time_both(ours, theirs), duration);
}

fn frames() {
    let [ours, theirs] = [1000, 30].map(|side| {
        let (session, mut builder) = (field(side), FrameBuilder::default());
        move || builder.build(&session, 30).unwrap()
    });
    cost("Building a frame of 1000×1000, zoomed to 30×30", "a 30×30 board's", time_both(ours, theirs), duration);

    let (mut session, mut builder) = (field(1000), FrameBuilder::default());
    let mut next = flags(&session);
    for (work, cells_across) in [("zoomed out, changing every frame", 1000), ("zoomed to 110×110", 110)] {
        let seconds = time(|| (session.run(&next()).unwrap(), builder.build(&session, cells_across).unwrap()));
        row(
            &format!("The same, {work}"),
            &duration(seconds),
            "a frame at 60 Hz",
            "16.67 ms",
            &format!("{:.2}× the cost", seconds * 60.0),
        );
    }
}

/// A real console, whose resident memory is read after `warm_up` and again after `rest`.
fn resident_bytes(args: &str, warm_up: &[String], rest: impl Iterator<Item = String>) -> Option<(f64, f64)> {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridling"));
    command
        .args(["console", "--json", "--no-board", "--seed", "1"])
        .args(args.split(' '))
        .env("GRIDLING_HOME", home.path());
    let mut console = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let (mut input, mut replies) =
        (console.0.stdin.take().unwrap(), BufReader::new(console.0.stdout.take().unwrap()).lines().skip(1));
    let mut after = |lines: &mut dyn Iterator<Item = String>| {
        for line in lines {
            writeln!(input, "{line}").unwrap();
            assert!(replies.next().unwrap().unwrap().starts_with(r#"{"ok":true,"status":"playing""#), "{line}");
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", console.0.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        let kilobytes: f64 = line.split_whitespace().next()?.parse().ok()?;
        Some(1024.0 * kilobytes)
    };
    let before = after(&mut warm_up.iter().cloned())?;
    Some((after(&mut { rest })?, before))
}

fn megabytes(bytes: f64) -> String {
    format!("{:.1} MB", bytes / 1e6)
}

fn memory() {
    let mut next = flags(&field(1000));
    let (work, warm_up) = ("Memory after 10,000 such commands", ["dig 500 500".into(), next()]);
    match resident_bytes(
        "mines --set rows=1000 --set cols=1000 --set mines=200000",
        &warm_up,
        std::iter::repeat_with(next).take(10_000),
    ) {
        Some(bytes) => cost(work, "after the first", bytes, megabytes),
        None => skipped(work, "`/proc`"),
    }
}

/// Cost should grow in step with the job, and not with the length of the run.
fn growth() {
    let [ours, theirs] = [1000, 316].map(|side| move || field(side));
    cost(
        "Starting Minesweeper and its first dig, 1000×1000",
        "a tenth of the cells",
        time_both(ours, theirs),
        duration,
    );

    // The snake circles in its corner, turning on every step, and never meets food.
    let lap = ["down", "wait 0.1", "left", "wait 0.1", "up", "wait 0.1", "right", "wait 0.1"].map(str::to_owned);
    let minute = || lap.iter().cloned().cycle().take(lap.len() * 150);
    let mut session = Session::start(&Library::built_in(), RunSpec::new("snake")).unwrap();
    let minutes: Vec<f64> =
        (0..60).map(|_| seconds_for(|| minute().for_each(|line| _ = session.run(&line).unwrap()))).collect();
    cost("The 60th minute of a Snake run", "its first minute", (minutes[59], minutes[0]), duration);
    let work = "Memory after that hour";
    match resident_bytes("snake", &minute().collect::<Vec<_>>(), (1..60).flat_map(|_| minute())) {
        Some(bytes) => cost(work, "after its first minute", bytes, megabytes),
        None => skipped(work, "`/proc`"),
    }
}

//! What a moving frame costs with software OpenGL.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::display::{Display, Running};
use crate::table::{cost, duration, median, skipped};
use crate::window::{first_frame, processor_seconds};

const KEYS: usize = 40;
const KEY_EVERY: Duration = Duration::from_millis(90);
/// Long enough for the music to have been made.
const WARM_UP: Duration = Duration::from_millis(1500);
// X's codes.
const UP: u8 = 111;
const LEFT: u8 = 113;
const RIGHT: u8 = 114;
const DOWN: u8 = 116;
const SPACE: u8 = 65;
const F: u8 = 41;

/// The keys that keep each game moving, over and over.
const GAMES: [(&str, &[u8]); 6] = [
    ("2048", &[LEFT, DOWN, RIGHT, UP]),
    ("blocks", &[LEFT, UP, RIGHT, RIGHT, UP, LEFT, LEFT, SPACE]),
    ("link", &[RIGHT, SPACE, DOWN, SPACE]),
    ("mines", &[RIGHT, F, DOWN, F]),
    ("snake --set wrap=true", &[DOWN, DOWN, RIGHT, RIGHT]),
    ("sokoban", &[UP, UP, DOWN, DOWN]),
];

pub fn run() {
    let Some(display) = Display::start() else { return skipped("A moving frame", "`Xvfb`") };
    for (game, keys) in GAMES {
        let work = format!("A moving frame of `{}`", game.split(' ').next().unwrap());
        match (0..3).map(|_| frame_seconds(&display, game, keys)).collect::<Option<Vec<_>>>() {
            Some(ours) => cost(&work, "a frame at 60 Hz", (median(ours), 1.0 / 60.0), duration),
            None => skipped(&work, "`/proc`"),
        }
    }
}

/// The processor time of all the program's threads, for each frame that reaches the screen.
fn frame_seconds(display: &Display, game: &str, keys: &[u8]) -> Option<f64> {
    let home = tempfile::tempdir().unwrap();
    let launch = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridling"));
        command.args(["play", "--seed", "1"]).args(game.split(' ')).current_dir(home.path()).stderr(Stdio::null());
        Running(command.env("DISPLAY", &display.name).env("GRIDLING_HOME", home.path()).spawn().unwrap())
    };
    let running = first_frame(display, launch).1;
    std::thread::sleep(WARM_UP);
    let before = processor_seconds(&running)?;
    let frames = display.frames_during(|| {
        for &key in keys.iter().cycle().take(KEYS) {
            display.tap_key(key);
            std::thread::sleep(KEY_EVERY);
        }
    });
    assert!(frames >= KEYS / 2, "{game} did not move");
    Some((processor_seconds(&running)? - before) / frames as f64)
}

//! What a long command says while it works, on standard error.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::model::text::printable;

const EVERY: Duration = Duration::from_secs(1);

/// On a terminal it is one line that is written over; elsewhere, a line each time.
pub struct ProgressLine {
    shown: Instant,
    is_on_screen: bool,
}

impl ProgressLine {
    pub fn start() -> Self {
        Self { shown: Instant::now(), is_on_screen: false }
    }

    /// A closed standard error is no reason to stop.
    pub fn show(&mut self, text: impl FnOnce() -> String) {
        if self.shown.elapsed() < EVERY {
            return;
        }
        self.clear();
        self.shown = Instant::now();
        self.is_on_screen = io::stderr().is_terminal();
        write!(io::stderr(), "{}{}", printable(&text()), if self.is_on_screen { "" } else { "\n" }).ok();
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_on_screen) {
            write!(io::stderr(), "\r\x1b[K").ok();
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Such as "1 level" or "12,000 levels".
pub fn counted(number: usize, noun: &str) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {noun}{}", groups.join(","), if number == 1 { "" } else { "s" })
}

//! One copy of a run. The test for what belongs here: would a player expect it back after an undo?

use std::sync::Arc;

use super::rng::RunRng;
use super::timers::{Timers, seconds};
use crate::grid::{Cell, Grid};
use crate::model::value::Value;

/// All that a run remembers at one moment. It never changes, and a clone shares its contents. It can
/// be compared, hashed and sent to another thread; [`Rules`](crate::Rules) steps it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    /// Always a table.
    pub(crate) state: Value,
    /// A table, or nil if the game has no profile.
    pub(crate) profile: Value,
    pub(crate) generator: RunRng,
    pub(crate) clock_ms: u64,
    pub(crate) has_acted: bool,
    pub(crate) timers: Timers,
    pub(crate) ending: Option<Ending>,
    /// Whether the run was taken up again after a win.
    pub(crate) has_won: bool,
    /// The held actions that are down, with their arguments.
    pub(crate) held: Vec<(String, Vec<Value>)>,
    /// The player's pencil marks, with a bit for each value. No rule can read them.
    pub(crate) marks: Option<Arc<Grid>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Ending {
    pub won: bool,
    pub reason: Option<String>,
    /// The player who won a game of turns, or [`Ending::TIE`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner: Option<u32>,
}

impl Ending {
    pub const TIE: u32 = 0;

    pub fn is_tie(&self) -> bool {
        self.winner == Some(Self::TIE)
    }
}

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It takes actions, and its clock moves.
    Playing,
    /// Its clock stands still, and actions are refused.
    Paused,
    /// It ended in a win.
    Won,
    /// It ended in a loss.
    Lost,
    /// It ended with no winner and no loser.
    Tie,
}

impl Status {
    pub(crate) const ALL: [Self; 5] = [Self::Playing, Self::Paused, Self::Won, Self::Lost, Self::Tie];

    /// The word that scripts, play files and the console use.
    pub fn name(self) -> &'static str {
        ["playing", "paused", "won", "lost", "tie"][self as usize]
    }
}

impl Snapshot {
    /// Those of a game's `values` that are in play: all but any above `state.highest`.
    pub(crate) fn in_play(&self, values: &[i32]) -> Vec<i32> {
        let highest = self.state.as_table().and_then(|state| state.field("highest")?.as_whole());
        values.iter().copied().filter(|&value| highest.is_none_or(|highest| i64::from(value) <= highest)).collect()
    }

    /// A run before its `start`.
    pub(crate) fn blank(seed: u64, profile: Value) -> Self {
        let state = Value::Table(Arc::default());
        Self {
            state,
            profile,
            generator: RunRng::new(seed),
            clock_ms: 0,
            has_acted: false,
            timers: Timers::default(),
            ending: None,
            has_won: false,
            held: Vec::new(),
            marks: None,
        }
    }

    /// Where the run stands. A pause is no part of a snapshot.
    pub fn status(&self) -> Status {
        self.status_when(false)
    }

    pub(crate) fn status_when(&self, paused: bool) -> Status {
        match &self.ending {
            Some(ending) if ending.won => Status::Won,
            Some(ending) if ending.is_tie() => Status::Tie,
            Some(_) => Status::Lost,
            None if paused => Status::Paused,
            None => Status::Playing,
        }
    }

    /// The run's clock, in seconds.
    pub fn time(&self) -> f64 {
        seconds(self.clock_ms)
    }

    /// The whole of `state`. Lists and grids are arrays.
    pub fn state(&self) -> serde_json::Value {
        self.state.to_json()
    }

    /// The whole of `profile`, or null if the game has none.
    pub fn profile(&self) -> serde_json::Value {
        self.profile.to_json()
    }

    /// The player who won a game of turns, or 0 for a tie.
    pub fn winner(&self) -> Option<u32> {
        self.ending.as_ref()?.winner
    }

    /// The same, at a later time. Each timer is as far from firing as it was.
    pub(crate) fn moved_to(mut self, clock_ms: u64) -> Self {
        let later_ms = clock_ms.saturating_sub(self.clock_ms);
        self.clock_ms += later_ms;
        for timer in Arc::make_mut(&mut self.timers.0) {
            timer.due_ms += later_ms;
        }
        self
    }

    /// `state.board`, if it is a grid.
    pub fn board(&self) -> Option<&Grid> {
        self.state.as_table()?.field("board")?.as_grid()
    }

    pub(crate) fn marks_at(&self, cell: Cell) -> i32 {
        self.marks.as_ref().and_then(|marks| marks.get(cell)).unwrap_or(0)
    }

    /// The values that show as pencil marks in a cell, which must be empty for that.
    pub(crate) fn marks_shown(&self, cell: Cell) -> Vec<i32> {
        let bits = if self.board().and_then(|board| board.get(cell)) == Some(0) { self.marks_at(cell) } else { 0 };
        (1..=(i32::BITS - bits.leading_zeros()) as i32 - 1).filter(|value| bits >> value & 1 == 1).collect()
    }

    /// Marks that were made on a board of another size go.
    pub(crate) fn set_marks(&mut self, cell: Cell, bits: i32) {
        let Some((rows, cols)) = self.board().map(|board| (board.rows(), board.cols())) else { return };
        if self.marks_at(cell) == bits {
            return;
        }
        let kept = self.marks.take().filter(|marks| (marks.rows(), marks.cols()) == (rows, cols));
        self.marks = kept.or_else(|| Grid::new(rows, cols, 0).ok().map(Arc::new));
        if let Some(marks) = &mut self.marks {
            Arc::make_mut(marks).set(cell, bits).ok();
        }
    }

    /// `state.score`, or 0.
    pub fn score(&self) -> f64 {
        let score = self.state.as_table().and_then(|state| state.field("score")?.as_number());
        score.filter(|score| score.is_finite()).unwrap_or(0.0)
    }

    /// About how many bytes keeping this costs, when `other` is kept anyway.
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        let values = self.state.bytes_beyond(Some(&other.state)) + self.profile.bytes_beyond(Some(&other.profile));
        let marks = self.marks.as_ref().map_or(0, |marks| marks.bytes_beyond(other.marks.as_deref()));
        size_of::<Self>() + marks + self.timers.bytes_beyond(&other.timers) + values
    }

    /// Names the first thing that differs between two copies.
    pub(crate) fn first_difference(&self, other: &Self) -> Option<String> {
        if let Some(path) = self.profile.first_difference(&other.profile) {
            return Some(format!("profile{path}"));
        }
        if let Some(path) = self.state.first_difference(&other.state) {
            return Some(format!("state{path}"));
        }
        let parts = [
            (self.ending != other.ending, "how the run ends"),
            (self.timers != other.timers, "the timers"),
            (self.clock_ms != other.clock_ms, "the clock"),
            (self.generator != other.generator, "the random generator"),
        ];
        parts.into_iter().find(|part| part.0).map(|part| part.1.to_owned())
    }
}

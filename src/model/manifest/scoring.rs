//! How a game's scores rank.

/// `game.score`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scoring {
    pub lowest_is_best: bool,
    pub is_time: bool,
    pub needs_win: bool,
}

impl Scoring {
    pub fn beats(self, score: f64, other: f64) -> bool {
        if self.lowest_is_best { score < other } else { score > other }
    }
}

//! What a run asks of the world outside it.

use crate::model::frame::Sound;
use crate::model::problem::Problem;
use crate::model::profile::Change;
use crate::model::record::{Finish, SavedRun};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Sound(Sound),
    /// Brief news: a phrase in English, and what fills its `{}`.
    Notice(&'static str, String),
    Warning(Problem),
    /// A script has failed in a new way. The fault stays in the course until it is mended.
    Fault(Problem),
    Save(Box<SavedRun>),
    /// The saved run with this seed is over.
    Forget {
        seed: u64,
        is_won: bool,
    },
    /// To be recorded. `Play::placed` takes the place that it gets.
    Finish(Finish),
    /// `Play::take_profile` is to be given the stored profile.
    FetchProfile,
    KeepProfile(Change),
    Copy(String),
    Wish(Wish),
}

/// What the player asks for that is no business of the run's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Help,
    MapPainter,
    Leave,
    Mute,
    CopyLink,
    Paste,
    /// The run so far, as a replay.
    Watch,
    SaveTest,
    ReplayOnSave,
}

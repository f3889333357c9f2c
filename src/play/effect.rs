//! What a run asks of the world outside it.

use crate::model::frame::Sound;
use crate::model::problem::Problem;
use crate::model::run::profile::Change;
use crate::model::run::record::{Finish, SavedRun};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Sound(Sound),
    /// Brief news: a phrase in English, and what fills its `{}`.
    Notice(&'static str, String),
    Warning(Problem),
    /// A script has failed in a new way. The fault stays in the controller until it is mended.
    Fault(Problem),
    Save(Box<SavedRun>),
    /// A save with no move since the last, which must not replace what another window has done.
    UpdateSave(Box<SavedRun>),
    /// A run is over. Its saves go once its result is stored, and `Play::placed` takes the place that it gets.
    Finish {
        /// `None` for a run that is not the player's.
        finish: Option<Box<Finish>>,
        run: Box<SavedRun>,
        is_won: bool,
    },

    /// `Play::take_profile` is to be given the stored profile.
    FetchProfile,
    KeepProfile(Change),
    Copy(String),
    ShellRequest(ShellRequest),
}

/// What the player asks for that is no business of the run's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShellRequest {
    Help,
    MapPainter,
    Leave,
    Mute,
    /// To the run's start.
    CopyLink,
    /// To the run as it stands.
    CopyRunLink,
    Paste,
    /// The run so far, as a replay.
    Watch,
    SaveTest,
    ReplayOnSave,
}

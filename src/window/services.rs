//! What a platform supplies to the window, and what the window makes of it.

use std::path::PathBuf;
use std::rc::Rc;

use super::paint::EmojiDrawer;
use super::sound::{SoundDevice, Speaker};
use super::text::fonts::{FontFinder, Fonts};
use crate::content::library::Library;
use crate::model::run::spec::RunSpec;
use crate::play::{Capabilities, LaunchOptions};
use crate::search::Searcher;
use crate::store::Store;
use crate::store::write_queue::{Executor, WriteQueue};

pub trait Clock {
    /// Since any fixed moment. It never goes back.
    fn seconds(&self) -> f64;

    /// Seconds since 1970.
    fn date(&self) -> u64;
}

pub struct PlatformServices {
    pub library: Library,
    pub store: Store,
    pub capabilities: Capabilities,
    pub clock: Box<dyn Clock>,
    pub sound_device: Box<dyn SoundDevice>,
    /// Called once for each kind of slow work, so that a slow disk holds up no sound.
    pub new_executor: fn() -> Box<dyn Executor>,
    pub searcher: Rc<dyn Searcher>,
    /// The system's, such as `zh-CN`.
    pub locale: String,
    pub fonts: Fonts,
    pub find_font: FontFinder,
    pub draw_emoji: EmojiDrawer,
}

/// What only a platform can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlatformRequest {
    Copy(String),
    /// The address of a page that opens on this run.
    CopyLink(LaunchOptions),
    /// The same for a run so far, given as a play file.
    CopyRunLink(String),
    Studio(StudioRequest),
    /// The text comes back, if it ever does, as input.
    Paste,
    FullScreen(bool),
    /// Reports changes to a file that may be outside the content folders.
    Watch(PathBuf),
    /// How it went comes back with a later frame's input.
    Export {
        spec: RunSpec,
        file: PathBuf,
    },
    /// Says what `check` would about these files. What it finds comes back with a later frame's input.
    Check {
        files: Vec<PathBuf>,
        /// The run on screen.
        run: Option<RunSpec>,
    },
    /// Gives the player all their data as a file.
    BackUp,
    /// Asks the player for such a file.
    Restore,
    /// A visit to an archive is over.
    GoHome,
}

/// What the screens of a page ask of its studio.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StudioRequest {
    Open,
    /// Offers a mod or a copy of this run's game.
    Remix(RunSpec),
    /// Offers the ways to give it away.
    Share(RunSpec),
}

pub struct Services {
    pub library: Library,
    pub writes: WriteQueue,
    pub speaker: Speaker,
    pub searcher: Rc<dyn Searcher>,
    pub clock: Box<dyn Clock>,
}

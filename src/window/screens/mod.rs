//! The window's screens. They form a stack, and only the top one is shown and gets input.

mod custom;
mod help;
mod levels;
mod map_draft;
mod map_painter;
mod picker;
mod play;
mod replay;
mod scores;
mod settings;

use std::path::PathBuf;
use std::time::Duration;

use super::events::Event;
use super::shell::Shell;
use crate::model::spec::RunSpec;
use crate::session::Session;

pub use levels::Levels;
pub use picker::Picker;
pub use play::Play;
pub use replay::Replay;

pub trait Screen {
    /// Lays the screen out. This may run several times a frame.
    fn show(&mut self, context: &egui::Context, shell: &mut Shell);

    /// Whether the screen used the event. If not, it goes to the widgets.
    fn event(&mut self, _: &mut Shell, _: &Event) -> bool {
        false
    }

    /// Once a frame, before its input.
    fn pass_time(&mut self, _: &mut Shell, _elapsed: Duration) {}

    /// Once a frame, after its input.
    fn update(&mut self, _: &mut Shell) {}

    /// Content has changed, or the screen is back on top and it may have.
    fn refresh(&mut self, _: &mut Shell, _changed: &[PathBuf]) {}

    /// The screen is no longer on top.
    fn cover(&mut self, _: &mut Shell) {}

    /// The screen is about to go for good.
    fn close(&mut self, _: &mut Shell) {}

    /// A number that changes when an event makes other widgets appear.
    fn layout(&self) -> usize {
        0
    }

    /// The game and the tune to play.
    fn music(&self) -> Option<(String, String)> {
        None
    }
}

/// A screen with a new run, or a notice of why there is none.
fn start_run(shell: &mut Shell, spec: RunSpec) -> Option<Play> {
    let session = Session::start(&shell.library, spec).map_err(|problem| shell.complain(problem)).ok()?;
    Some(Play::new(session, shell))
}

fn open_run(shell: &mut Shell, spec: RunSpec) {
    if let Some(play) = start_run(shell, spec) {
        shell.open(play);
    }
}

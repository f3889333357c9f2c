//! A game that plays itself, in silence, for the picker.

use super::view::session_view::{SessionView, Viewpoint};
use crate::content::library::{Library, PREVIEW};
use crate::model::run::command::Command;
use crate::model::run::spec::RunSpec;
use crate::session::{CommandError, Printer, Session};

/// It rests this many seconds on its ending before it starts again.
const REST: f64 = 1.5;
/// The width of a picture that fills its place, over its height.
const ASPECT: f32 = 1.5;

pub struct Preview {
    session_view: SessionView,
    rested: f64,
}

impl Preview {
    /// The game's `preview.lua` plays it. Without one, the picture is its classic level.
    pub fn start(library: &Library, game: &str, now: f64) -> Option<Self> {
        let start = |spec| Session::start_with(library, spec, Printer::quiet()).ok();
        let mut session = None;
        if library.has(&format!("scripts/{game}/preview.lua")) {
            session = start(RunSpec::new(game).level("").with_mod(PREVIEW));
        }
        let mut session_view = SessionView::new(session.or_else(|| start(RunSpec::new(game)))?);
        session_view.redraw(viewpoint(), now);
        Some(Self { session_view, rested: 0.0 })
    }

    pub fn session_view(&self) -> &SessionView {
        &self.session_view
    }

    /// Returns whether the picture is moving. One whose script has failed stands still.
    pub fn advance(&mut self, elapsed: f64, now: f64) -> bool {
        if self.session_view.draw_problem.is_some() {
            return false;
        }
        let mut result = self.session_view.advance(elapsed.min(REST), now);
        self.rested = if self.session_view.session().snapshot().ending.is_some() { self.rested + elapsed } else { 0.0 };
        if self.rested > REST {
            result = self.session_view.send(&Command::New, now);
        }
        if let Err(CommandError::Script(problem)) = result {
            self.session_view.draw_problem = Some(problem);
        }
        self.session_view.take_sounds(now);
        self.session_view.redraw(viewpoint(), now)
    }
}

fn viewpoint() -> Viewpoint {
    Viewpoint { aspect: Some(ASPECT), ..Viewpoint::default() }
}

//! Knows when `game.draw` would only draw the same frame again.

use std::rc::Rc;

use crate::model::frame::Scene;
use crate::model::manifest::Manifest;
use crate::model::run::snapshot::{Snapshot, Status};
use crate::session::Session;

/// All that a draw can see.
pub(in crate::play) struct Sight {
    /// It stands for the scripts, since a reload makes a new one.
    manifest: Rc<Manifest>,
    run: Snapshot,
    status: Status,
    scene: Scene,
}

#[derive(Default)]
pub(in crate::play) struct DrawCache {
    last: Option<Sight>,
    has_read_clock: bool,
    /// Whether the same sight has given the same frame twice. A draw may count its calls, and a camera may be gliding.
    is_settled: bool,
}

impl Sight {
    pub fn new(session: &Session, run: &Snapshot, scene: &Scene) -> Self {
        let scene = Scene { glide: None, ..scene.clone() };
        Self { manifest: session.manifest().clone(), run: run.clone(), status: session.status(), scene }
    }
}

impl DrawCache {
    fn is_as_before(&self, now: &Sight) -> bool {
        self.last.as_ref().is_some_and(|last| {
            Rc::ptr_eq(&last.manifest, &now.manifest)
                && (last.status, &last.run.ending) == (now.status, &now.run.ending)
                && last.run.state.is_same(&now.run.state)
                && last.run.profile.is_same(&now.run.profile)
                && (!self.has_read_clock
                    || (last.run.clock_ms, &last.run.timers) == (now.run.clock_ms, &now.run.timers))
                && last.run.marks == now.run.marks
                && now.scene.effects.is_empty()
                && now.scene.motions.is_empty()
                && last.scene == now.scene
        })
    }

    pub fn is_still(&self, now: &Sight) -> bool {
        self.is_settled && self.is_as_before(now)
    }

    pub fn note_draw(&mut self, sight: Sight, has_read_clock: bool, is_same_frame: bool) {
        self.is_settled = is_same_frame && self.is_as_before(&sight);
        self.has_read_clock = has_read_clock;
        self.last = Some(sight);
    }
}

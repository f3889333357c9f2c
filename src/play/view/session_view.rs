//! A session on show: its clock against the wall's, its running animations, and its latest frame.

use std::sync::Arc;

use super::draw_cache::{DrawCache, Sight};
use super::gliding::Gliding;
use crate::grid::Cell;
use crate::model::frame::view::Glide;
use crate::model::frame::{Drag, Effect as Animation, Frame, Scene, Sound};
use crate::model::limits;
use crate::model::manifest::layout::Point;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::session::{CommandError, Session};

/// A camera covers all but a third of its way in about this long.
const GLIDE_SECONDS: f64 = 0.1;
/// A still picture is drawn seldom, and that wait is no part of a glide.
const LONGEST_GLIDE_STEP: f64 = 0.05;

pub struct SessionView {
    pub(in crate::play) session: Session,
    frame: Frame,
    /// Why `game.draw` fails. The last good frame stays up, and it is not called again until the
    /// run or its scripts change.
    pub(in crate::play) draw_problem: Option<Problem>,
    /// Each with when it began.
    animations: Vec<(Arc<Animation>, f64)>,
    gliding: Gliding,
    /// Each with when it is due.
    sounds: Vec<(Sound, f64)>,
    /// Less than a millisecond, not yet given to the run.
    spare_ms: f64,
    drawn_at: f64,
    /// The actions that any frame has had a target for.
    drawn_actions: Vec<String>,
    jumps: usize,
    draw_cache: DrawCache,
    /// The best score in the run's table.
    pub(in crate::play) best: Option<f64>,
    pub(in crate::play) is_motion_reduced: bool,
    /// The shape of the room, and the part in sight, that the latest draw was told of.
    pub(in crate::play) drawn_for: (Option<f32>, Option<[Point; 2]>),
}

/// What `game.draw` is told of the player's hand, and which moment of the timeline it draws, if not the latest.
#[derive(Clone, Default)]
pub(in crate::play) struct Viewpoint {
    pub pointer: Option<Cell>,
    pub selected: Option<Cell>,
    pub buttons: [bool; 3],
    pub target: Option<Command>,
    pub drag: Option<Drag>,
    pub dropped: Option<Drag>,
    pub aspect: Option<f32>,
    pub seen: Option<[Point; 2]>,
    pub moment: Option<usize>,
    pub viewer: Option<u32>,
}

impl SessionView {
    pub(in crate::play) fn new(session: Session) -> Self {
        Self {
            session,
            frame: Frame::default(),
            draw_problem: None,
            animations: Vec::new(),
            gliding: Gliding::default(),
            sounds: Vec::new(),
            spare_ms: 0.0,
            drawn_at: 0.0,
            drawn_actions: Vec::new(),
            jumps: 0,
            draw_cache: DrawCache::default(),
            best: None,
            is_motion_reduced: false,
            drawn_for: (None, None),
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn drawn_actions(&self) -> &[String] {
        &self.drawn_actions
    }

    /// How many times the run has gone somewhere else than on.
    pub(in crate::play) fn jumps(&self) -> usize {
        self.jumps
    }

    pub(in crate::play) fn send(&mut self, command: &Command, now: f64) -> Result<(), CommandError> {
        let result = self.session.apply(command);
        match command {
            _ if result.is_err() => {}
            Command::Undo | Command::Redo => {
                self.jump();
                self.gliding.retrace(*command == Command::Undo, &self.session, now);
            }
            Command::Restart | Command::New => self.jump(),
            Command::Action { .. } | Command::Resume => self.draw_problem = None,
            _ => {}
        }
        self.take_cues(now);
        result.map(drop)
    }

    /// The run is somewhere else now, so what was playing no longer fits it.
    pub(in crate::play) fn jump(&mut self) {
        self.jumps += 1;
        self.animations.clear();
        self.gliding.stop();
        self.sounds.clear();
        self.draw_problem = None;
    }

    pub(in crate::play) fn take_cues(&mut self, now: f64) {
        let cues = self.session.take_cues();
        self.gliding.note(cues.steps, &self.session, now);
        self.sounds.extend(cues.sounds.into_iter().map(|sound| (Sound { delay: 0.0, ..sound }, now + sound.delay)));
        self.sounds.drain(..self.sounds.len().saturating_sub(2 * limits::SOUNDS));
        self.animations.retain(|(animation, _)| !cues.stopped.contains(&animation.name));
        self.animations.extend(cues.effects.into_iter().map(|animation| (animation, now)));
        // The newest are kept, as far as their number and their data allow.
        let (mut kept, mut values) = (0, 0);
        for (animation, _) in self.animations.iter().rev().take(limits::EFFECTS) {
            values += animation.data.size();
            if values > 2 * limits::STATE_VALUES {
                break;
            }
            kept += 1;
        }
        self.animations.drain(..self.animations.len() - kept);
    }

    /// For a thing that the player has carried to its place.
    pub(in crate::play) fn skip_glide_from(&mut self, cell: Cell) {
        self.gliding.skip_from(cell);
    }

    pub(in crate::play) fn take_sounds(&mut self, now: f64) -> Vec<Sound> {
        self.sounds.extract_if(.., |(_, due)| *due <= now).map(|(sound, _)| sound).collect()
    }

    /// `seconds` in whole milliseconds, with the rest kept for next time.
    pub(in crate::play) fn whole_ms(&mut self, seconds: f64) -> u64 {
        let ms = self.spare_ms + 1000.0 * seconds;
        self.spare_ms = ms.fract();
        ms as u64
    }

    pub(in crate::play) fn advance(&mut self, seconds: f64, now: f64) -> Result<(), CommandError> {
        let ms = self.whole_ms(seconds);
        self.send(&Command::Wait { ms }, now)
    }

    pub(in crate::play) fn is_animating(&self) -> bool {
        !self.animations.is_empty() || self.gliding.is_running()
    }

    /// Runs `game.draw`, and returns whether the picture is moving.
    pub(in crate::play) fn redraw(&mut self, viewpoint: Viewpoint, now: f64) -> bool {
        self.animations.retain(|(animation, began)| now - began < animation.seconds && !self.is_motion_reduced);
        if self.is_motion_reduced {
            self.gliding.stop();
        }
        let motions = self.gliding.at(now);
        if self.draw_problem.is_some() {
            return false;
        }
        let progress =
            |(animation, began): &(Arc<Animation>, f64)| (animation.clone(), (now - began) / animation.seconds);
        let effects = self.animations.iter().map(progress).collect();
        let elapsed = (now - self.drawn_at).clamp(0.0, LONGEST_GLIDE_STEP);
        self.drawn_at = now;
        let part = 1.0 - (-elapsed / GLIDE_SECONDS).exp() as f32;
        let glides = self.frame.view.is_following && !self.is_motion_reduced;
        let glide = glides.then(|| Glide { from: self.frame.view.middle(), part });
        let Viewpoint { pointer, selected, buttons, target, drag, dropped, aspect, seen, moment, viewer } = viewpoint;
        self.drawn_for = (aspect, seen);
        let scene = Scene {
            pointer,
            selected,
            buttons,
            effects,
            motions,
            target,
            drag,
            dropped,
            glide,
            aspect,
            seen,
            best: self.best,
            viewer,
        };
        let run = self.session.snapshot_at(moment);
        let sight = Sight::new(&self.session, run, &scene);
        if self.draw_cache.is_still(&sight) {
            return !self.sounds.is_empty();
        }
        match self.session.frame_of(run, &scene) {
            Ok(frame) => {
                let is_same_later = frame == self.frame && (elapsed > 0.0 || glide.is_none());
                self.draw_cache.note_draw(sight, self.session.rules().has_read_clock(), is_same_later);
                let has_changed = frame.items != self.frame.items || frame.view != self.frame.view;
                self.frame = frame;
                self.note_targets();
                has_changed || self.is_animating() || !self.sounds.is_empty()
            }
            Err(problem) => {
                self.draw_problem = Some(problem);
                false
            }
        }
    }

    fn note_targets(&mut self) {
        for target in &self.frame.targets {
            if let Command::Action { name, .. } = &target.command
                && !self.drawn_actions.contains(name)
            {
                self.drawn_actions.push(name.clone());
            }
        }
    }
}

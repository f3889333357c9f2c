//! What fingers on the board come to mean: a tap, a long press, a swipe, a drag or a pinch. Each finger has a meaning of
//! its own, unless two move together.

use emath::{Pos2, Vec2};

use super::event::{Phase, Touch};

/// A finger that travels this far makes no tap.
const SWIPE_POINTS: f32 = 20.0;
/// One that goes on, and turns, must travel this far to swipe again.
const TURN_POINTS: f32 = 36.0;
const LONG_PRESS_SECONDS: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum Gesture {
    Tap(Pos2),
    /// It is known only when the finger lifts, since one that rests may yet sweep or pan.
    LongPress(Pos2),
    /// The arrow key that it stands for, how many presses of it, and where the finger came down.
    Swipe(&'static str, usize, Pos2),
    Drag(Vec2),
    Pinch {
        centre: Pos2,
        growth: f32,
        shift: Vec2,
    },
}

/// What a finger that travels does in this game.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::play) enum Travel {
    Drags,
    SwipesOnce,
    /// Each turn that it takes is another swipe.
    Steers,
    /// Each time that it goes this far is another swipe, so that a piece keeps up with it.
    Leads(f32),
}

#[derive(Default)]
pub(in crate::play) struct Fingers {
    down: Vec<Finger>,
}

struct Finger {
    id: u32,
    first: Pos2,
    /// Where the present stroke began.
    origin: Pos2,
    at: Pos2,
    phase: GesturePhase,
}

#[derive(Clone, Copy, PartialEq)]
enum GesturePhase {
    RestingSince(f64),
    Held,
    Swiped(&'static str),
    Dragging,
    Spent,
}

impl Finger {
    fn is_resting(&self) -> bool {
        matches!(self.phase, GesturePhase::RestingSince(_) | GesturePhase::Held)
    }

    fn swipe(&mut self, travel: Travel) -> Option<Gesture> {
        let stroke = self.at - self.origin;
        let (arrow, way) = match (stroke.x.abs() > stroke.y.abs(), stroke.x > 0.0, stroke.y > 0.0) {
            (true, true, _) => ("right", Vec2::RIGHT),
            (true, false, _) => ("left", Vec2::LEFT),
            (false, _, true) => ("down", Vec2::DOWN),
            (false, _, false) => ("up", Vec2::UP),
        };
        let is_turn = self.phase != GesturePhase::Swiped(arrow);
        let (presses, origin) = match travel {
            // Up is no way for a falling piece to go.
            Travel::Leads(step) if arrow != "up" => {
                let presses = (stroke.dot(way) / step).floor();
                (presses as usize, self.at - way * (stroke.dot(way) - presses * step))
            }
            Travel::Leads(_) if !self.is_resting() => (0, self.at),
            _ => (usize::from(is_turn), self.at),
        };
        (self.origin, self.phase) = (origin, GesturePhase::Swiped(arrow));
        (presses > 0).then_some(Gesture::Swipe(arrow, presses, self.first))
    }
}

impl Fingers {
    pub fn has(&self, finger: u32) -> bool {
        self.down.iter().any(|down| down.id == finger)
    }

    pub fn count(&self) -> usize {
        self.down.len()
    }

    /// Those that are down make no tap or swipe.
    pub fn spend(&mut self) {
        self.down.iter_mut().for_each(|finger| finger.phase = GesturePhase::Spent);
    }

    /// Where a finger has rested for long enough to make a long press.
    pub fn held(&self) -> Option<Pos2> {
        self.down.iter().find(|finger| finger.phase == GesturePhase::Held).map(|finger| finger.first)
    }

    /// Whether one may become a long press.
    pub fn is_resting(&self) -> bool {
        self.down.iter().any(|finger| matches!(finger.phase, GesturePhase::RestingSince(_)))
    }

    pub fn take(&mut self, touch: Touch, travel: Travel, now: f64) -> Option<Gesture> {
        let Touch { finger: id, at, phase } = touch;
        if phase == Phase::Began {
            self.down.push(Finger { id, first: at, origin: at, at, phase: GesturePhase::RestingSince(now) });
            return None;
        }
        let moved = self.down.iter().position(|down| down.id == id)?;
        // A flick may be over before any move is reported.
        let gesture = if phase == Phase::Cancelled { None } else { self.move_to(moved, at, travel) };
        if phase == Phase::Moved {
            return gesture;
        }
        let lifted = self.down.remove(moved);
        match lifted.phase {
            _ if phase == Phase::Cancelled => None,
            GesturePhase::RestingSince(_) => Some(Gesture::Tap(lifted.first)),
            GesturePhase::Held => Some(Gesture::LongPress(lifted.first)),
            _ => gesture,
        }
    }

    pub fn note_long_presses(&mut self, now: f64) {
        for finger in &mut self.down {
            if matches!(finger.phase, GesturePhase::RestingSince(since) if now - since >= LONG_PRESS_SECONDS) {
                finger.phase = GesturePhase::Held;
            }
        }
    }

    fn move_to(&mut self, moved: usize, at: Pos2, travel: Travel) -> Option<Gesture> {
        let may_pinch = self.down.len() == 2 && matches!(travel, Travel::Drags | Travel::SwipesOnce);
        let finger = &mut self.down[moved];
        let (from, stroke) = (std::mem::replace(&mut finger.at, at), at - finger.origin);
        if finger.is_resting() && stroke.length() < SWIPE_POINTS {
            return None;
        }
        if may_pinch {
            let from = if finger.is_resting() { finger.origin } else { from };
            let other = self.down[1 - moved].at;
            self.spend();
            let growth = at.distance(other).max(1.0) / from.distance(other).max(1.0);
            return Some(Gesture::Pinch { centre: from.lerp(other, 0.5), growth, shift: (at - from) / 2.0 });
        }
        match (finger.phase, travel) {
            (GesturePhase::Spent, _) => None,
            (GesturePhase::Dragging, _) => Some(Gesture::Drag(at - from)),
            (_, Travel::Drags) => {
                finger.phase = GesturePhase::Dragging;
                Some(Gesture::Drag(stroke))
            }
            (_, Travel::Leads(step)) => {
                if stroke.abs().max_elem() >= step {
                    finger.swipe(travel)
                } else {
                    None
                }
            }
            (GesturePhase::Swiped(_), Travel::SwipesOnce) => None,
            (GesturePhase::Swiped(_), Travel::Steers) if stroke.length() < TURN_POINTS => None,
            _ => finger.swipe(travel),
        }
    }
}

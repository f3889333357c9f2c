//! What fingers on the board come to mean: a tap, a long press, a swipe, a drag or a pinch.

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
    LongPress(Pos2),
    /// The arrow key that it stands for.
    Swipe(&'static str),
    Drag(Vec2),
    Pinch {
        centre: Pos2,
        growth: f32,
        shift: Vec2,
    },
}

/// What a finger that travels does in this game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::play) enum Travel {
    Drags,
    SwipesOnce,
    /// Each turn that it takes is another swipe.
    Steers,
}

#[derive(Default)]
pub(in crate::play) struct Fingers {
    down: Vec<(u32, Pos2)>,
    /// Where the present stroke began.
    origin: Pos2,
    phase: GesturePhase,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum GesturePhase {
    RestingSince(f64),
    Swiped(&'static str),
    Dragging,
    #[default]
    Spent,
}

impl Fingers {
    pub fn has(&self, finger: u32) -> bool {
        self.down.iter().any(|down| down.0 == finger)
    }

    pub fn count(&self) -> usize {
        self.down.len()
    }

    /// Those that are down make no tap or swipe.
    pub fn spend(&mut self) {
        self.phase = GesturePhase::Spent;
    }

    pub fn take(&mut self, touch: Touch, travel: Travel, now: f64) -> Option<Gesture> {
        match touch.phase {
            Phase::Began => {
                self.phase = if self.down.is_empty() { GesturePhase::RestingSince(now) } else { GesturePhase::Spent };
                self.origin = touch.at;
                self.down.push((touch.finger, touch.at));
                None
            }
            Phase::Moved => self.move_to(touch, travel),
            Phase::Ended => {
                // A flick may be over before any move is reported.
                let flick = self.move_to(touch, travel);
                self.down.retain(|down| down.0 != touch.finger);
                let is_tap = matches!(std::mem::take(&mut self.phase), GesturePhase::RestingSince(_));
                if is_tap { Some(Gesture::Tap(self.origin)) } else { flick }
            }
            Phase::Cancelled => {
                self.down.retain(|down| down.0 != touch.finger);
                self.spend();
                None
            }
        }
    }

    pub fn long_press(&mut self, now: f64) -> Option<Gesture> {
        let GesturePhase::RestingSince(since) = self.phase else { return None };
        if now - since < LONG_PRESS_SECONDS {
            return None;
        }
        self.spend();
        Some(Gesture::LongPress(self.origin))
    }

    fn move_to(&mut self, Touch { finger, at, .. }: Touch, travel: Travel) -> Option<Gesture> {
        let moved = self.down.iter().position(|down| down.0 == finger)?;
        let from = std::mem::replace(&mut self.down[moved].1, at);
        if self.down.len() == 2 {
            let other = self.down[1 - moved].1;
            let growth = at.distance(other).max(1.0) / from.distance(other).max(1.0);
            return Some(Gesture::Pinch { centre: from.lerp(other, 0.5), growth, shift: (at - from) / 2.0 });
        }
        let stroke = at - self.origin;
        match self.phase {
            GesturePhase::Dragging => Some(Gesture::Drag(at - from)),
            GesturePhase::RestingSince(_) if stroke.length() < SWIPE_POINTS => None,
            GesturePhase::RestingSince(_) if travel == Travel::Drags => {
                self.phase = GesturePhase::Dragging;
                Some(Gesture::Drag(stroke))
            }
            GesturePhase::RestingSince(_) => self.swipe(at),
            GesturePhase::Swiped(_) if travel == Travel::Steers && stroke.length() >= TURN_POINTS => self.swipe(at),
            GesturePhase::Swiped(_) | GesturePhase::Spent => None,
        }
    }

    fn swipe(&mut self, to: Pos2) -> Option<Gesture> {
        let stroke = to - std::mem::replace(&mut self.origin, to);
        let arrow = match (stroke.x.abs() > stroke.y.abs(), stroke.x > 0.0, stroke.y > 0.0) {
            (true, true, _) => "right",
            (true, false, _) => "left",
            (false, _, true) => "down",
            (false, _, false) => "up",
        };
        let before = std::mem::replace(&mut self.phase, GesturePhase::Swiped(arrow));
        (before != self.phase).then_some(Gesture::Swipe(arrow))
    }
}

//! Playing with no mouse or keyboard: gestures on the board, and keys on the screen. Each does what its
//! click or key would.

use emath::{Pos2, Rect};

use super::controls::{Controls, is_bound, is_held, use_target};
use super::event::{Button, Event, Phase, Touch};
use super::fingers::{Fingers, Gesture, Travel};
use crate::model::manifest::input::Input;
use crate::play::controller::{Course, Request};
use crate::play::view::camera::ZOOM_PER_NOTCH;

/// A finger that travels less than this far has not moved on to another cell.
const WOBBLE_POINTS: f32 = 8.0;

#[derive(Default)]
pub(in crate::play) struct Touches {
    fingers: Fingers,
    /// Where the keys are on screen.
    pub pad: Vec<(Rect, Input)>,
    pressed: Vec<(Presser, Input)>,
    /// Where the finger that is making a drag or a sweep came down, until it has moved away.
    resting_at: Option<Pos2>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presser {
    Mouse,
    Finger(u32),
}

impl Touches {
    /// Returns whether the event was a touch of the board, or a press of a key on screen.
    pub fn take(&mut self, event: &Event, controls: &mut Controls, course: &mut Course) -> bool {
        match *event {
            Event::Button { at, button: Button::Left, is_down: true } => {
                self.press(Presser::Mouse, at, controls, course)
            }
            Event::Button { button: Button::Left, .. } => self.release(Presser::Mouse, controls, course),
            Event::Touch(touch) if self.fingers.has(touch.finger) => self.on_board(touch, controls, course),
            Event::Touch(touch) => match touch.phase {
                Phase::Began if course.shows_menu() => false,
                Phase::Began if controls.camera.area.contains(touch.at) => self.on_board(touch, controls, course),
                Phase::Began => self.press(Presser::Finger(touch.finger), touch.at, controls, course),
                Phase::Moved => false,
                Phase::Ended | Phase::Cancelled => self.release(Presser::Finger(touch.finger), controls, course),
            },
            Event::Cancel => {
                self.pressed.iter().for_each(|(_, input)| controls.let_go_of(input, course));
                self.let_go();
                false
            }
            _ => false,
        }
    }

    /// A finger that rests becomes the right button, in a game that has a use for it.
    pub fn keep_up(&mut self, controls: &mut Controls, course: &mut Course) {
        if has_long_press(course)
            && !controls.strokes.has_left_its_cell()
            && let Some(gesture) = self.fingers.long_press(course.now)
        {
            controls.strokes.cancel();
            self.obey(gesture, controls, course);
        }
    }

    /// The fingers that are down will be lifted elsewhere, or mean nothing.
    pub fn let_go(&mut self) {
        self.fingers = Fingers::default();
        self.pressed.clear();
    }

    pub fn is_down(&self, input: &Input, controls: &Controls) -> bool {
        controls.tool.as_ref() == Some(input) || self.pressed.iter().any(|pressed| pressed.1 == *input)
    }

    fn press(&mut self, presser: Presser, at: Pos2, controls: &mut Controls, course: &mut Course) -> bool {
        let Some((_, input)) = self.pad.iter().find(|(place, _)| place.contains(at)) else { return false };
        if course.shows_menu() {
            return false;
        }
        self.pressed.push((presser, input.clone()));
        if course.session().manifest().bound_to(input).is_some_and(|(action, _)| action.takes_cell) {
            controls.tool = if controls.tool.as_ref() == Some(input) { None } else { Some(input.clone()) };
        } else if wake(course) {
            controls.fire(input.clone(), course);
        }
        true
    }

    fn release(&mut self, presser: Presser, controls: &mut Controls, course: &mut Course) -> bool {
        let Some(at) = self.pressed.iter().position(|pressed| pressed.0 == presser) else { return false };
        controls.let_go_of(&self.pressed.remove(at).1, course);
        true
    }

    fn on_board(&mut self, touch: Touch, controls: &mut Controls, course: &mut Course) -> bool {
        let gesture = self.fingers.take(touch, travel(course), course.now);
        if self.stroke(touch, controls, course) {
            return true;
        }
        let is_on_target = touch.phase == Phase::Began && controls.touching(touch.at, course, is_over_target);
        // Where a click is held, and a resting finger has no other meaning, the finger is the button.
        let is_button = is_held(&Input::Click, course) && !has_long_press(course) && controls.tool.is_none();
        match touch.phase {
            Phase::Began if is_button && !is_on_target && self.fingers.count() == 1 => {
                self.fingers.spend();
                if wake(course) {
                    controls.touching(touch.at, course, |controls, course| controls.fire(Input::Click, course));
                }
            }
            Phase::Ended | Phase::Cancelled if is_button => {
                controls.touching(touch.at, course, |controls, course| controls.let_go_of(&Input::Click, course));
            }
            _ => {}
        }
        if let Some(gesture) = gesture {
            self.obey(gesture, controls, course);
        }
        true
    }

    /// Returns whether the touch is a part of a drag or a sweep. The finger stands for the left button.
    fn stroke(&mut self, touch: Touch, controls: &mut Controls, course: &mut Course) -> bool {
        if touch.phase == Phase::Began && self.fingers.count() == 1 {
            self.resting_at = Some(touch.at);
            let input = controls.meaning_of(Input::Click);
            let begin = |controls: &mut Controls, course: &mut Course| {
                !is_over_target(controls, course) && controls.begin_stroke(Input::Click, &input, true, course)
            };
            return course.takes_moves() && controls.touching(touch.at, course, begin) && wake(course);
        }
        if !controls.strokes.is_under_way() {
            return false;
        }
        self.resting_at.take_if(|at| at.distance(touch.at) > WOBBLE_POINTS);
        let at = self.resting_at.unwrap_or(touch.at);
        match touch.phase {
            // A second finger makes it a pinch.
            Phase::Began | Phase::Cancelled => controls.strokes.cancel(),
            Phase::Moved => controls.touching(at, course, Controls::move_stroke),
            Phase::Ended => controls.touching(at, course, |controls, course| {
                controls.move_stroke(course);
                controls.let_go_of(&Input::Click, course);
            }),
        }
        true
    }

    fn obey(&self, gesture: Gesture, controls: &mut Controls, course: &mut Course) {
        let (at, input) = match gesture {
            Gesture::Tap(at) => (at, controls.meaning_of(Input::Click)),
            Gesture::LongPress(at) => (at, Input::RightClick),
            Gesture::Swipe(arrow) => {
                if wake(course) {
                    controls.tap(Input::Key(arrow.into()), course);
                }
                return;
            }
            Gesture::Drag(shift) => return controls.camera.pan(shift),
            Gesture::Pinch { centre, growth, shift } => {
                controls.camera.zoom(growth.log(ZOOM_PER_NOTCH), centre);
                return controls.camera.pan(shift);
            }
        };
        if wake(course) {
            controls.touching(at, course, |controls, course| {
                let target = controls.target_under_pointer(course).map(|target| target.command.clone());
                match (gesture, target) {
                    (Gesture::Tap(_), Some(command)) => use_target(&command, course),
                    (Gesture::LongPress(_), _) if is_bound(&Input::RightSweep, course) => {
                        controls.begin_stroke(Input::Click, &input, false, course);
                    }
                    _ => controls.tap(input, course),
                }
            });
        }
    }
}

fn has_long_press(course: &Course) -> bool {
    is_bound(&Input::RightClick, course) || is_bound(&Input::RightSweep, course)
}

fn is_over_target(controls: &mut Controls, course: &mut Course) -> bool {
    controls.target_under_pointer(course).is_some()
}

fn travel(course: &Course) -> Travel {
    let has_arrows = ["up", "down", "left", "right"].into_iter().any(|key| is_bound(&Input::Key(key.into()), course));
    match (has_arrows, course.is_realtime()) {
        (false, _) => Travel::Drags,
        (true, false) => Travel::SwipesOnce,
        (true, true) => Travel::Steers,
    }
}

/// Returns whether the run takes a move now. One that is paused only goes on.
fn wake(course: &mut Course) -> bool {
    if course.is_paused() && !course.takes_moves() {
        course.request(Request::Resume);
        return false;
    }
    course.note_input();
    course.takes_moves()
}

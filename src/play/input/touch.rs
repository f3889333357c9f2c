//! Playing with no mouse or keyboard: gestures on the board, and keys on the screen. Each does what its
//! click or key would.

use emath::{Pos2, Rect};

use super::controls::{Controls, is_bound, is_held, repeats, use_target};
use super::event::{Button, Event, Phase, Touch};
use super::fingers::{Fingers, Gesture, Travel};
use super::pad;
use crate::model::manifest::Action;
use crate::model::manifest::input::Input;
use crate::play::controller::{Request, RunController};
use crate::play::view::camera::ZOOM_PER_NOTCH;

/// A finger that travels less than this far has not moved on to another cell.
const WOBBLE_POINTS: f32 = 8.0;
const SECONDS_BEFORE_REPEAT: f64 = 0.4;
const SECONDS_BETWEEN_REPEATS: f64 = 0.12;
/// Where cells are tiny, a piece that follows a finger still takes this far for each.
const SHORTEST_LEAD: f32 = 14.0;

#[derive(Default)]
pub(in crate::play) struct Touches {
    fingers: Fingers,
    /// Where the keys are on screen.
    pub pad: Vec<(Rect, Input)>,
    /// Whether a second player's arrows are among them.
    pub has_two_players: bool,
    pressed: Vec<(Presser, Input)>,
    /// Where the finger that is making a drag or a sweep came down, until it has moved away.
    resting_at: Option<Pos2>,
    repeat_due: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presser {
    Mouse,
    Finger(u32),
}

impl Touches {
    /// Returns whether the event was a touch of the board, or a press of a key on screen.
    pub fn take(&mut self, event: &Event, controls: &mut Controls, controller: &mut RunController) -> bool {
        match *event {
            Event::Button { at, button: Button::Left, is_down: true } => {
                self.press(Presser::Mouse, at, controls, controller)
            }
            Event::Button { button: Button::Left, .. } => self.release(Presser::Mouse, controls, controller),
            Event::Touch(touch) if self.fingers.has(touch.finger) => {
                let moves = controller.session().journal().commands().len();
                self.on_board(touch, controls, controller);
                controls.put_tool_down(
                    touch.phase == Phase::Ended && controller.session().journal().commands().len() > moves,
                );
                true
            }
            Event::Touch(touch) => match touch.phase {
                Phase::Began if controller.shows_menu() => false,
                Phase::Began if controls.camera.area.contains(touch.at) => self.on_board(touch, controls, controller),
                Phase::Began => self.press(Presser::Finger(touch.finger), touch.at, controls, controller),
                Phase::Moved => false,
                Phase::Ended | Phase::Cancelled => self.release(Presser::Finger(touch.finger), controls, controller),
            },
            Event::Cancel => {
                self.pressed.iter().for_each(|(_, input)| controls.let_go_of(input, controller));
                self.let_go();
                false
            }
            _ => false,
        }
    }

    /// A finger that rests becomes the right button, in a game that has a use for it. An arrow that is held repeats.
    pub fn keep_up(&mut self, controls: &mut Controls, controller: &mut RunController) {
        if has_long_press(controller) && !controls.strokes.has_left_its_cell() {
            self.fingers.note_long_presses(controller.now);
        }
        if let Some(input) = self.repeating(controller).filter(|_| controller.now >= self.repeat_due).cloned() {
            self.repeat_due = controller.now + SECONDS_BETWEEN_REPEATS;
            controls.fire(input, controller);
        }
    }

    /// Whether something will happen with no more input.
    pub fn is_waiting(&self, controller: &RunController) -> bool {
        self.repeating(controller).is_some() || (self.fingers.is_resting() && has_long_press(controller))
    }

    pub fn long_press(&self) -> Option<Pos2> {
        self.fingers.held()
    }

    fn repeating(&self, controller: &RunController) -> Option<&Input> {
        let (_, input) = self.pressed.last().filter(|_| controller.takes_moves())?;
        repeats(controller.session().manifest().bound_to(input)?.0, input.name(), controller).then_some(input)
    }

    /// The fingers that are down will be lifted elsewhere, or mean nothing.
    pub fn let_go(&mut self) {
        self.fingers = Fingers::default();
        self.pressed.clear();
    }

    pub fn is_down(&self, input: &Input, controls: &Controls) -> bool {
        controls.tool.as_ref() == Some(input) || self.pressed.iter().any(|pressed| pressed.1 == *input)
    }

    fn press(&mut self, presser: Presser, at: Pos2, controls: &mut Controls, controller: &mut RunController) -> bool {
        let Some((_, input)) = self.pad.iter().find(|(place, _)| place.contains(at)) else { return false };
        if controller.shows_menu() {
            return false;
        }
        self.pressed.push((presser, input.clone()));
        self.repeat_due = controller.now + SECONDS_BEFORE_REPEAT;
        if controller.session().manifest().bound_to(input).is_some_and(|(action, _)| action.takes_cell) {
            controls.tool = if controls.tool.as_ref() == Some(input) { None } else { Some(input.clone()) };
        } else if wake(controller) {
            controls.fire(input.clone(), controller);
        }
        true
    }

    fn release(&mut self, presser: Presser, controls: &mut Controls, controller: &mut RunController) -> bool {
        let Some(at) = self.pressed.iter().position(|pressed| pressed.0 == presser) else { return false };
        controls.let_go_of(&self.pressed.remove(at).1, controller);
        true
    }

    fn on_board(&mut self, touch: Touch, controls: &mut Controls, controller: &mut RunController) -> bool {
        let gesture = self.fingers.take(touch, travel(controls, controller), controller.now);
        if matches!(gesture, Some(Gesture::LongPress(_))) && !controls.strokes.has_left_its_cell() {
            controls.strokes.cancel();
        }
        if self.stroke(touch, controls, controller) {
            return true;
        }
        let is_on_target = touch.phase == Phase::Began && controls.touching(touch.at, controller, is_over_target);
        // Where a click is held, and a resting finger has no other meaning, the finger is the button.
        let is_button = is_held(&Input::Click, controller) && !has_long_press(controller) && controls.tool.is_none();
        match touch.phase {
            Phase::Began if is_button && !is_on_target && self.fingers.count() == 1 => {
                self.fingers.spend();
                if wake(controller) {
                    controls
                        .touching(touch.at, controller, |controls, controller| controls.fire(Input::Click, controller));
                }
            }
            Phase::Ended | Phase::Cancelled if is_button => {
                controls.touching(touch.at, controller, |controls, controller| {
                    controls.let_go_of(&Input::Click, controller)
                });
            }
            _ => {}
        }
        if let Some(gesture) = gesture {
            self.obey(gesture, controls, controller);
        }
        true
    }

    /// Returns whether the touch is a part of a drag or a sweep. The finger stands for the left button.
    fn stroke(&mut self, touch: Touch, controls: &mut Controls, controller: &mut RunController) -> bool {
        if touch.phase == Phase::Began && self.fingers.count() == 1 {
            self.resting_at = Some(touch.at);
            let input = controls.meaning_of(Input::Click);
            let begin = |controls: &mut Controls, controller: &mut RunController| {
                !is_over_target(controls, controller) && controls.begin_stroke(Input::Click, &input, true, controller)
            };
            return controller.takes_moves() && controls.touching(touch.at, controller, begin) && wake(controller);
        }
        if !controls.strokes.is_under_way() {
            return false;
        }
        self.resting_at.take_if(|at| at.distance(touch.at) > WOBBLE_POINTS);
        let at = self.resting_at.unwrap_or(touch.at);
        match touch.phase {
            // A second finger makes it a pinch.
            Phase::Began | Phase::Cancelled => controls.strokes.cancel(),
            Phase::Moved => controls.touching(at, controller, Controls::move_stroke),
            Phase::Ended => controls.touching(at, controller, |controls, controller| {
                controls.move_stroke(controller);
                controls.let_go_of(&Input::Click, controller);
            }),
        }
        if touch.phase == Phase::Began || controls.strokes.has_left_its_cell() {
            self.fingers.spend();
        }
        true
    }

    fn obey(&self, gesture: Gesture, controls: &mut Controls, controller: &mut RunController) {
        let (at, input) = match gesture {
            // With nothing to click, it turns the piece that follows the finger.
            Gesture::Tap(at) if leads_piece(controller) && !is_bound(&Input::Click, controller) => {
                (at, Input::Key("up".into()))
            }
            Gesture::Tap(at) => (at, controls.meaning_of(Input::Click)),
            Gesture::LongPress(at) => (at, Input::RightClick),
            Gesture::Swipe(arrow, presses, from) => {
                // The second player has the left of the screen, as they have of the keyboard.
                let is_seconds = self.has_two_players && from.x < controls.camera.area.center().x;
                let key = pad::second_arrow(arrow).filter(|_| is_seconds).unwrap_or(arrow);
                if wake(controller) {
                    (0..presses).for_each(|_| controls.tap(Input::Key(key.into()), controller));
                }
                return;
            }
            Gesture::Drag(shift) => return controls.camera.pan(shift),
            Gesture::Pinch { centre, growth, shift } => {
                controls.camera.zoom(growth.log(ZOOM_PER_NOTCH), centre);
                return controls.camera.pan(shift);
            }
        };
        if wake(controller) {
            controls.touching(at, controller, |controls, controller| {
                let target = controls.target_under_pointer(controller).map(|target| target.command.clone());
                match (gesture, target) {
                    (Gesture::Tap(_), Some(command)) => use_target(&command, controller),
                    (Gesture::LongPress(_), _) if is_bound(&Input::RightSweep, controller) => {
                        controls.begin_stroke(Input::Click, &input, false, controller);
                        controls.let_go_of(&Input::Click, controller);
                    }
                    _ => controls.tap(input, controller),
                }
            });
        }
    }
}

fn has_long_press(controller: &RunController) -> bool {
    // An action that is no use at one cell, such as a hint, must not be spent by a slow tap.
    let manifest = controller.session().manifest();
    let is_placed =
        |action: &Action| action.takes_cell || !action.bindings.iter().any(|binding| binding.0 == Input::Button);
    [Input::RightClick, Input::RightSweep]
        .iter()
        .any(|input| manifest.bound_to(input).is_some_and(|bound| is_placed(bound.0)))
}

/// Whether the arrows move something for as long as they are held.
fn leads_piece(controller: &RunController) -> bool {
    controller.is_realtime() && ["left", "right"].iter().all(|key| is_held(&Input::Key((*key).into()), controller))
}

fn is_over_target(controls: &mut Controls, controller: &mut RunController) -> bool {
    controls.target_under_pointer(controller).is_some()
}

fn travel(controls: &Controls, controller: &RunController) -> Travel {
    let has_arrows =
        ["up", "down", "left", "right"].into_iter().any(|key| is_bound(&Input::Key(key.into()), controller));
    match (has_arrows, controller.is_realtime()) {
        (false, _) => Travel::Drags,
        (true, false) => Travel::SwipesOnce,
        (true, true) if leads_piece(controller) => Travel::Leads(controls.camera.projection.cell.max(SHORTEST_LEAD)),
        (true, true) => Travel::Steers,
    }
}

/// Returns whether the run takes a move now. One that is paused only goes on.
fn wake(controller: &mut RunController) -> bool {
    if controller.is_paused() && !controller.takes_moves() {
        controller.request(Request::Resume);
        return false;
    }
    controller.note_input();
    controller.takes_moves()
}

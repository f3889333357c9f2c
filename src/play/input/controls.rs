//! Turns clicks and keys into commands, in the order that they came.

use emath::{Pos2, Rect};

use super::cursor::Cursor;
use super::event::{Button, Event, KeyPress, arrow};
use super::holds::Holds;
use super::host_keys::{self, HostKey};
use super::pointer::{Pointer, input_of};
use super::strokes::{Start, Strokes, board_size, on_board};
use super::writing;
use crate::grid::Cell;
use crate::model::frame::Target;
use crate::model::manifest::Action;
use crate::model::manifest::input::Input;
use crate::model::manifest::site::Site;
use crate::model::run::command::Command;
use crate::model::run::snapshot::Status;
use crate::model::value::Value;
use crate::play::controller::{Request, RunController};
use crate::play::effect::Effect;
use crate::play::view::camera::Camera;
use crate::play::view::targets;

const CURSOR_LEAP: i32 = 10;
const SECONDS_BETWEEN_TAPS: f64 = 0.7;
const NOWHERE: Pos2 = Pos2::new(-1.0, -1.0);

#[derive(Default)]
pub(in crate::play) struct Controls {
    pub camera: Camera,
    pub pointer: Pointer,
    pub cursor: Cursor,
    pub holds: Holds,
    pub strokes: Strokes,
    /// An action that needs a cell can't be done on a key on the screen, so its key chooses what a click or tap does.
    pub tool: Option<Input>,
    /// Whether a value is written as a pencil mark.
    pub is_pencil: bool,
    /// The command of the target that the left button went down on.
    pressed_target: Option<Command>,
    /// When a key last went to the game.
    played_at: f64,
}

impl Controls {
    /// Returns whether the event was for the run, rather than for a widget.
    pub fn take(&mut self, event: &Event, controller: &mut RunController) -> bool {
        let is_on_board = self.camera.area.contains(self.pointer.at) && !controller.shows_menu();
        match *event {
            Event::Moved(to) if to != self.pointer.at => {
                self.cursor.is_shown &= self.strokes.is_under_way();
                self.pointer.move_to(to, &mut self.camera);
                if !self.cursor.is_shown {
                    self.move_stroke(controller);
                }
            }
            Event::Wheel(notches) if is_on_board => self.camera.zoom(notches, self.pointer.at),
            Event::Button { button, is_down: true, .. } if is_on_board => {
                self.press(button, controller);
                return true;
            }
            Event::Button { button, is_down: false, .. } if self.pointer.is_down(button) => {
                self.release(button, controller);
                return true;
            }
            Event::Cancel => {
                self.pointer.cancel();
                self.strokes.cancel();
                self.holds.forget(|input| !matches!(input, Input::Key(_)));
            }
            Event::Key(key) if key.is_down => return self.take_key(key, controller),
            Event::Pasted(ref text) if !controller.shows_menu() => controller.paste(text),
            Event::Key(key) => self.let_go_of(&Input::Key(key.name.into()), controller),
            _ => {}
        }
        false
    }

    /// The releases to come will go elsewhere, or mean nothing.
    pub fn let_go(&mut self) {
        self.pointer.cancel();
        self.strokes.cancel();
        self.holds.forget(|_| true);
    }

    /// The board's cell under the cursor or the mouse, whichever was used last.
    pub fn cell(&self, controller: &RunController) -> Option<Cell> {
        let layout = self.camera.projection.layout;
        let cell =
            self.cursor.shown_cell(controller).or_else(|| Some(layout.cell_at(self.pointed_spot(controller)?)))?;
        controller.session().board()?.contains(cell).then_some(cell)
    }

    /// The same for what `action` takes. Between cells, the cursor must be right on it.
    pub fn aim_of(&self, action: &Action, controller: &RunController) -> Option<Cell> {
        match self.cursor.shown_site(controller) {
            Some((site, at)) => (site == action.site && site.contains(board_size(controller), at)).then_some(at),
            None => on_board(action.site, self.pointed_spot(controller)?, controller),
        }
    }

    /// Where the mouse is on the board, unless the game has drawn a cover there.
    fn pointed_spot(&self, controller: &RunController) -> Option<Pos2> {
        let frame = controller.session_view().frame();
        self.camera.spot_at(self.pointer.at).filter(|&spot| !targets::is_board_covered(frame, spot))
    }

    /// In a game that has values to write, the cell that was last clicked, or that the cursor went to.
    pub fn selected(&self, controller: &RunController) -> Option<Cell> {
        controller.session().manifest().writing()?;
        self.cursor.cell.filter(|&cell| Site::Cell.contains(board_size(controller), cell))
    }

    pub fn write(&self, value: i32, controller: &mut RunController) {
        writing::write(value, self.selected(controller), self.is_pencil, controller);
    }

    /// The target under the cursor or the mouse, whichever was used last.
    pub fn target<'a>(&self, controller: &'a RunController) -> Option<&'a Target> {
        if self.cursor.is_shown { self.cursor.shown_target(controller) } else { self.target_under_pointer(controller) }
    }

    pub fn target_under_pointer<'a>(&self, controller: &'a RunController) -> Option<&'a Target> {
        targets::at(controller.session_view().frame(), self.camera.spot_at(self.pointer.at)?)
    }

    /// An on-screen button has no release, so a held action gets both at once. Returns whether there is one.
    pub fn push_button(&mut self, number: usize, controller: &mut RunController) -> bool {
        let manifest = controller.session().manifest().clone();
        let Some((action, args)) = manifest.buttons().nth(number) else { return false };
        let last_cell = self.cursor.cell.filter(|_| action.site == Site::Cell);
        self.act(Input::Button, action, args, self.aim_of(action, controller).or(last_cell), controller);
        self.let_go_of(&Input::Button, controller);
        true
    }

    /// Does `work` with the pointer under a finger. A finger that lifts points at nothing.
    pub fn touching<T>(
        &mut self,
        at: Pos2,
        controller: &mut RunController,
        work: impl FnOnce(&mut Self, &mut RunController) -> T,
    ) -> T {
        self.cursor.is_shown = false;
        self.pointer.at = at;
        self.cursor.cell = self.cell(controller).or(self.cursor.cell);
        let result = work(self, controller);
        self.pointer.at = NOWHERE;
        result
    }

    /// What the rarer buttons do is done once, and must not stay in the way of the next tap.
    pub fn put_tool_down(&mut self, was_used: bool) {
        self.tool.take_if(|tool| was_used && matches!(tool, Input::MiddleClick | Input::BothClick));
    }

    pub fn meaning_of(&self, input: Input) -> Input {
        match &self.tool {
            Some(tool) if input == Input::Click => tool.clone(),
            _ => input,
        }
    }

    fn press(&mut self, button: Button, controller: &mut RunController) {
        let is_alone = self.pointer.press(button, is_bound(&Input::BothClick, controller));
        self.cursor.is_shown = false;
        self.cursor.cell = self.cell(controller).or(self.cursor.cell);
        if controller.is_paused() && controller.past_moment().is_none() {
            self.pointer.spend();
            return controller.request(Request::Resume);
        }
        controller.note_input();
        let input = input_of(button);
        if button == Button::Left {
            self.pressed_target = self.target_under_pointer(controller).map(|target| target.command.clone());
        }
        if !is_alone || self.strokes.is_under_way() {
            // A second button calls a stroke off.
            return self.strokes.cancel();
        }
        if button == Button::Left && self.pressed_target.is_some() {
            return;
        }
        let meaning = self.meaning_of(input.clone());
        if self.begin_stroke(input.clone(), &meaning, false, controller) {
            self.pointer.spend();
        } else if button == Button::Right || (meaning == input && is_held(&input, controller)) {
            self.fire(input, controller);
        }
    }

    fn release(&mut self, button: Button, controller: &mut RunController) {
        self.let_go_of(&input_of(button), controller);
        let pressed = if button == Button::Left { self.pressed_target.take() } else { None };
        match (self.pointer.release(button), pressed) {
            (Some(Input::BothClick), _) => self.tap(Input::BothClick, controller),
            (Some(_), Some(pressed))
                if self.target_under_pointer(controller).is_some_and(|over| over.command == pressed) =>
            {
                use_target(&pressed, controller);
            }
            (Some(Input::Click), None) if self.tool.is_some() => self.tap(self.meaning_of(Input::Click), controller),
            (Some(click), None) if !is_held(&click, controller) => self.fire(click, controller),
            _ => {}
        }
    }

    /// Begins the drag or sweep that `input` makes, if there is one and the hand is over the board. For a click, that
    /// is the one on its button. The release of `holder` ends it.
    pub fn begin_stroke(&mut self, holder: Input, input: &Input, waits: bool, controller: &mut RunController) -> bool {
        let manifest = controller.session().manifest().clone();
        let is_stroke = |(action, _): &(&Action, &[Value])| action.is_drag || action.is_sweep;
        let on_button: &[Input] = match input {
            Input::Click => &[Input::Drag, Input::Sweep],
            Input::RightClick => &[Input::RightSweep],
            _ => &[],
        };
        let stroke = on_button.iter().chain([input]).filter_map(|input| manifest.bound_to(input)).find(is_stroke);
        let Some((action, bound)) = stroke else { return false };
        let Some(cell) = self.aim_of(action, controller) else { return false };
        let value = controller.session().board().and_then(|board| board.get(cell)).unwrap_or_default();
        if action.starts_on.as_ref().is_some_and(|values| !values.contains(&value)) && !self.strokes.has_picked() {
            return false;
        }
        let click = manifest.bound_to(input).is_some_and(|bound| !is_stroke(&bound)).then(|| input.clone());
        let spot = self.cursor.spot(controller).unwrap_or(self.camera.projection.spot_at(self.pointer.at));
        self.strokes.begin(Start { holder, action, bound, spot, click }, waits, controller);
        true
    }

    /// Brings the stroke under way to the cursor or the pointer.
    pub fn move_stroke(&mut self, controller: &mut RunController) {
        match self.cursor.spot(controller) {
            Some(spot) => self.strokes.move_to(spot, Rect::EVERYTHING, controller),
            None => self.strokes.move_to(
                self.camera.projection.spot_at(self.pointer.at),
                self.camera.seen_spots(),
                controller,
            ),
        }
    }

    fn take_key(&mut self, key: KeyPress, controller: &mut RunController) -> bool {
        let (input, manifest) = (Input::Key(key.name.into()), controller.session().manifest().clone());
        let is_plain = !key.modifiers.ctrl && !key.modifiers.alt;
        let action = if is_plain { manifest.bound_to(&input).map(|(action, _)| action) } else { None };
        if action.is_none()
            && let Some(meaning) = host_keys::meaning(key, controller)
        {
            return self.obey(meaning, controller);
        }
        if is_plain && controller.is_paused() && !controller.shows_menu() && !controller.takes_moves() {
            controller.request(Request::Resume);
            return true;
        }
        let is_for_cursor = !key.modifiers.alt && (arrow(key.name).is_some() || ["enter", "tab"].contains(&key.name));
        let is_taken =
            controller.takes_moves() || action.is_some_and(|action| controller.is_over() && takes(action, controller));
        if !(is_plain || is_for_cursor) || !is_taken {
            return controller.is_over() && self.is_stray(key, action.is_some(), controller.now);
        }
        self.played_at = controller.now;
        controller.note_input();
        match action {
            Some(action) if key.is_repeat && !repeats(action, key.name, controller) => {}
            Some(_) => self.fire(input, controller),
            None if is_for_cursor => self.work_cursor(key, controller),
            None => {}
        }
        true
    }

    /// Keys that were meant for the game must not press the game-over panel's buttons.
    fn is_stray(&mut self, key: KeyPress, is_bound: bool, now: f64) -> bool {
        if key.name != "enter" {
            return (key.is_repeat && arrow(key.name).is_none()) || (is_bound && key.name == "space");
        }
        let is_tapping_on = is_bound && now - self.played_at < SECONDS_BETWEEN_TAPS;
        if is_tapping_on {
            self.played_at = now;
        }
        is_tapping_on || key.is_repeat
    }

    fn obey(&mut self, meaning: HostKey, controller: &mut RunController) -> bool {
        match meaning {
            HostKey::Request(request) => controller.request(request),
            HostKey::ShellRequest(request) => controller.effects.push(Effect::ShellRequest(request)),
            HostKey::Zoom(notches) => self.camera.zoom(notches, self.camera.area.center()),
            HostKey::Pencil => self.is_pencil = !self.is_pencil,
            HostKey::ShowAll => self.camera.show_all(),
            HostKey::Button(number) => return self.push_button(number, controller),
            HostKey::Nothing => {}
        }
        true
    }

    /// The first press of an arrow only shows the cursor.
    fn work_cursor(&mut self, key: KeyPress, controller: &mut RunController) {
        let (is_shifted, is_in_stroke) = (key.modifiers.shift, self.strokes.is_under_way());
        match arrow(key.name) {
            Some(way) => {
                let selected = self.selected(controller);
                if self.cursor.show(selected.or(self.cell(controller)), controller)
                    || is_in_stroke
                    || selected.is_some()
                {
                    // Shift is still down from the Shift+Enter that began a sweep.
                    let distance = if is_shifted && !is_in_stroke { CURSOR_LEAP } else { 1 };
                    self.cursor.step(way, distance, !is_in_stroke, controller);
                    self.move_stroke(controller);
                }
            }
            None if is_in_stroke => {}
            None if key.name == "tab" => self.cursor.tab(is_shifted, controller),
            None if key.is_repeat => {}
            None => self.press_enter(is_shifted, controller),
        }
        if let Some(spot) = self.cursor.spot(controller) {
            self.camera.follow(spot);
        }
    }

    fn press_enter(&mut self, is_shifted: bool, controller: &mut RunController) {
        let was_shown = self.cursor.show(self.selected(controller).or(self.cell(controller)), controller);
        if let Some(command) = self.cursor.shown_target(controller).map(|target| target.command.clone()) {
            if was_shown {
                use_target(&command, controller);
            }
            return;
        }
        let click =
            if is_shifted && [Input::RightSweep, Input::RightClick].iter().any(|input| is_bound(input, controller)) {
                Input::RightClick
            } else {
                Input::Click
            };
        if !self.begin_stroke(Input::Key("enter".into()), &click, false, controller) {
            self.tap(click, controller);
        }
    }

    /// A press and its release at once.
    pub fn tap(&mut self, input: Input, controller: &mut RunController) {
        self.fire(input.clone(), controller);
        self.let_go_of(&input, controller);
    }

    pub fn fire(&mut self, input: Input, controller: &mut RunController) {
        let manifest = controller.session().manifest().clone();
        let Some((action, args)) = manifest.bound_to(&input) else { return };
        if let (true, [Value::Int(value)]) = (action.writes(), args) {
            return self.write(*value as i32, controller);
        }
        if action.takes_cell && matches!(input, Input::Key(_)) && self.aim_of(action, controller).is_none() {
            self.cursor.show(None, controller);
            if let Some(spot) = self.cursor.spot(controller) {
                self.camera.follow(spot);
            }
        }
        self.act(input, action, args, self.aim_of(action, controller), controller);
    }

    fn act(
        &mut self,
        input: Input,
        action: &Action,
        bound: &[Value],
        cell: Option<Cell>,
        controller: &mut RunController,
    ) {
        let args = match cell {
            _ if !takes(action, controller) => return,
            _ if !action.takes_cell => bound.to_vec(),
            Some(cell) if action.is_drag || action.is_sweep => {
                let spot = controller.session().manifest().layout.spot(action.site.point(cell));
                return self.strokes.begin(
                    Start { holder: input, action, bound, spot, click: None },
                    false,
                    controller,
                );
            }
            Some(cell) => [&action.site.arguments(cell, board_size(controller)), bound].concat(),
            None => return,
        };
        if action.is_held {
            self.holds.press(input, (action.name.clone(), args), controller);
        } else {
            controller.send(&Command::Action { name: action.name.clone(), args });
        }
    }

    pub fn let_go_of(&mut self, input: &Input, controller: &mut RunController) {
        self.holds.release(input, self.cell(controller), controller);
        if let Some(click) = self.strokes.end(input, controller) {
            self.tap(click, controller);
        }
    }
}

/// A held action is let go as soon as the hand and the run are brought into line.
pub(in crate::play) fn use_target(command: &Command, controller: &mut RunController) {
    let Command::Action { name, .. } = command else { return };
    if controller.session().manifest().action(name).is_some_and(|action| takes(action, controller)) {
        controller.send(command);
    }
}

/// A run that is over takes only what is for after a win, and says nothing of the rest.
fn takes(action: &Action, controller: &RunController) -> bool {
    let is_won = controller.session().status() == Status::Won;
    !controller.is_over() || controller.past_moment().is_some() || (is_won && action.is_after_win)
}

pub(in crate::play) fn is_bound(input: &Input, controller: &RunController) -> bool {
    controller.session().manifest().bound_to(input).is_some()
}

pub(in crate::play) fn is_held(input: &Input, controller: &RunController) -> bool {
    controller.session().manifest().bound_to(input).is_some_and(|(action, _)| action.is_held)
}

/// Holding a key walks on in a turn-based game, but never toggles a cell or hurries a realtime one.
pub(in crate::play) fn repeats(action: &Action, key: &str, controller: &RunController) -> bool {
    let is_step = arrow(key).is_some() || ["w", "a", "s", "d"].contains(&key);
    let is_plain = !action.takes_cell && !action.is_held && action.arguments_on(&Input::Button).is_none();
    is_step && is_plain && !controller.is_realtime()
}

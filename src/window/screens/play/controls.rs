//! Turns clicks and keys into commands, in the order that they came.

use egui::{PointerButton, Pos2};

use super::{Gate, PauseStyle, Play, Request};
use crate::grid::Cell;
use crate::model::colour::Colour;
use crate::model::command::Command;
use crate::model::input::Input;
use crate::model::manifest::Action;
use crate::model::snapshot::Status;
use crate::model::value::Value;
use crate::window::events::{Event, KeyPress};
use crate::window::shell::Shell;
use crate::window::theme;

/// On a zoomed board, a press that travels this far is a drag, not a click.
const DRAG_POINTS: f32 = 24.0;
const CURSOR_LEAP: i32 = 10;

#[derive(Default)]
pub struct Controls {
    /// Left, right and middle, when they went down on the board.
    pub buttons: [bool; 3],
    pointer: Pos2,
    pressed_at: Pos2,
    gesture: Gesture,
    cursor: Option<Cell>,
    uses_cursor: bool,
    /// Each input that is holding an action, and the command that lets it go.
    held: Vec<(Input, Command)>,
}

/// What the buttons that are down have come to mean. It lasts until all are up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Gesture {
    #[default]
    Single,
    Both,
    Drag,
    Spent,
}

impl Controls {
    pub fn shown_cursor(&self) -> Option<Cell> {
        self.cursor.filter(|_| self.uses_cursor)
    }

    /// The session has let go of its held actions, so the releases that follow mean nothing.
    pub fn let_go(&mut self) {
        (self.buttons, self.gesture) = Default::default();
        self.held.clear();
    }
}

/// The step of an arrow key, in rows and columns.
pub fn arrow(key: &str) -> Option<Cell> {
    [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))]
        .into_iter()
        .find(|arrow| arrow.0 == key)
        .map(|arrow| arrow.1)
}

/// Two rings, so that it shows on any colour.
pub fn paint_cursor(painter: &egui::Painter, cell: egui::Rect) {
    for (width, colour) in [(5.0, Colour::BACKGROUND), (2.5, Colour::INK)] {
        painter.rect_stroke(
            cell.expand(1.0),
            (0.16 * cell.width()) as u8,
            (width, theme::colour(painter.ctx(), colour)),
            egui::StrokeKind::Middle,
        );
    }
}

impl Play {
    /// Returns whether the event was for the run, rather than for a widget.
    pub(super) fn take_input(&mut self, shell: &mut Shell, event: &Event) -> bool {
        match *event {
            Event::Focus(false) => self.request(shell, Request::Pause),
            Event::Moved(to) => self.move_pointer(to),
            Event::Wheel(notches) if self.is_over_board(shell, self.controls.pointer) => {
                self.stage.camera.zoom(notches, self.controls.pointer)
            }
            Event::Button { at, button, is_down: true } if self.is_over_board(shell, at) => {
                self.press(shell, button);
                return true;
            }
            Event::Button { button, is_down: false, .. } if self.controls.buttons[button as usize] => {
                self.release(shell, button);
                return true;
            }
            Event::Key(ref key) => return self.take_key(shell, key),
            _ => {}
        }
        false
    }

    /// The cell under the cursor or the mouse, whichever was used last.
    pub(super) fn pointer_cell(&self) -> Option<Cell> {
        let cell = self.controls.shown_cursor().or_else(|| self.stage.camera.cell_at(self.controls.pointer))?;
        self.session().board()?.contains(cell).then_some(cell)
    }

    /// The actions that have an on-screen button, with the arguments bound to it.
    pub(super) fn button_actions(&self) -> Vec<(Action, Vec<Value>)> {
        let with_button = |action: &Action| {
            Some((action.clone(), action.bindings.iter().find(|binding| binding.0 == Input::Button)?.1.clone()))
        };
        self.session().manifest().actions.iter().filter_map(with_button).collect()
    }

    /// A button has no release, so a held action gets both at once.
    pub(super) fn push_button(&mut self, shell: &mut Shell, action: &Action, args: &[Value]) {
        self.act(shell, &Input::Button, action, args, self.pointer_cell().or(self.controls.cursor));
        self.let_go_of(shell, &Input::Button);
    }

    fn is_over_board(&self, shell: &Shell, at: Pos2) -> bool {
        let is_covered = shell.context.layer_id_at(at).is_some_and(|layer| layer.order != egui::Order::Background);
        self.stage.camera.area.contains(at) && !is_covered && !self.shows_menu()
    }

    fn move_pointer(&mut self, to: Pos2) {
        let Controls { buttons: [left, _, middle], pointer, pressed_at, gesture, uses_cursor, .. } = &mut self.controls;
        let from = std::mem::replace(pointer, to);
        *uses_cursor &= from == to;
        if *gesture == Gesture::Drag {
            self.stage.camera.pan(to - from);
        } else if *gesture == Gesture::Single
            && (*left || *middle)
            && self.stage.camera.is_zoomed()
            && pressed_at.distance(to) > DRAG_POINTS
        {
            *gesture = Gesture::Drag;
            self.stage.camera.pan(to - *pressed_at);
        }
    }

    fn press(&mut self, shell: &mut Shell, button: PointerButton) {
        self.controls.buttons[button as usize] = true;
        (self.controls.pressed_at, self.controls.uses_cursor) = (self.controls.pointer, false);
        self.controls.cursor = self.pointer_cell().or(self.controls.cursor);
        let [left, right, _] = self.controls.buttons;
        if self.is_paused() && self.shown_moment().is_none() {
            self.controls.gesture = Gesture::Spent;
            return self.request(shell, Request::Resume);
        }
        self.open_gate();
        if left && right && self.session().manifest().bound_to(&Input::BothClick).is_some() {
            self.controls.gesture = Gesture::Both;
        } else if button == PointerButton::Secondary || self.is_held(&input_of(button)) {
            self.fire(shell, input_of(button));
        }
    }

    fn release(&mut self, shell: &mut Shell, button: PointerButton) {
        self.controls.buttons[button as usize] = false;
        let input = input_of(button);
        match self.controls.gesture {
            _ if self.is_held(&input) => self.let_go_of(shell, &input),
            Gesture::Single if button != PointerButton::Secondary => self.fire(shell, input),
            Gesture::Both => {
                self.controls.gesture = Gesture::Spent;
                self.fire(shell, Input::BothClick);
            }
            _ => {}
        }
        if self.controls.buttons == [false; 3] {
            self.controls.gesture = Gesture::Single;
        }
    }

    fn take_key(&mut self, shell: &mut Shell, key: &KeyPress) -> bool {
        let input = Input::Key(key.name.clone());
        if !key.is_down {
            self.let_go_of(shell, &input);
            return false;
        }
        let is_plain = !key.modifiers.command && !key.modifiers.alt;
        let is_bound = is_plain && self.session().manifest().bound_to(&input).is_some();
        let takes_moves = self.shown_moment().is_some() || self.session().status() == Status::Playing;
        if (!is_bound || !takes_moves) && self.host_key(shell, key, is_bound) {
            return true;
        }
        if self.is_paused() && !self.shows_menu() && is_plain && !takes_moves {
            self.request(shell, Request::Resume);
            return true;
        }
        if !takes_moves || !is_plain {
            // Keys that were meant for the game must not press the game-over panel's buttons.
            return key.is_repeat && self.session().now().ending.is_some() && arrow(&key.name).is_none();
        }
        self.open_gate();
        match (is_bound, arrow(&key.name)) {
            (true, _) if key.is_repeat && !self.repeats(&input) => {}
            (true, _) => self.fire(shell, input),
            (false, Some(step)) => self.move_cursor(step, if key.modifiers.shift { CURSOR_LEAP } else { 1 }),
            (false, None) if key.name == "enter" && !key.is_repeat => {
                self.move_cursor((0, 0), 0);
                self.fire(shell, Input::Click);
                self.let_go_of(shell, &Input::Click);
            }
            _ => {}
        }
        true
    }

    /// The keys that every game has. A plain letter counts only if the game has no use for it.
    fn host_key(&mut self, shell: &mut Shell, key: &KeyPress, is_bound: bool) -> bool {
        let (ctrl, centre) = (key.modifiers.command, self.stage.camera.area.center());
        if key.modifiers.alt {
            let chosen = key
                .name
                .parse::<usize>()
                .ok()
                .and_then(|number| self.button_actions().into_iter().nth(number.checked_sub(1)?));
            return chosen.map(|(action, args)| self.push_button(shell, &action, &args)).is_some();
        }
        let request = match (key.name.as_str(), ctrl) {
            _ if is_bound => return false,
            ("z", true) if key.modifiers.shift => Request::Redo,
            ("z", true) | ("u", false) => Request::Undo,
            ("y", true) => Request::Redo,
            ("=" | "-" | "0", true) | ("=" | "-", false) => {
                match key.name.as_str() {
                    "0" => self.stage.camera.show_all(),
                    name => self.stage.camera.zoom(if name == "=" { 1.0 } else { -1.0 }, centre),
                }
                return true;
            }
            (name, _) if self.inspector_key(shell, name, ctrl) => return true,
            _ if key.is_repeat => return key.name == "escape",
            ("escape", _) if self.session().now().ending.is_some() => Request::Leave,
            ("escape", _) if self.is_paused() && self.pause == PauseStyle::Label && self.inspector.is_none() => {
                self.pause = PauseStyle::Menu;
                return true;
            }
            ("escape" | "pause", _) | ("p", false) => [Request::Pause, Request::Resume][usize::from(self.is_paused())],
            ("f5", _) | ("r", _) => Request::Restart,
            ("f2", _) | ("n", _) => Request::NewGame,
            ("f1", _) => Request::Help,
            ("f3", _) => Request::MapPainter,
            ("f12", _) => Request::Inspector,
            ("m" | "f11", false) => {
                if key.name == "m" {
                    shell.toggle_mute()
                } else {
                    shell.settings.full_screen ^= true
                }
                return true;
            }
            _ => return false,
        };
        self.request(shell, request);
        crate::window::widgets::reset_focus(&shell.context);
        true
    }

    fn open_gate(&mut self) {
        if self.gate == Gate::FirstKey {
            self.gate = Gate::Open;
        }
    }

    /// The first press only shows the cursor.
    fn move_cursor(&mut self, (rows, cols): Cell, distance: i32) {
        let has_cells = self.session().manifest().has_cell_actions();
        let Some((last_row, last_col)) =
            self.session().board().filter(|_| has_cells).map(|board| (board.rows() as i32, board.cols() as i32))
        else {
            return;
        };
        let (row, col) = match self.controls.shown_cursor() {
            Some((row, col)) => (row + rows * distance, col + cols * distance),
            None => self.pointer_cell().or(self.controls.cursor).unwrap_or((1, 1)),
        };
        let cell = (row.clamp(1, last_row), col.clamp(1, last_col));
        (self.controls.cursor, self.controls.uses_cursor) = (Some(cell), true);
        self.stage.camera.follow(cell);
    }

    fn is_held(&self, input: &Input) -> bool {
        self.session().manifest().bound_to(input).is_some_and(|(action, _)| action.is_held)
    }

    /// Holding a key walks on in a turn-based game, but never toggles a cell or hurries a realtime one.
    fn repeats(&self, input: &Input) -> bool {
        let is_step = arrow(input.name()).is_some() || ["w", "a", "s", "d"].contains(&input.name());
        let is_plain = |action: &Action| {
            !action.takes_cell && !action.is_held && action.bindings.iter().all(|binding| binding.0 != Input::Button)
        };
        is_step
            && !self.is_realtime()
            && self.session().manifest().bound_to(input).is_some_and(|(action, _)| is_plain(action))
    }

    fn fire(&mut self, shell: &mut Shell, input: Input) {
        let manifest = self.session().manifest().clone();
        let Some((action, args)) = manifest.bound_to(&input) else { return };
        if action.takes_cell && matches!(input, Input::Key(_)) && self.pointer_cell().is_none() {
            self.move_cursor((0, 0), 0);
        }
        self.act(shell, &input, action, args, self.pointer_cell());
    }

    fn act(&mut self, shell: &mut Shell, input: &Input, action: &Action, bound: &[Value], cell: Option<Cell>) {
        let is_over = self.session().now().ending.is_some() && self.shown_moment().is_none();
        if is_over || (action.takes_cell && cell.is_none()) {
            return;
        }
        let place = cell
            .filter(|_| action.takes_cell)
            .into_iter()
            .flat_map(|(row, col)| [row, col])
            .map(|part| Value::Int(part.into()));
        let args: Vec<Value> = place.chain(bound.iter().cloned()).collect();
        let command = |is_down: bool| Command::Action {
            name: action.name.clone(),
            args: args.iter().cloned().chain(action.is_held.then_some(Value::Bool(is_down))).collect(),
        };
        if self.send(shell, &command(true)) && action.is_held {
            self.controls.held.push((input.clone(), command(false)));
        }
    }

    fn let_go_of(&mut self, shell: &mut Shell, input: &Input) {
        let released: Vec<_> = self.controls.held.extract_if(.., |held| held.0 == *input).collect();
        for (_, command) in released {
            // A pause, an undo or the end has already let go.
            if self.session().status() == Status::Playing && !self.session().now().held.is_empty() {
                self.send(shell, &command);
            }
        }
    }
}

fn input_of(button: PointerButton) -> Input {
    match button {
        PointerButton::Secondary => Input::RightClick,
        PointerButton::Middle => Input::MiddleClick,
        _ => Input::Click,
    }
}

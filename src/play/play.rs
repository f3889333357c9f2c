//! The way in to a run that is being played. A frame is `begin_frame`, its events, `end_frame` and `redraw`.

use std::rc::Rc;

use emath::{Pos2, Rect};

use super::assist::hint::Hint;
use super::controller::clock_gate::ClockGate;
use super::controller::{Request, RunController};
use super::effect::Effect;
use super::input::controls::{Controls, use_target};
use super::input::event::Event;
use super::input::keymap::Keymap;
use super::input::touch::Touches;
use super::view::camera::{Camera, Projection};
use super::view::session_view::Viewpoint;
use super::view::targets;
use crate::grid::Cell;
use crate::model::frame::Target;
use crate::model::manifest::input::Input;
use crate::model::manifest::site::Site;
use crate::model::run::command::Command;
use crate::model::run::snapshot::Status;
use crate::model::value::Value;
use crate::search::Searcher;
use crate::session::{ProfileLink, Session};

/// A board that is clicked on starts zoomed in to the second size if its cells would be smaller than the first.
const FOR_MOUSE: (f32, f32) = (9.0, 28.0);
const FOR_FINGER: (f32, f32) = (22.0, 36.0);

pub struct Play {
    controller: RunController,
    controls: Controls,
    touches: Touches,
    keymap: Keymap,
    is_framed: bool,
    /// The spot that a hint or `draw.focus` last asked to have in sight.
    focus: Option<Pos2>,
    has_shown_win: bool,
    is_moving: bool,
}

impl Play {
    pub fn new(session: Session, now: f64) -> Self {
        Self {
            controller: RunController::new(session, now),
            controls: Controls::default(),
            touches: Touches::default(),
            keymap: Keymap::default(),
            is_framed: false,
            focus: None,
            has_shown_win: false,
            is_moving: true,
        }
    }

    /// A try of an unsaved map, which keeps no score and no save.
    pub fn trial(session: Session, now: f64) -> Self {
        let mut play = Self::new(session, now);
        play.controller.recorder.is_trial = true;
        play
    }

    /// A saved run, taken up again. A realtime one waits for a key.
    pub fn resumed(session: Session, now: f64) -> Self {
        let mut play = Self::new(session, now);
        play.controller.recorder.profile = ProfileLink::of_resumed_run();
        play.controller.request(Request::Resume);
        play.controller.gate = ClockGate::at_start(play.controller.is_realtime());
        play
    }

    /// Without one, there are no hints and the computer never moves.
    pub fn use_searcher(&mut self, searcher: Rc<dyn Searcher>) {
        self.controller.assistant.use_searcher(searcher);
    }

    pub fn use_keys(&mut self, keymap: Keymap) {
        self.keymap = keymap;
    }

    /// Effects and glides then end at once.
    pub fn reduce_motion(&mut self, is_reduced: bool) {
        self.controller.session_view.is_motion_reduced = is_reduced;
    }

    /// Where a finger is making one.
    pub fn long_press(&self) -> Option<Pos2> {
        self.touches.long_press()
    }

    /// What `draw.best` gives.
    pub fn know_best(&mut self, best: Option<f64>) {
        self.controller.session_view.best = best;
    }

    /// Plays `commands`, one after another, until a person takes over.
    pub fn show_solution(&mut self, commands: Vec<Command>) {
        self.controller.show_solution(commands);
    }

    /// Moves the time on to `now`. The frame's events all happen at that time.
    pub fn begin_frame(&mut self, now: f64) -> Vec<Effect> {
        let elapsed = now - self.controller.now;
        self.controller.now = now;
        self.step(|controller, _| controller.begin_frame(elapsed)).1
    }

    /// Returns whether the event was for the run, rather than for a widget.
    pub fn event(&mut self, event: &Event) -> (bool, Vec<Effect>) {
        let Event::Key(key) = *event else { return self.take_event(event) };
        match self.keymap.translate(self.session().manifest(), key) {
            Some(own) => self.take_event(&Event::Key(own)),
            None => (false, Vec::new()),
        }
    }

    fn take_event(&mut self, event: &Event) -> (bool, Vec<Effect>) {
        if self.touches.take(event, &mut self.controls, &mut self.controller) {
            return self.step(|_, _| true);
        }
        self.step(|controller, controls| {
            if let Event::Focus(is_focused) = *event {
                controller.is_focused = is_focused;
                controller.keep_profile(true);
                if !is_focused {
                    controller.request(Request::Pause);
                } else if ProfileLink::is_needed(controller.session()) {
                    // Another window may have changed it.
                    controller.effects.push(Effect::FetchProfile);
                }
            }
            controls.take(event, controller)
        })
    }

    pub fn request(&mut self, request: Request) -> Vec<Effect> {
        self.step(|controller, _| controller.request(request)).1
    }

    /// One of the game's on-screen buttons, from 0.
    pub fn push_button(&mut self, number: usize) -> Vec<Effect> {
        self.step(|controller, controls| controls.push_button(number, controller)).1
    }

    /// A key of the pad of values.
    pub fn write(&mut self, value: i32) -> Vec<Effect> {
        self.step(|controller, controls| controls.write(value, controller)).1
    }

    pub fn toggle_pencil(&mut self) {
        self.controls.is_pencil = !self.controls.is_pencil;
    }

    pub fn is_pencil(&self) -> bool {
        self.controls.is_pencil
    }

    /// Takes a run that is won up again, by one of its `after_win` actions.
    pub fn go_on(&mut self, action: String) -> Vec<Effect> {
        self.step(|controller, _| use_target(&Command::Action { name: action, args: Vec::new() }, controller)).1
    }

    /// The answer to [`Effect::FetchProfile`].
    pub fn take_profile(&mut self, stored: Option<Value>) -> Vec<Effect> {
        self.step(|controller, _| controller.take_profile(stored)).1
    }

    /// Reads the scripts again. `changed` names the files, as they are shown.
    pub fn reload(&mut self, by_replay: bool, changed: &[String]) -> Vec<Effect> {
        let how = if by_replay { Session::reload_by_replay } else { Session::reload };
        self.step(|controller, _| controller.reload(how, changed)).1
    }

    pub fn end_frame(&mut self) -> Vec<Effect> {
        // After the frame's events, so that a slow frame does not turn a tap into a long press.
        self.touches.keep_up(&mut self.controls, &mut self.controller);
        self.step(|controller, _| controller.end_frame()).1
    }

    pub fn redraw(&mut self) -> Vec<Effect> {
        let (is_moving, effects) = self.step(|controller, controls| controller.redraw(viewpoint(controller, controls)));
        self.is_moving = is_moving || self.touches.is_waiting(&self.controller);
        effects
    }

    /// Something else is in front now, and gets the input.
    pub fn cover(&mut self) -> Vec<Effect> {
        self.controls.let_go();
        self.touches.let_go();
        self.controller.assistant.rest();
        self.request(Request::Pause)
    }

    /// The run is being left, or may be at any moment.
    pub fn close(&mut self) -> Vec<Effect> {
        let keep = |controller: &mut RunController, _: &mut Controls| {
            controller.recorder.keep_up(&mut controller.session_view, controller.now, &mut controller.effects);
            controller.effects.extend(controller.recorder.save(controller.session_view.session(), controller.now));
            controller.keep_profile(true);
        };
        self.step(keep).1
    }

    /// The place in its table, from 0, of the run that has just finished.
    pub fn placed(&mut self, place: Option<usize>) {
        if let Some(outcome) = &mut self.controller.recorder.outcome {
            outcome.place = place;
        }
    }

    /// Fits the board to `area`, which is where clicks then find it.
    pub fn fit(&mut self, area: Rect, pixels_per_point: f32, has_touch: bool) -> Projection {
        let mut view = self.controller.session_view.frame().view;
        self.aim_camera();
        self.controls.camera.fit(area, view, pixels_per_point);
        let (camera, drawn_for) = (&self.controls.camera, self.controller.session_view.drawn_for);
        if view.is_chosen && drawn_for != (camera.aspect(), camera.seen_when_zoomed()) {
            // What is drawn to suit the room or the zoom must not lag behind them.
            self.controller.session_view.redraw(viewpoint(&self.controller, &self.controls), self.controller.now);
            view = self.controller.session_view.frame().view;
        }
        let (camera, manifest) = (&mut self.controls.camera, self.controller.session().manifest());
        // Where swipes move a piece, it must stay in sight.
        let needs_taps = has_touch && manifest.bound_to(&Input::Key("left".into())).is_none();
        let (smallest, comfortable) = if needs_taps { FOR_FINGER } else { FOR_MOUSE };
        if !self.is_framed && !view.is_chosen && camera.projection.cell < smallest && manifest.has_cell_actions() {
            camera.zoom_to(comfortable);
        }
        self.is_framed = true;
        camera.fit(area, view, pixels_per_point)
    }

    /// Brings a new hint into sight, and all of the board once it is won.
    fn aim_camera(&mut self) {
        let (frame, hint) = (self.controller.session_view.frame(), self.controller.assistant.hint());
        let focus = hint.and_then(Hint::point).or(frame.focus).map(|point| frame.view.layout.spot(point));
        if let Some(spot) = focus.filter(|_| focus != self.focus) {
            self.controls.camera.follow(spot);
        }
        self.focus = focus;
        let is_won = self.controller.session().status() == Status::Won;
        if !std::mem::replace(&mut self.has_shown_win, is_won) && is_won {
            self.controls.camera.show_all();
        }
    }

    /// Says where the keys on screen are, which is where presses then find them.
    pub fn place_pad(&mut self, keys: Vec<(Rect, Input)>) {
        self.touches.has_two_players =
            keys.iter().any(|key| key.1.name() == "w") && keys.iter().any(|key| key.1.name() == "up");
        self.touches.pad = keys;
    }

    pub fn is_down_on_pad(&self, input: &Input) -> bool {
        self.touches.is_down(input, &self.controls)
    }

    /// The keys of the designer's tools do nothing.
    pub fn take_tools_away(&mut self) {
        self.controller.has_tools = false;
    }

    /// Lets a program play, as it would in the console.
    pub fn drive<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> (T, Vec<Effect>) {
        self.step(|controller, _| controller.drive(work))
    }

    pub fn controller(&self) -> &RunController {
        &self.controller
    }

    pub fn session(&self) -> &Session {
        self.controller.session()
    }

    pub fn camera(&self) -> &Camera {
        &self.controls.camera
    }

    /// Whether the next frame should come soon.
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// The keyboard's cell, while it should show.
    pub fn cursor(&self) -> Option<Cell> {
        if self.session().status() == Status::Playing {
            self.controls.cursor.shown_cell(&self.controller)
        } else {
            None
        }
    }

    /// The cell that a value would be written in, while it should show.
    pub fn selected(&self) -> Option<Cell> {
        self.controls.selected(&self.controller).filter(|_| self.session().status() == Status::Playing)
    }

    /// Where the target, edge or corner that has the keyboard's cursor is on screen.
    pub fn chosen_target(&self) -> Option<Rect> {
        match self.controls.cursor.shown_site(&self.controller) {
            Some((site, at)) => self.place_between_cells(site, at),
            None => self.place_of(self.controls.cursor.shown_target(&self.controller)?),
        }
    }

    /// And the one under the mouse.
    pub fn hovered_target(&self) -> Option<Rect> {
        if self.controls.cursor.is_shown {
            return None;
        }
        if let Some(target) = self.controls.target_under_pointer(&self.controller) {
            return self.place_of(target);
        }
        let (action, _) =
            [Input::Click, Input::Sweep].iter().find_map(|input| self.session().manifest().bound_to(input))?;
        self.place_between_cells(action.site, self.controls.aim_of(action, &self.controller)?)
    }

    /// And the one that a hint names.
    pub fn hinted_target(&self) -> Option<Rect> {
        let hint = self.controller.assistant.hint()?;
        self.place_of(
            self.controller.session_view.frame().targets.iter().rfind(|target| target.command == hint.command)?,
        )
    }

    fn place_of(&self, target: &Target) -> Option<Rect> {
        self.on_screen(targets::bounds(self.controller.session_view.frame(), target.item))
    }

    fn place_between_cells(&self, site: Site, at: Cell) -> Option<Rect> {
        self.on_screen(site.bounds(at, self.session().manifest().layout)).filter(|_| site != Site::Cell)
    }

    fn on_screen(&self, spots: Rect) -> Option<Rect> {
        (self.session().status() == Status::Playing).then(|| self.controls.camera.projection.place(spots))
    }

    pub fn pointer_cell(&self) -> Option<Cell> {
        self.controls.cell(&self.controller)
    }

    /// Does `work`, brings the hand and the run back into line, and collects the effects.
    fn step<T>(&mut self, work: impl FnOnce(&mut RunController, &mut Controls) -> T) -> (T, Vec<Effect>) {
        let was_paused = self.controller.is_paused();
        let result = work(&mut self.controller, &mut self.controls);
        if self.controller.is_paused() && !was_paused {
            self.controls.let_go();
            self.touches.let_go();
        }
        // A program lets go of its own holds.
        if self.controller.gate != ClockGate::Driven {
            self.controls.holds.reconcile(&mut self.controller);
        }
        self.controls.strokes.keep_up(&self.controller);
        self.controller.keep_profile(false);
        let mut effects: Vec<Effect> =
            self.controller.session_view.take_sounds(self.controller.now).into_iter().map(Effect::Sound).collect();
        effects.extend(self.session().take_warnings().into_iter().map(Effect::Warning));
        effects.append(&mut self.controller.effects);
        (result, effects)
    }
}

fn viewpoint(controller: &RunController, controls: &Controls) -> Viewpoint {
    let pointer = controls.strokes.cell().or(controls.cell(controller));
    Viewpoint {
        pointer,
        selected: controls.selected(controller),
        buttons: controls.pointer.buttons(),
        target: controls.target(controller).map(|target| target.command.clone()),
        drag: controls.strokes.drag(pointer, controller),
        dropped: controls.strokes.dropped,
        aspect: controls.camera.aspect(),
        seen: controls.camera.seen_when_zoomed(),
        moment: controller.past_moment(),
        viewer: controller.viewer(),
    }
}

//! Lays out the parts of the play screen, and passes its input to the run.

use egui::{Context, Frame, Order, Ui};

use super::inspector::{self, Timings};
use super::intent::Intent;
use super::pad::Pad;
use super::{chrome, hint, overlays, result, sides, story, values};
use crate::model::manifest::layout::Layout;
use crate::model::run::snapshot::Status;
use crate::model::value::Value;
use crate::play::input::event::{Event, Phase, Touch};
use crate::play::{Effect, Keymap, Play, Request, ShellRequest};
use crate::session::ProfileLink;
use crate::store::Store;
use crate::store::settings::Settings;
use crate::window::paint::Overviews;
use crate::window::route::Route;
use crate::window::services::Clock;
use crate::window::sound::Tune;
use crate::window::ui::form::{self, Form};
use crate::window::ui::presentation::Presentation;
use crate::window::ui::{board, status};

const REST_SECONDS: f64 = 1.0;
const SECONDS_BETWEEN_TAPS: f64 = 0.8;
/// In points.
const TAP_SPREAD: f32 = 40.0;

pub struct PlayScreen {
    pub play: Play,
    overviews: Overviews,
    timings: Timings,
    pointer: egui::Pos2,
    /// The latest press, for as long as each has followed the last at once and in the same place.
    tapping: Option<(egui::Pos2, f64)>,
    has_two_players: bool,
    /// When the keys and the best score were last looked up: the screens' changes, the seed, and whether it was over.
    followed: Option<(usize, u64, bool)>,
    last_press: f64,
}

impl PlayScreen {
    pub fn new(play: Play) -> Self {
        let players = play.session().rules().level_options().get("players").and_then(Value::as_whole);
        Self {
            has_two_players: players.is_some_and(|players| players > 1),
            play,
            overviews: Overviews::default(),
            timings: Timings::default(),
            pointer: egui::Pos2::ZERO,
            tapping: None,
            followed: None,
            last_press: 0.0,
        }
    }

    /// Which of the panels that come and go are up.
    pub fn panels(&self) -> [bool; 6] {
        let controller = self.play.controller();
        [
            controller.is_paused(),
            controller.shows_menu(),
            controller.is_inspecting(),
            controller.fault().is_some(),
            controller.outcome().is_some(),
            controller.awaited_player().is_some(),
        ]
    }

    pub fn music(&self) -> Option<Tune> {
        let session = self.play.session();
        let name = session.manifest().music.clone()?;
        (session.status() == Status::Playing).then(|| Tune { game: session.spec().game.clone(), name })
    }

    /// Whether `event` is a press after a rest, in which a console may have changed the run's profile.
    pub fn is_back_at_play(&mut self, event: &Event, now: f64) -> bool {
        let is_press = event.pressed().is_some()
            || matches!(event, Event::Button { is_down: true, .. } | Event::Touch(Touch { phase: Phase::Began, .. }));
        is_press
            && now - std::mem::replace(&mut self.last_press, now) > REST_SECONDS
            && ProfileLink::is_needed(self.play.session())
    }

    /// A press or the wheel over a floating panel is not for the board beneath it.
    pub fn event(&mut self, event: &Event, context: &Context, clock: &dyn Clock) -> (bool, Vec<Effect>) {
        if self.is_stray_tap(event, clock.seconds()) {
            return (true, Vec::new());
        }
        let is_covered = |at| context.layer_id_at(at).is_some_and(|layer| layer.order != Order::Background);
        match *event {
            Event::Moved(to) => self.pointer = to,
            Event::Button { is_down: true, .. } | Event::Wheel(_) if is_covered(self.pointer) => {
                return (false, Vec::new());
            }
            Event::Touch(Touch { at, phase: Phase::Began, .. }) if is_covered(at) => return (false, Vec::new()),
            _ => {}
        }
        self.timing_rules(clock, |play| play.event(event))
    }

    /// Someone who is still tapping a key of the game must not press the button of the result that has taken its place.
    fn is_stray_tap(&mut self, event: &Event, now: f64) -> bool {
        let (Event::Button { at, is_down: true, .. } | Event::Touch(Touch { at, phase: Phase::Began, .. })) = *event
        else {
            return false;
        };
        let goes_on = self
            .tapping
            .is_some_and(|(last, when)| now - when < SECONDS_BETWEEN_TAPS && last.distance(at) < TAP_SPREAD);
        let has_result = self.play.controller().outcome().is_some();
        self.tapping = (goes_on || !has_result).then_some((at, now));
        goes_on && has_result
    }

    /// Tells the run the player's keys and best score, whenever they may have changed.
    pub fn follow_player(&mut self, changes: usize, store: &Store, settings: &Settings) {
        let session = self.play.session();
        let now = Some((changes, session.seed(), self.play.controller().outcome().is_some()));
        if self.followed == now {
            return;
        }
        self.followed = now;
        let game = &session.spec().game;
        let best = store.scores().read(game).ok().and_then(|scores| scores.best(&scores.key_of(&session.conditions())));
        let keys = settings.games.get(game).map(|choices| choices.keys.clone()).unwrap_or_default();
        self.play.know_best(best);
        self.play.use_keys(Keymap(keys));
    }

    pub fn end_frame(&mut self, context: &Context, clock: &dyn Clock) -> Vec<Effect> {
        self.play.reduce_motion(form::is_motion_reduced(context));
        let mut effects = self.timing_rules(clock, Play::end_frame);
        let began = clock.seconds();
        effects.extend(self.play.redraw());
        self.timings.draw_seconds = clock.seconds() - began;
        if self.play.is_moving() {
            context.request_repaint();
        }
        effects
    }

    /// Does `work`, and if it ran a rule, notes for the inspector how long it took.
    pub fn timing_rules<T>(&mut self, clock: &dyn Clock, work: impl FnOnce(&mut Play) -> T) -> T {
        let (began, steps) = (clock.seconds(), self.play.session().rules().steps());
        let result = work(&mut self.play);
        if self.play.session().rules().steps() != steps {
            self.timings.rule_seconds = clock.seconds() - began;
        }
        result
    }

    pub fn show(
        &mut self,
        context: &Context,
        presentation: &mut Presentation,
        replay_on_save: &mut bool,
    ) -> (Option<Route>, Vec<Effect>) {
        let mut intents = self.show_bars(context, presentation, replay_on_save);
        let margin = match Form::of(context) {
            Form::Wide => egui::Margin { left: 12, right: 12, top: 2, bottom: 0 },
            Form::Tall | Form::Low => egui::Margin::same(2),
        };
        egui::CentralPanel::default()
            .frame(Frame::new().inner_margin(margin))
            .show(context, |ui| self.show_board(ui, presentation));
        let (controller, area) = (self.play.controller(), self.play.camera().area);
        intents.push(overlays::show(context, presentation, controller, area));
        intents.push(overlays::show_fault(context, presentation, controller, area));
        let effects = match intents.into_iter().flatten().next() {
            None => Vec::new(),
            Some(Intent::Go(route)) => return (Some(*route), Vec::new()),
            Some(Intent::Request(request)) => self.play.request(request),
            Some(Intent::Button(number)) => self.play.push_button(number),
            Some(Intent::Write(value)) => self.play.write(value),
            Some(Intent::Pencil) => {
                self.play.toggle_pencil();
                Vec::new()
            }
            Some(Intent::GoOn(action)) => self.play.go_on(action),
            Some(Intent::ShellRequest(request)) => vec![Effect::ShellRequest(request)],
            Some(Intent::Paste) => {
                [self.play.request(Request::Resume), vec![Effect::ShellRequest(ShellRequest::Paste)]].concat()
            }
            Some(Intent::CopySeed) => {
                context.copy_text(self.play.session().seed().to_string());
                vec![Effect::Notice("Seed copied", String::new())]
            }
        };
        (None, effects)
    }

    /// All that stands around the board.
    fn show_bars(
        &mut self,
        context: &Context,
        presentation: &mut Presentation,
        replay_on_save: &mut bool,
    ) -> Vec<Option<Intent>> {
        let (controller, form) = (self.play.controller(), Form::of(context));
        let mut intents = Vec::new();
        if form != Form::Low {
            intents.push(chrome::show_header(context, &presentation.words, controller));
        }
        if controller.is_inspecting() {
            intents.push(inspector::show(context, &presentation.words, &self.play, self.timings, replay_on_save));
        }
        if form != Form::Low {
            if controller.awaited_player().is_none() {
                status::show(context, presentation, controller.session_view());
            }
            story::show(context, &presentation.words, controller.session());
        }
        intents.push(result::show(context, presentation, controller));
        let mut side = None;
        if form == Form::Low {
            let (intent, room) = sides::show_status(context, presentation, controller);
            intents.push(intent);
            side = Some(room);
        }
        let mut pad = Pad::new(context, &self.play, &presentation.words, self.has_two_players);
        if let Some(room) = &mut side {
            intents.push(sides::show_keys(room, &presentation.words, &self.play, &mut pad));
        } else {
            if !pad.is_empty() {
                let margin = egui::Margin { left: 10, right: 10, top: 0, bottom: 10 };
                let panel = egui::TopBottomPanel::bottom("pad").frame(Frame::new().inner_margin(margin));
                panel.show_separator_line(false).show(context, |ui| pad.show_across(ui));
            }
            intents.push(chrome::show_footer(context, &presentation.words, controller));
            intents.push(values::show_panel(context, &presentation.words, &self.play));
        }
        self.has_two_players = pad.has_two_players;
        let places = pad.places;
        self.play.place_pad(places);
        intents
    }

    fn show_board(&mut self, ui: &Ui, presentation: &mut Presentation) {
        let (mut area, controller) = (ui.max_rect(), self.play.controller());
        if controller.outcome().is_some() {
            let whole = board::fit(ui, area, controller.session_view().frame().view).view;
            area = result::room_beside(ui.ctx(), area, whole).unwrap_or(area);
        }
        let projection = self.play.fit(area, ui.pixels_per_point(), form::shows_pad(ui.ctx()));
        let (painter, session) = (ui.painter_at(area), self.play.session());
        if self.play.controller().hides_board() {
            return presentation.canvas(painter, projection, &session.spec().game, session.manifest()).backdrop();
        }
        board::paint(
            painter.clone(),
            presentation,
            self.play.controller().session_view(),
            projection,
            &mut self.overviews,
        );
        board::paint_extent(&painter, area, projection.view);
        hint::paint(&painter, &self.play, projection);
        if let Some(cell) = self.play.selected() {
            board::paint_selection(&painter, projection.rect(cell), projection.layout);
        } else if let Some(cell) = self.play.cursor() {
            board::paint_cursor(&painter, projection.rect(cell), projection.layout);
        }
        if let Some(place) = self.play.chosen_target() {
            board::paint_cursor(&painter, place, Layout::Square);
        }
        if let Some(at) = self.play.long_press() {
            board::paint_long_press(&painter, at);
        }
        if let Some(place) = self.play.hovered_target() {
            board::paint_hover(&painter, place);
        }
    }
}

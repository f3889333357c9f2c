//! The screens that are open. Only the top one is shown and gets input. This is the one place that knows
//! them all: it follows their routes, and hands each what it uses.

use std::path::{Path, PathBuf};

use egui::Context;

use super::effects::carry_out;
use super::route::Route;
use super::screens::{
    self, CustomGame, Export, Help, Levels, Licences, MapPainter, Picker, PlayScreen, ReplayScreen, SavedRuns,
    ScorePage,
};
use super::services::{PlatformRequest, StudioRequest};
use super::shell::Shell;
use super::sound::Tune;
use super::ui::{form, page};
use super::{dropping, opening};
use crate::content::disk::display_path;
use crate::model::run::daily::day_of;
use crate::model::run::spec::RunSpec;
use crate::play::input::event::Event;
use crate::play::{Effect, Launch, Play, Replay, Surroundings};
use crate::progress;
use crate::session::{ProfileLink, Session};

enum Screen {
    Picker(Picker),
    Settings,
    Licences(Licences),
    Export(Export),
    Help(Help),
    Levels(Box<Levels>),
    CustomGame(CustomGame),
    Scores(ScorePage),
    SavedRuns(SavedRuns),
    MapPainter(Box<MapPainter>),
    Play(Box<PlayScreen>),
    Replay(Box<ReplayScreen>),
}

pub struct Navigator {
    screens: Vec<Screen>,
    /// How many times another screen has come to the top.
    changes: usize,
}

impl Navigator {
    pub fn new(opening: Launch, shell: &mut Shell) -> Self {
        let only_game = shell.presentation.capabilities.only_game.clone();
        let mut screens = vec![only_game.as_deref().map_or(Screen::Picker(Picker::default()), levels_screen)];
        if let Launch::Run(session) | Launch::Return(session) | Launch::Resume(session) = &opening
            && only_game.is_none()
        {
            screens.push(levels_screen(&session.spec().game));
        }
        match opening {
            Launch::Picker => {}
            Launch::Run(session) => screens.push(play_screen(opening::begin(*session, shell), shell)),
            Launch::Return(session) => screens.push(play_screen(opening::resume_or(*session, shell), shell)),
            Launch::Resume(session) => screens.push(play_screen(Play::resumed(*session, shell.now), shell)),
            Launch::Levels(game) if only_game.is_none() => screens.push(levels_screen(&game)),
            Launch::Levels(_) => {}
            Launch::Replay(session, commands) => screens.push(replay_screen(Replay::new(*session, commands))),
        }
        let navigator = Self { screens, changes: 0 };
        navigator.note_top(shell);
        navigator
    }

    pub fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }

    /// Changes whenever the widgets on screen are other ones.
    pub fn layout(&self) -> impl PartialEq + use<> {
        (self.changes, self.play().map(PlayScreen::panels))
    }

    pub fn play(&self) -> Option<&PlayScreen> {
        if let Some(Screen::Play(screen)) = self.screens.last() { Some(screen) } else { None }
    }

    /// The game that the screens are about, if they are about one.
    pub fn game(&self) -> Option<&str> {
        self.screens
            .iter()
            .find_map(|screen| if let Screen::Levels(levels) = screen { Some(levels.game()) } else { None })
    }

    pub fn music(&self) -> Option<Tune> {
        self.play()?.music()
    }

    /// Once a frame, before its input.
    pub fn begin_frame(&mut self, shell: &mut Shell) {
        self.with_play(shell, |screen, shell| {
            screen.timing_rules(&*shell.services.clock, |play| play.begin_frame(shell.now))
        });
    }

    /// Returns whether the screen used the event. If not, it goes to the widgets.
    pub fn event(&mut self, event: &Event, shell: &mut Shell) -> bool {
        let Shell { context, services, notices, .. } = shell;
        let (is_used, route) = match self.screens.last_mut() {
            Some(Screen::Picker(picker)) => (picker.event(event, context), None),
            Some(Screen::Help(help)) => help.event(event),
            Some(Screen::Levels(levels)) => levels.event(event),
            Some(Screen::MapPainter(painter)) => painter.event(event, services.writes.store(), notices),
            Some(Screen::Play(screen)) => {
                if screen.is_back_at_play(event, shell.now) {
                    carry_out(vec![Effect::FetchProfile], &mut screen.play, shell);
                }
                let Shell { context, services, .. } = shell;
                let (is_used, effects) = screen.event(event, context, &*services.clock);
                (is_used, carry_out(effects, &mut screen.play, shell))
            }
            _ => (false, None),
        };
        self.follow(route, shell);
        is_used
    }

    /// Once a frame, after its input. `elapsed` is the seconds since the last.
    pub fn end_frame(&mut self, elapsed: f64, shell: &mut Shell) {
        match self.screens.last_mut() {
            Some(Screen::Picker(picker)) => {
                picker.load(&shell.services, shell.now);
                if shell.is_focused && !form::is_motion_reduced(&shell.context) {
                    picker.advance(&shell.context, elapsed, shell.now);
                }
            }
            Some(Screen::MapPainter(painter)) => painter.keep_up(&shell.context, &shell.services, &mut shell.notices),
            Some(Screen::Replay(screen)) => screen.advance(&shell.context, &shell.services.speaker, elapsed, shell.now),
            _ => {
                let changes = self.changes;
                self.with_play(shell, |screen, shell| {
                    screen.follow_player(changes, shell.services.writes.store(), &shell.settings);
                    screen.end_frame(&shell.context, &*shell.services.clock)
                });
            }
        }
    }

    /// Content has changed, or the screen is back on top and it may have.
    pub fn refresh(&mut self, changed: &[PathBuf], shell: &mut Shell) {
        match self.screens.last_mut() {
            Some(Screen::Picker(picker)) => picker.reload(&shell.services, shell.now),
            Some(Screen::Levels(levels)) => levels.forget_listing(),
            Some(Screen::SavedRuns(runs)) => runs.forget_list(),
            Some(Screen::MapPainter(painter)) => painter.follow_file(shell.services.writes.store(), &mut shell.notices),
            _ => {
                let names: Vec<String> = changed.iter().map(|path| display_path(path)).collect();
                self.with_play(shell, |screen, shell| screen.play.reload(shell.settings.replay_on_save, &names));
            }
        }
    }

    /// Lays the top screen out. This may run several times a frame.
    pub fn show(&mut self, context: &Context, shell: &mut Shell) -> Option<Route> {
        let Shell { services, presentation, notices, settings, platform_requests, .. } = shell;
        match self.screens.last_mut()? {
            Screen::Picker(picker) => picker.show(context, presentation),
            Screen::Settings => {
                screens::show_settings(context, presentation, settings, &services.speaker, platform_requests)
            }
            Screen::Licences(licences) => licences.show(context, presentation),
            Screen::Export(export) => export.show(context, &presentation.words, platform_requests),
            Screen::Help(help) => help.show(context, presentation, settings),
            Screen::Levels(levels) => levels.show(context, presentation, services, settings, notices),
            Screen::CustomGame(form) => form.show(context, &presentation.words, &services.library, settings, notices),
            Screen::SavedRuns(runs) => runs.show(context, &presentation.words, services, notices),
            Screen::Scores(page) => page.show(context, &presentation.words),
            Screen::MapPainter(painter) => painter.show(context, presentation, services.writes.store(), notices),
            Screen::Replay(screen) => screen.show(context, presentation),
            Screen::Play(screen) => {
                let (route, effects) = screen.show(context, presentation, &mut settings.replay_on_save);
                carry_out(effects, &mut screen.play, shell).or(route)
            }
        }
    }

    pub fn follow(&mut self, route: Option<Route>, shell: &mut Shell) {
        let Some(route) = route else { return };
        let is_under = |game: &str| matches!(self.screens.iter().nth_back(1), Some(Screen::Levels(levels)) if levels.game() == game);
        let route = match route {
            Route::BackToLevels(game) if is_under(&game) => Route::Back,
            other => other,
        };
        let closing = match route {
            Route::BackToLevels(_) => {
                let is_above = |screen: &&Screen| !matches!(screen, Screen::Picker(_));
                self.screens.iter().rev().take_while(is_above).count()
            }
            Route::Back if !self.has_way_back(shell) => return,
            Route::Back if self.screens.len() == 1 => {
                shell.platform_requests.push(PlatformRequest::GoHome);
                1
            }
            Route::Back | Route::NextLevel(_) => 1,
            Route::Quit => self.screens.len(),
            _ => 0,
        };
        if matches!(route, Route::NextLevel(_)) {
            // The next run starts with the profile as this one leaves it.
            self.with_play(shell, |screen, _| screen.play.cover());
        }
        let Ok(opened) = open(route, shell).map_err(|fault| shell.notices.complain(fault)) else { return };
        self.with_play(shell, |screen, _| screen.play.cover());
        if let Some(Screen::MapPainter(painter)) = self.screens.last_mut() {
            painter.stop_searching();
        }
        for _ in 0..closing {
            self.close_top(shell);
        }
        match opened {
            Some(screen) => self.screens.push(screen),
            None => self.refresh(&[], shell),
        }
        self.changes += 1;
        self.note_top(shell);
    }

    /// Shows the pack on its game's page.
    pub fn add_pack(&mut self, file: &Path, shell: &mut Shell) {
        match dropping::add_pack(&shell.services.library, shell.services.writes.store(), file, self.game()) {
            Ok((game, pack)) => {
                while self.screens.len() > 1 {
                    self.follow(Some(Route::Back), shell);
                }
                self.screens.push(Screen::Levels(Box::new(Levels::new(&game).showing_pack(&pack))));
                self.changes += 1;
                self.note_top(shell);
                shell.notices.notify("Added {}", &[&pack]);
            }
            Err(problem) => shell.notices.complain(problem),
        }
    }

    /// What an export wrote, or why it wrote nothing.
    pub fn exported(&mut self, outcome: Result<String, String>, shell: &mut Shell) {
        match (self.screens.last_mut(), outcome) {
            (Some(Screen::Export(export)), outcome) => export.finish(outcome),
            (_, Ok(written)) => shell.notices.notify(&written, &[]),
            (_, Err(fault)) => shell.notices.complain(fault),
        }
    }

    pub fn has_way_back(&self, shell: &Shell) -> bool {
        self.screens.len() > 1
            || (shell.presentation.capabilities.surroundings == Surroundings::Visit && !self.is_empty())
    }

    fn note_top(&self, shell: &Shell) {
        page::note_new_screen(&shell.context, self.changes, self.has_way_back(shell));
    }

    fn close_top(&mut self, shell: &mut Shell) {
        self.with_play(shell, |screen, _| screen.play.close());
        match (self.screens.pop(), self.screens.last_mut()) {
            (Some(Screen::MapPainter(painter)), _) => {
                painter.keep_unsaved_work(shell.services.writes.store(), &mut shell.notices)
            }
            (Some(Screen::Play(screen)), Some(Screen::Levels(levels))) => {
                levels.come_back_to(&screen.play.session().spec().level)
            }
            _ => {}
        }
    }

    /// Does `work` if a run is on top. Only a key or a click can ask for another screen, so there is no route to follow.
    pub fn with_play(&mut self, shell: &mut Shell, work: impl FnOnce(&mut PlayScreen, &Shell) -> Vec<Effect>) {
        if let Some(Screen::Play(screen)) = self.screens.last_mut() {
            carry_out(work(screen, shell), &mut screen.play, shell);
        }
    }
}

/// The screen that `route` leads to, if it leads to a new one.
fn open(route: Route, shell: &mut Shell) -> Result<Option<Screen>, Box<dyn std::error::Error>> {
    let (services, now) = (&shell.services, shell.now);
    let start = |spec| Session::start(&services.library, spec);
    Ok(Some(match route {
        Route::Back | Route::Quit => return Ok(None),
        Route::Settings => Screen::Settings,
        Route::Licences => Screen::Licences(Licences::default()),
        Route::Studio(spec) => {
            let request = spec.map_or(StudioRequest::Open, StudioRequest::Remix);
            shell.platform_requests.push(PlatformRequest::Studio(request));
            return Ok(None);
        }
        Route::Export(spec) if shell.presentation.capabilities.surroundings == Surroundings::Page => {
            shell.platform_requests.push(PlatformRequest::Studio(StudioRequest::Share(spec)));
            return Ok(None);
        }
        Route::Export(spec) => Screen::Export(Export::new(spec, &services.library)?),
        Route::Help(game, manifest) => Screen::Help(Help::new(game, manifest)),
        Route::Levels(game) | Route::BackToLevels(game) => levels_screen(&game),
        Route::CustomGame(spec) => Screen::CustomGame(CustomGame::new(&services.library, &shell.settings, spec)?),
        Route::MapPainter(spec) => {
            let painter = MapPainter::new(&services.library, services.writes.store(), &spec)?;
            shell.platform_requests.push(PlatformRequest::Watch(painter.path().to_owned()));
            Screen::MapPainter(Box::new(painter))
        }
        Route::Run(spec) => play_screen(Play::new(start(spec)?, now), shell),
        Route::Trial(spec) => play_screen(Play::trial(start(spec)?, now), shell),
        Route::Solution(spec, commands) => {
            let mut play = Play::trial(start(spec)?, now);
            play.show_solution(commands);
            play_screen(play, shell)
        }
        Route::NextLevel(spec) => {
            // It goes on as it was being played, which after a link is not as this player's page has it.
            let mut settings = shell.settings.clone();
            settings.games.entry(spec.game.clone()).or_default().presets.extend(spec.set);
            let chosen = screens::spec_with_choices(&services.library, &settings, &spec.game, &spec.level);
            play_screen(Play::new(start(RunSpec { mods: spec.mods, ..chosen })?, now), shell)
        }
        Route::Daily(game) => play_screen(opening::daily(&game, day_of(services.clock.date()), shell)?, shell),
        Route::Continue(game, kept) => play_screen(opening::resume(&game, &kept, shell)?, shell),
        Route::Replay(session, commands) => replay_screen(Replay::new(*session, commands)),
        Route::SavedRuns(game, manifest) => Screen::SavedRuns(SavedRuns::new(game, manifest)),
        Route::Scores(table) => {
            let scores = services.writes.store().scores().read(&table.game)?;
            Screen::Scores(ScorePage::new(*table, scores, services.clock.date()))
        }
        Route::Watch { game, score } => replay_screen(opening::watch(&game, &score, shell)?),
    }))
}

fn levels_screen(game: &str) -> Screen {
    Screen::Levels(Box::new(Levels::new(game)))
}

fn play_screen(mut play: Play, shell: &mut Shell) -> Screen {
    play.use_searcher(shell.services.searcher.clone());
    if !shell.presentation.capabilities.has_tools {
        play.take_tools_away();
    }
    let (library, store) = (&shell.services.library, shell.services.writes.store());
    // Old scores are migrated before a new one can join them.
    progress::scores(library, store, &play.session().spec().game).ok();
    if ProfileLink::is_needed(play.session()) {
        carry_out(vec![Effect::FetchProfile], &mut play, shell);
    }
    shell.platform_requests.extend(play.session().spec().files().map(|file| PlatformRequest::Watch(file.into())));
    Screen::Play(Box::new(PlayScreen::new(play)))
}

fn replay_screen(replay: Replay) -> Screen {
    Screen::Replay(Box::new(ReplayScreen::new(replay)))
}

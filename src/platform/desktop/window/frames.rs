//! The frame loop. With a link to the X server it sleeps until there is input or a frame is due, and paints
//! only a frame that differs from the last. Elsewhere it looks for input, and paints, sixty times a second.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use egui::{Pos2, TexturesDelta, Vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::proxy::{EventLoopProxy, UserEvent};
use super::watch::Watching;
use super::{X11Connection, checker, keys, services};
use crate::author::export;
use crate::content::archive::{Archive, is_archive_name};
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::platform::desktop::environment::Environment;
use crate::platform::desktop::program::locate_players;
use crate::platform::surface::Surface;
use crate::play::input::event::{Button, Modifiers, RawInput};
use crate::play::{Launch, LaunchOptions, Surroundings};
use crate::search::STACK_BYTES;
use crate::session::Session;
use crate::window::{App, Input, PlatformRequest, Scene};

const SHORTEST_FRAME: Duration = Duration::from_millis(16);

pub struct Frames {
    app: App,
    /// What the window opened on, which a dropped archive leads back to.
    home: Environment,
    is_at_home: bool,
    surface: Surface,
    x11_connection: Option<X11Connection>,
    proxy: EventLoopProxy,
    inbox: Receiver<UserEvent>,
    watching: Option<Watching>,
    /// Started by the first save.
    checker: Option<Sender<checker::Request>>,
    /// For the next frame.
    input: Input,
    scene: Scene,
    textures: TexturesDelta,
    began: Instant,
    due: Instant,
    painted: Instant,
}

impl Frames {
    pub fn new(
        home: Environment,
        opening: Launch,
        surface: Surface,
        x11_connection: Option<X11Connection>,
        proxy: EventLoopProxy,
        inbox: Receiver<UserEvent>,
        watching: Option<Watching>,
    ) -> Self {
        let now = Instant::now();
        Self {
            app: App::new(services::for_environment(home.clone()), opening),
            home,
            is_at_home: true,
            surface,
            x11_connection,
            proxy,
            inbox,
            watching,
            checker: None,
            input: Input::default(),
            scene: Scene::default(),
            textures: TexturesDelta::default(),
            began: now,
            due: now,
            painted: now,
        }
    }

    /// Runs a frame if one is due. Returns whether the window must be painted.
    fn keep_up(&mut self) -> bool {
        let mut must_paint = false;
        while let Ok(event) = self.inbox.try_recv() {
            self.due = Instant::now();
            match event {
                UserEvent::Changed(files) => self.input.changed_files.extend(files),
                UserEvent::Warning(warning) => self.input.warnings.push(warning),
                UserEvent::Pasted(text) => self.input.raw_inputs.push(RawInput::Pasted(text)),
                UserEvent::Uncovered => must_paint = true,
                UserEvent::Dropped(file) => {
                    self.visit(&file).unwrap_or_else(|fault| self.input.warnings.push(fault.to_string()))
                }
                UserEvent::Exported(outcome) => self.input.exported = Some(outcome),
                UserEvent::Checked(found) => self.input.findings = found,
                UserEvent::Quit => self.input.must_quit = true,
            }
        }
        if self.due <= Instant::now() {
            must_paint |= self.run_frame();
        }
        self.proxy.wake_at(self.due);
        must_paint
    }

    fn run_frame(&mut self) -> bool {
        self.began = Instant::now();
        let size = Vec2::from(window::screen_size()).round();
        let output = self.app.frame(Input { size, density: window::dpi_scale(), ..std::mem::take(&mut self.input) });
        match output.wait {
            Some(wait) => self.due = self.began + wait,
            None if output.platform_requests.contains(&PlatformRequest::GoHome) => {}
            None => window::order_quit(),
        }
        let is_different = output.scene != self.scene || !output.textures.is_empty();
        self.scene = output.scene;
        self.textures.append(output.textures);
        output.platform_requests.into_iter().for_each(|request| self.meet(request));
        is_different
    }

    /// Plays an archive in place of what is open, which is stored first. Any other file may be a pack of levels.
    fn visit(&mut self, file: &Path) -> Result<(), Problem> {
        if !self.home.capabilities.has_tools {
            return Ok(());
        }
        if !is_archive_name(&file.to_string_lossy()) {
            if self.is_at_home {
                self.input.dropped_files.push(file.to_owned());
            }
            return Ok(());
        }
        let archive = Archive::read(file)?;
        let environment = Environment::of_archive(&archive, &self.home.store, Surroundings::Visit);
        let opening = Launch::wanted(&archive.cover, &environment.library, LaunchOptions::default(), Session::start)?;
        self.app.frame(Input {
            size: self.scene.size,
            density: window::dpi_scale(),
            must_quit: true,
            ..Input::default()
        });
        self.change_environment(environment, opening);
        Ok(())
    }

    fn change_environment(&mut self, environment: Environment, opening: Launch) {
        if let Some(x11_connection) = &self.x11_connection {
            x11_connection.set_title(&environment.capabilities.title);
        }
        self.is_at_home = environment.capabilities.surroundings != Surroundings::Visit;
        self.app = App::new(services::for_environment(environment), opening);
        // The new one numbers its textures afresh, so what the old one let go could be one of those.
        self.textures.free.clear();
        self.hurry();
    }

    /// It runs `check`, which takes a while.
    fn export(&self, spec: RunSpec, file: PathBuf) {
        let (Environment { library, store, .. }, proxy) = (self.home.clone(), self.proxy.clone());
        let work = move || {
            let written = export::run(&library, &store, &locate_players(&store), Some(spec), &[file], &mut io::sink());
            proxy.send(UserEvent::Exported(
                written.map(|lines| lines.join("\n")).map_err(|problem| problem.to_string()),
            ));
        };
        if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            self.proxy.send(UserEvent::Exported(Err(error.to_string())));
        }
    }

    fn check(&mut self, request: checker::Request) {
        if !self.is_at_home {
            return;
        }
        match self.checker.take().map_or_else(|| checker::spawn(self.home.library.clone(), self.proxy.clone()), Ok) {
            Ok(checker) => _ = self.checker.insert(checker).send(request),
            Err(error) => self.input.warnings.push(error.to_string()),
        }
    }

    fn meet(&mut self, request: PlatformRequest) {
        match (request, &self.x11_connection) {
            (PlatformRequest::Copy(text), _) => window::clipboard_set(&text),
            (PlatformRequest::Paste, Some(x11_connection)) => x11_connection.ask_for_paste(),
            (PlatformRequest::Paste, None) => {
                self.input.raw_inputs.extend(window::clipboard_get().map(RawInput::Pasted))
            }
            (PlatformRequest::FullScreen(is_on), Some(x11_connection)) => x11_connection.set_full_screen(is_on),
            (PlatformRequest::FullScreen(is_on), None) => window::set_fullscreen(is_on),
            (PlatformRequest::Export { spec, file }, _) => self.export(spec, file),
            (PlatformRequest::GoHome, _) => self.change_environment(self.home.clone(), Launch::Picker),
            (PlatformRequest::Check { files, run }, _) => self.check((files, run)),
            // Only a page has an address, and storage that it may lose.
            (PlatformRequest::CopyLink(_) | PlatformRequest::BackUp | PlatformRequest::Restore, _) => {}
            (PlatformRequest::Watch(file), _) => {
                if let Some(watching) = &self.watching {
                    watching.add_file(file);
                }
            }
        }
    }

    /// The frame comes as soon as the events that are waiting have been read.
    fn hurry(&mut self) {
        self.due = Instant::now();
        window::schedule_update();
    }

    fn raw_input(&mut self, raw_input: RawInput) {
        self.input.raw_inputs.push(raw_input);
        self.hurry();
    }

    fn button(&mut self, button: MouseButton, at: Pos2, is_down: bool) {
        let button = match button {
            MouseButton::Left => Button::Left,
            MouseButton::Right => Button::Right,
            MouseButton::Middle => Button::Middle,
            MouseButton::Unknown => return,
        };
        self.raw_input(RawInput::Button { at, button, is_down });
    }

    fn key(&mut self, code: KeyCode, held: KeyMods, is_down: bool) {
        let modifiers = Modifiers { ctrl: held.ctrl || held.logo, alt: held.alt, shift: held.shift };
        let place = self.x11_connection.as_mut().and_then(|x11_connection| x11_connection.place_of_key(is_down));
        self.raw_input(RawInput::Key { symbol: keys::name(code), place, modifiers, is_down });
    }
}

impl EventHandler for Frames {
    fn update(&mut self) {
        if self.x11_connection.is_none() {
            if self.input.raw_inputs.is_empty() {
                std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.painted.elapsed()));
            }
            self.painted = Instant::now();
            window::schedule_update();
        }
        self.keep_up();
    }

    fn draw(&mut self) {
        self.surface.paint(&self.scene, std::mem::take(&mut self.textures));
    }

    /// This is also how the link wakes the loop.
    fn mouse_leave_event(&mut self) {
        if self.x11_connection.is_some() && self.keep_up() {
            window::schedule_update();
        }
    }

    fn mouse_enter_event(&mut self, held: MouseButton, _: f32, _: f32) {
        if held == MouseButton::Unknown {
            self.raw_input(RawInput::ReturnedEmpty);
        }
    }

    /// A moving pointer only keeps the frames coming.
    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.input.raw_inputs.push(RawInput::Moved(Pos2::new(x, y)));
        self.due = self.due.min(self.began + SHORTEST_FRAME);
        self.proxy.wake_at(self.due);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            self.raw_input(RawInput::Wheel(y.clamp(-1.0, 1.0)));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, Pos2::new(x, y), true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, Pos2::new(x, y), false);
    }

    fn char_event(&mut self, c: char, held: KeyMods, _: bool) {
        // Some platforms report keys such as the arrows as private-use characters.
        if !c.is_control() && !held.ctrl && !('\u{e000}'..='\u{f8ff}').contains(&c) {
            self.raw_input(RawInput::Typed(c));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, _: bool) {
        self.key(code, held, true);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.key(code, held, false);
    }

    fn window_minimized_event(&mut self) {
        self.raw_input(RawInput::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.raw_input(RawInput::Focus(true));
    }

    /// On Wayland and macOS.
    fn files_dropped_event(&mut self) {
        if let Some(file) = window::dropped_file_path(0) {
            self.proxy.send(UserEvent::Dropped(file));
        }
    }

    fn resize_event(&mut self, _: f32, _: f32) {
        self.surface.forget_picture();
        self.hurry();
    }

    /// The run is stored first.
    fn quit_requested_event(&mut self) {
        window::cancel_quit();
        self.input.must_quit = true;
        self.hurry();
    }
}

//! The frame loop. On X11 it sleeps until there is input or a frame is due. Elsewhere it runs sixty times a second.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use egui::{TexturesDelta, Vec2};
use macroquad::input::{KeyCode, is_key_down, is_key_pressed, is_quit_requested, prevent_quit};
use macroquad::miniquad::window::{clipboard_get, clipboard_set, set_ime_enabled, set_window_size};
use macroquad::prelude::get_dropped_files;
use macroquad::window::{next_frame, screen_dpi_scale, screen_height, screen_width, set_fullscreen};

use super::input::InputQueue;
use super::proxy::{EventLoopProxy, UserEvent};
use super::watch::Watching;
use super::{X11Connection, checker, services};
use crate::author::export;
use crate::content::archive::{Archive, is_archive_name};
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::platform::desktop::environment::Environment;
use crate::platform::desktop::program::locate_players;
use crate::platform::surface::Surface;
use crate::play::input::event::RawInput;
use crate::play::{Launch, LaunchOptions, Surroundings};
use crate::search::STACK_BYTES;
use crate::session::Session;
use crate::window::{App, Input, PlatformRequest, Scene};

const SHORTEST_FRAME: Duration = Duration::from_millis(16);

pub struct FrameLoop {
    app: App,
    /// What the window opened on, which a dropped archive leads back to.
    home: Environment,
    is_at_home: bool,
    x11: Option<X11Connection>,
    proxy: EventLoopProxy,
    watching: Option<Watching>,
    /// Started by the first save.
    checker: Option<Sender<checker::Request>>,
    /// For the next frame.
    input: Input,
    scene: Scene,
    textures: TexturesDelta,
    to_copy: Option<String>,
    is_typing: Option<bool>,
    /// The window's size before it filled the screen.
    windowed_size: Option<Vec2>,
}

fn size_in_pixels() -> Vec2 {
    (Vec2::new(screen_width(), screen_height()) * screen_dpi_scale()).round()
}

impl FrameLoop {
    pub fn new(
        home: Environment,
        launch: Launch,
        x11: Option<X11Connection>,
        proxy: EventLoopProxy,
        watching: Option<Watching>,
    ) -> Self {
        Self {
            app: App::new(services::for_environment(home.clone()), launch),
            home,
            is_at_home: true,
            x11,
            proxy,
            watching,
            checker: None,
            input: Input::default(),
            scene: Scene::default(),
            textures: TexturesDelta::default(),
            to_copy: None,
            is_typing: None,
            windowed_size: None,
        }
    }

    /// Returns once the window is closed and everything is stored.
    pub async fn run(mut self, inbox: Receiver<UserEvent>) {
        prevent_quit();
        let (mut queue, mut surface) = (InputQueue::new(), Surface::new(self.x11.is_some()));
        let (mut began, mut due) = (Instant::now(), Instant::now());
        loop {
            queue.take(self.x11.as_mut(), size_in_pixels(), &mut self.input.raw_inputs);
            self.input.must_quit |= is_quit_requested();
            let dropped = get_dropped_files().into_iter().filter_map(|file| file.path).map(UserEvent::Dropped);
            let events = inbox.try_iter().chain(dropped).map(|event| self.take_event(event)).count();
            let has_press = self.input.raw_inputs.iter().any(|input| !matches!(input, RawInput::Moved(_)));
            let has_moved = !self.input.raw_inputs.is_empty();
            let is_urgent = has_press || events > 0 || self.input.must_quit || size_in_pixels() != self.scene.size;
            if !is_urgent && (has_moved || self.x11.is_none()) {
                std::thread::sleep(SHORTEST_FRAME.saturating_sub(began.elapsed()));
            }
            if is_urgent || has_moved || due <= Instant::now() {
                began = Instant::now();
                let Some(wait) = self.run_frame() else { return };
                due = began + if queue.is_button_down() { SHORTEST_FRAME } else { wait };
            } else if self.x11.is_none() {
                began = Instant::now();
            }
            self.copy();
            surface.paint(&self.scene, std::mem::take(&mut self.textures));
            self.proxy.wake_at(if self.to_copy.is_some() { Instant::now() + SHORTEST_FRAME } else { due });
            next_frame().await;
        }
    }

    /// macroquad's own widgets empty the clipboard in each frame of Ctrl+C or Ctrl+X, so this waits for the release.
    fn copy(&mut self) {
        let is_emptied = [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key));
        match (self.to_copy.take_if(|_| !is_emptied), &self.x11) {
            (Some(text), Some(x11)) => x11.copy(text),
            (Some(text), None) => clipboard_set(&text),
            (None, _) => {}
        }
    }

    fn take_event(&mut self, event: UserEvent) {
        match event {
            UserEvent::Changed(files) => self.input.changed_files.extend(files),
            UserEvent::Warning(warning) => self.input.warnings.push(warning),
            UserEvent::Pasted(text) => self.input.raw_inputs.push(RawInput::Pasted(text)),
            UserEvent::Dropped(file) => {
                self.visit(&file).unwrap_or_else(|fault| self.input.warnings.push(fault.to_string()))
            }
            UserEvent::Exported(outcome) => self.input.exported = Some(outcome),
            UserEvent::Checked(found) => self.input.findings = found,
            UserEvent::Quit => self.input.must_quit = true,
        }
    }

    /// Returns how soon the next frame is wanted, or `None` if the window is done.
    fn run_frame(&mut self) -> Option<Duration> {
        let input = Input {
            size: size_in_pixels(),
            density: screen_dpi_scale(),
            prefers_reduced_motion: super::motion::is_reduced(),
            ..std::mem::take(&mut self.input)
        };
        let output = self.app.frame(input);
        let goes_home = output.platform_requests.contains(&PlatformRequest::GoHome);
        // Outside a text field, an input method would take the letters that a game is played with.
        if cfg!(windows) && self.is_typing.replace(output.is_typing) != Some(output.is_typing) {
            set_ime_enabled(output.is_typing);
        }
        self.scene = output.scene;
        self.textures.append(output.textures);
        output.platform_requests.into_iter().for_each(|request| self.meet(request));
        output.wait.or(goes_home.then_some(Duration::ZERO))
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
            density: screen_dpi_scale(),
            must_quit: true,
            ..Input::default()
        });
        self.change_environment(environment, opening);
        Ok(())
    }

    fn change_environment(&mut self, environment: Environment, opening: Launch) {
        if let Some(x11) = &self.x11 {
            x11.set_title(&environment.capabilities.title);
        }
        self.is_at_home = environment.capabilities.surroundings != Surroundings::Visit;
        self.app = App::new(services::for_environment(environment), opening);
        // The new one numbers its textures afresh, so what the old one let go could be one of those.
        self.textures.free.clear();
    }

    /// It runs `check`, which takes a while.
    fn export(&self, spec: RunSpec, file: PathBuf) {
        let (Environment { library, store, .. }, proxy) = (self.home.clone(), self.proxy.clone());
        let work = move || {
            let wanted = export::Export { opens_on: Some(spec), has_studio: false };
            let written = export::run(&library, &store, &locate_players(&store), wanted, &[file], &mut io::sink());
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

    /// On Windows, macroquad would leave the window as large as the screen.
    fn set_full_screen(&mut self, is_on: bool) {
        set_fullscreen(is_on);
        if is_on {
            self.windowed_size.get_or_insert_with(size_in_pixels);
        } else if let Some(size) = self.windowed_size.take().filter(|_| cfg!(windows)) {
            set_window_size(size.x as u32, size.y as u32);
        }
    }

    fn meet(&mut self, request: PlatformRequest) {
        match (request, &self.x11) {
            (PlatformRequest::Copy(text), _) => self.to_copy = Some(text),
            (PlatformRequest::Paste, Some(x11)) => x11.ask_for_paste(),
            (PlatformRequest::Paste, None) => self.input.raw_inputs.extend(clipboard_get().map(RawInput::Pasted)),
            (PlatformRequest::FullScreen(is_on), Some(x11)) => x11.set_full_screen(is_on),
            (PlatformRequest::FullScreen(is_on), None) => self.set_full_screen(is_on),
            (PlatformRequest::Export { spec, file }, _) => self.export(spec, file),
            (PlatformRequest::GoHome, _) => self.change_environment(self.home.clone(), Launch::Picker),
            (PlatformRequest::Check { files, run }, _) => self.check((files, run)),
            // Only a page has an address, a studio, and storage that it may lose.
            (PlatformRequest::CopyLink(_) | PlatformRequest::CopyRunLink(_), _) => {}
            (PlatformRequest::Studio(_) | PlatformRequest::BackUp | PlatformRequest::Restore, _) => {}
            (PlatformRequest::Watch(file), _) => {
                if let Some(watching) = &self.watching {
                    watching.add_file(file);
                }
            }
        }
    }
}

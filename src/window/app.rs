//! The window's loop: input in order, a stack of screens, and as few frames as will do.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use egui::{Context, Pos2, RawInput, Rect};
use macroquad::miniquad::window;

use super::events::{Event, Events};
use super::screens::{Levels, Picker, Play, Replay, Screen};
use super::shell::{Move, Shell};
use super::surface::Surface;
use super::{Opening, theme, widgets};
use crate::content::library::Library;
use crate::model::colour::Colour;
use crate::store::Store;

const MOVING_FRAME: Duration = Duration::from_millis(16);
/// Input can't wake the loop, so this is the longest that a key waits on a still screen.
const STILL_FRAME: Duration = Duration::from_millis(80);
/// Frames stay quick for this long after any input, since more is likely.
const ALERT: Duration = Duration::from_millis(1200);
/// Below this many points the whole interface is scaled down to fit.
const SMALLEST_LAYOUT: egui::Vec2 = egui::vec2(720.0, 520.0);

pub struct App {
    shell: Shell,
    screens: Vec<Box<dyn Screen>>,
    /// For egui's next pass.
    waiting: Vec<egui::Event>,
    textures: egui::TexturesDelta,
    pixels_per_point: f32,
    is_full_screen: bool,
    last_input: Instant,
}

/// Some platforms open the window at its size in pixels, which is tiny on a dense screen. It grows by
/// a little less than the density, since the screen's own size is not known.
fn grow_for_dense_screen() {
    let (size, growth) = (Surface::size(), 0.85 * window::dpi_scale());
    if growth > 1.0 && size == egui::vec2(super::SIZE.0 as f32, super::SIZE.1 as f32) {
        window::set_window_size((size.x * growth) as u32, (size.y * growth) as u32);
    }
}

/// A click or key is handled at once; a moving pointer only keeps the frames coming.
fn frame_length(patience: Duration, input: &[Event]) -> Duration {
    let most = |event: &Event| if matches!(event, Event::Moved(_)) { MOVING_FRAME } else { Duration::ZERO };
    input.iter().map(most).fold(patience, Duration::min)
}

impl App {
    pub fn new(library: Library, store: Store, opening: Opening) -> Self {
        let mut shell = Shell::new(library, store);
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::<Picker>::default()];
        match opening {
            Opening::Picker => {}
            Opening::Run(session) => screens.extend([
                Box::new(Levels::new(&session.spec().game)) as Box<dyn Screen>,
                Box::new(Play::new(*session, &mut shell)),
            ]),
            Opening::Replay(session, commands) => screens.push(Box::new(Replay::new(*session, commands))),
        }
        let is_full_screen = shell.settings.full_screen;
        Self {
            shell,
            screens,
            waiting: Vec::new(),
            textures: Default::default(),
            pixels_per_point: 1.0,
            is_full_screen,
            last_input: Instant::now(),
        }
    }

    pub fn wants_full_screen(&self) -> bool {
        self.is_full_screen
    }

    pub async fn run(mut self, must_quit: &AtomicBool) {
        macroquad::input::prevent_quit();
        grow_for_dense_screen();
        let (mut surface, mut events) = (Surface::new(), Events::new());
        let (mut frame_began, mut patience) = (Instant::now(), Duration::ZERO);
        while !self.screens.is_empty() && !macroquad::input::is_quit_requested() && !must_quit.load(Ordering::Relaxed) {
            let size = Surface::size();
            self.pixels_per_point = window::dpi_scale().min((size / SMALLEST_LAYOUT).min_elem()).max(0.25);
            let input = events.take(self.pixels_per_point);
            let changed =
                self.shell.wait_for_changes(frame_length(patience, &input).saturating_sub(frame_began.elapsed()));
            let elapsed = std::mem::replace(&mut frame_began, Instant::now()).elapsed();
            let is_first = patience.is_zero();
            self.step(input, &changed, if is_first { Duration::ZERO } else { elapsed });

            let output = self.pass_until_laid_out(is_first);
            let context = self.shell.context.clone();
            let primitives = context.tessellate(output.shapes, output.pixels_per_point);
            surface.present(
                theme::colour(&context, Colour::BACKGROUND),
                primitives,
                std::mem::take(&mut self.textures),
                output.pixels_per_point,
            );
            let wanted =
                output.viewport_output.values().map(|viewport| viewport.repaint_delay).min().unwrap_or(STILL_FRAME);
            patience =
                if self.last_input.elapsed() < ALERT { MOVING_FRAME } else { wanted.clamp(MOVING_FRAME, STILL_FRAME) };
            macroquad::window::next_frame().await;
        }
        self.screens.iter_mut().rev().for_each(|screen| screen.close(&mut self.shell));
        self.shell.finish();
    }

    fn step(&mut self, input: Vec<Event>, changed: &[PathBuf], elapsed: Duration) {
        if !changed.is_empty() {
            self.shell.forget_assets();
            self.with_screen(|screen, shell| screen.refresh(shell, changed));
            self.last_input = Instant::now();
        }
        self.with_screen(|screen, shell| screen.pass_time(shell, elapsed));
        for event in input {
            self.last_input = Instant::now();
            self.handle(&event);
        }
        self.with_screen(|screen, shell| screen.update(shell));
        self.shell.keep_up(self.screens.last().and_then(|screen| screen.music()));
        if self.shell.settings.full_screen != self.is_full_screen {
            self.is_full_screen = self.shell.settings.full_screen;
            window::set_fullscreen(self.is_full_screen);
        }
    }

    /// egui merges what comes in one pass, so each click and key that it gets has a pass of its own.
    fn handle(&mut self, event: &Event) {
        widgets::note_input(&self.shell.context, event);
        if let Event::Focus(is_focused) = event {
            self.shell.is_focused = *is_focused;
        }
        let before = self.layout();
        let is_used =
            self.with_screen(|screen, shell| screen.event(shell, event)) == Some(true) || self.shortcut(event);
        if !is_used {
            self.waiting.extend(event.for_egui());
        }
        let is_for_egui = !is_used && matches!(event, Event::Button { .. } | Event::Key(_));
        if is_for_egui {
            self.pass();
        }
        if is_for_egui || self.layout() != before {
            self.pass_until_laid_out(self.layout() != before);
        }
    }

    /// Changes whenever the widgets on screen are other ones.
    fn layout(&self) -> (usize, usize) {
        (self.shell.screen_changes, self.screens.last().map_or(0, |screen| screen.layout()))
    }

    fn shortcut(&mut self, event: &Event) -> bool {
        match event.pressed().filter(|_| !event.is_repeat()) {
            Some(("escape", _)) => self.shell.go(Move::Back),
            Some(("f11", _)) => self.shell.settings.full_screen ^= true,
            Some(("q", true)) => self.shell.go(Move::Quit),
            Some(("m", true)) => self.shell.toggle_mute(),
            _ => return false,
        }
        self.navigate();
        true
    }

    fn with_screen<T>(&mut self, work: impl FnOnce(&mut dyn Screen, &mut Shell) -> T) -> Option<T> {
        let result = work(self.screens.last_mut()?.as_mut(), &mut self.shell);
        self.navigate();
        Some(result)
    }

    fn navigate(&mut self) {
        let Some(wanted) = self.shell.next_move.take() else { return };
        self.shell.screen_changes += 1;
        let closing = match &wanted {
            Move::Open(_) => 0,
            Move::Replace(_) => 1,
            Move::Back => usize::from(self.screens.len() > 1),
            Move::Quit => self.screens.len(),
        };
        self.screens.last_mut().into_iter().for_each(|screen| screen.cover(&mut self.shell));
        self.screens
            .split_off(self.screens.len().saturating_sub(closing))
            .iter_mut()
            .rev()
            .for_each(|screen| screen.close(&mut self.shell));
        match wanted {
            Move::Open(screen) | Move::Replace(screen) => self.screens.push(screen),
            _ => drop(self.with_screen(|screen, shell| screen.refresh(shell, &[]))),
        }
        widgets::reset_focus(&self.shell.context);
    }

    /// New panels take a pass to find their size, and another to take the keyboard.
    fn pass_until_laid_out(&mut self, is_new: bool) -> egui::FullOutput {
        for _ in 0..if is_new { 2 } else { 0 } {
            self.pass();
        }
        self.pass()
    }

    fn pass(&mut self) -> egui::FullOutput {
        let events = std::mem::take(&mut self.waiting);
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, Surface::size() / self.pixels_per_point)),
            time: Some(self.shell.seconds()),
            max_texture_side: Some(2048),
            modifiers: events
                .iter()
                .find_map(|event| if let egui::Event::Key { modifiers, .. } = event { Some(*modifiers) } else { None })
                .unwrap_or_default(),
            events,
            ..RawInput::default()
        };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.pixels_per_point);
        let context = self.shell.context.clone();
        let mut output = context.run(input, |context: &Context| {
            self.screens.last_mut().into_iter().for_each(|screen| screen.show(context, &mut self.shell));
            self.shell.show_notices(context);
        });
        self.navigate();
        self.textures.append(std::mem::take(&mut output.textures_delta));
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                window::clipboard_set(text);
            }
        }
        output
    }
}

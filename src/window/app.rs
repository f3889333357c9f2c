//! One frame of the window: input and changed files go in, and triangles and requests to the platform come out.

use std::path::PathBuf;
use std::time::Duration;

use egui::epaint::Primitive;
use egui::{Color32, Mesh, Pos2, Rect, TexturesDelta, Vec2};

use super::navigator::Navigator;
use super::paint::ATLAS_SIDE;
use super::route::Route;
use super::services::{PlatformRequest, PlatformServices};
use super::shell::Shell;
use super::ui::findings::Findings;
use super::ui::input::for_egui;
use super::ui::{form, theme, widgets};
use crate::model::frame::colour::Colour;
use crate::model::problem::Problem;
use crate::play::input::event::{Event, Phase, RawInput};
use crate::play::{InputNormalizer, Launch, Request};
use crate::store::settings::WindowSize;

const MOVING_FRAME: Duration = Duration::from_millis(16);
/// Even a still board has a clock to show, and timers that may fire.
const STILL_FRAME: Duration = Duration::from_millis(80);
/// A finger wanders further than a mouse does in the course of a click.
const TAP_POINTS: f32 = 14.0;
/// In per cent.
const SMALLEST_TEXT: u8 = 50;
const LARGEST_TEXT: u8 = 200;

pub struct App {
    pub(super) shell: Shell,
    pub(super) navigator: Navigator,
    pub(super) findings: Findings,
    normalizer: InputNormalizer,
    /// For egui's next pass.
    waiting: Vec<egui::Event>,
    textures: TexturesDelta,
    /// In pixels.
    size: Vec2,
    first_size: Option<Vec2>,
    pixels_per_point: f32,
    pub(super) is_new: bool,
    /// Whether a text field has the keyboard.
    is_typing: bool,
    /// The widgets follow only one.
    finger: Option<u32>,
}

/// What has happened since the last frame. Places and sizes are in pixels.
#[derive(Default)]
pub struct Input {
    pub size: Vec2,
    /// The screen's pixels for each point.
    pub density: f32,
    /// Whether fingers are the usual way in.
    pub has_touch: bool,
    pub prefers_reduced_motion: bool,
    pub raw_inputs: Vec<RawInput>,
    pub changed_files: Vec<PathBuf>,
    /// Files that were dropped on the window, archives apart.
    pub dropped_files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// What an export wrote, or why it wrote nothing.
    pub exported: Option<Result<String, String>>,
    /// All that the check of the latest save has found so far, if that has grown.
    pub findings: Vec<Problem>,
    pub must_quit: bool,
}

pub struct Output {
    pub scene: Scene,
    pub textures: TexturesDelta,
    pub platform_requests: Vec<PlatformRequest>,
    /// When the next frame is wanted, if nothing happens before then. `None` means that the window is
    /// done, and everything is stored.
    pub wait: Option<Duration>,
    /// Whether a phone should show its keyboard.
    pub is_typing: bool,
}

/// All that decides a frame's pixels, but for the textures.
#[derive(Default, PartialEq)]
pub struct Scene {
    pub background: Color32,
    pub size: Vec2,
    pub pixels_per_point: f32,
    /// Each with the pixels that it is clipped to.
    pub meshes: Vec<(Rect, Mesh)>,
}

impl App {
    pub fn new(platform: PlatformServices, opening: Launch) -> Self {
        let mut shell = Shell::new(platform);
        Self {
            navigator: Navigator::new(opening, &mut shell),
            shell,
            findings: Findings::default(),
            normalizer: InputNormalizer::default(),
            waiting: Vec::new(),
            textures: TexturesDelta::default(),
            size: Vec2::ZERO,
            first_size: None,
            pixels_per_point: 1.0,
            is_new: true,
            is_typing: false,
            finger: None,
        }
    }

    pub fn frame(&mut self, input: Input) -> Output {
        let now = self.shell.services.clock.seconds();
        let elapsed = now - self.shell.now;
        self.shell.now = now;
        let before = std::mem::replace(&mut self.size, input.size.max(Vec2::splat(1.0)));
        self.first_size.get_or_insert(self.size);
        let scale = f32::from(self.shell.settings.text_size.clamp(SMALLEST_TEXT, LARGEST_TEXT)) / 100.0;
        self.pixels_per_point = form::pixels_per_point(self.size, scale * input.density);
        form::note_motion(
            &self.shell.context,
            self.shell.settings.reduced_motion.unwrap_or(input.prefers_reduced_motion),
        );
        // Nobody can steer while they turn their phone.
        if form::has_touch(&self.shell.context) && (before.x > before.y) != (self.size.x > self.size.y) && !self.is_new
        {
            self.navigator.with_play(&mut self.shell, |screen, _| screen.play.request(Request::PauseInSight));
        }
        if input.has_touch {
            self.note_touch();
        }
        if let Some(outcome) = input.exported {
            self.navigator.exported(outcome, &mut self.shell);
        }
        input.warnings.into_iter().for_each(|warning| self.shell.notices.warn(warning));
        if !input.changed_files.is_empty() {
            self.take_saved_files(input.changed_files);
        } else if !input.findings.is_empty() {
            let on_screen = self.fault_on_screen().cloned();
            let new = self.findings.take(input.findings).iter().filter(|problem| Some(*problem) != on_screen.as_ref());
            new.for_each(|problem| self.shell.notices.note_fault(problem));
        }
        for file in &input.dropped_files {
            self.navigator.add_pack(file, &mut self.shell);
            self.is_new = true;
        }

        self.navigator.begin_frame(&mut self.shell);
        for raw_input in input.raw_inputs {
            for event in self.normalizer.take(raw_input.in_points(self.pixels_per_point)) {
                self.handle(&event);
            }
        }
        let layout = self.navigator.layout();
        self.navigator.end_frame(elapsed, &mut self.shell);
        // With no threads, making the music would hold up the first frame.
        self.shell.keep_up(if self.is_new { None } else { self.navigator.music() });
        if self.is_new || self.navigator.layout() != layout {
            self.settle_layout();
        }
        self.is_new = false;
        let output = self.pass();

        if input.must_quit {
            self.navigator.follow(Some(Route::Quit), &mut self.shell);
        }
        if self.navigator.is_empty() {
            self.remember_size(input.density);
            self.shell.finish();
        }
        let wanted = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        Output {
            scene: self.scene(output.shapes),
            textures: std::mem::take(&mut self.textures),
            is_typing: self.is_typing,
            platform_requests: std::mem::take(&mut self.shell.platform_requests),
            wait: (!self.navigator.is_empty()).then(|| wanted.unwrap_or(STILL_FRAME).clamp(MOVING_FRAME, STILL_FRAME)),
        }
    }

    fn take_saved_files(&mut self, files: Vec<PathBuf>) {
        self.shell.forget_assets();
        self.navigator.refresh(&files, &mut self.shell);
        self.findings = Findings::default();
        if self.shell.presentation.capabilities.has_tools {
            let run = self.navigator.play().map(|screen| screen.play.session().spec().clone());
            self.shell.platform_requests.push(PlatformRequest::Check { files, run });
        }
    }

    /// Whether there is a screen under the one that shows.
    pub fn can_go_back(&self) -> bool {
        self.navigator.has_way_back(&self.shell)
    }

    /// A browser's Back button.
    pub fn leave_screen(&mut self) {
        self.navigator.follow(Some(Route::Back), &mut self.shell);
        self.is_new = true;
    }

    /// The platform has left full screen by itself.
    pub fn note_windowed(&mut self) {
        self.shell.settings.full_screen = false;
    }

    pub fn fault_on_screen(&self) -> Option<&Problem> {
        Some(&self.navigator.play()?.play.controller().fault()?.problem)
    }

    /// A window that was never resized has nothing to remember.
    fn remember_size(&mut self, density: f32) {
        if self.first_size != Some(self.size)
            && !self.shell.settings.full_screen
            && self.shell.presentation.capabilities.can_quit()
        {
            let (width, height) = (self.size.x as u32, self.size.y as u32);
            self.shell.settings.window = Some(WindowSize { width, height, density: density.into() });
        }
    }

    /// egui merges what comes in one pass, so each click and key that it gets has a pass of its own.
    fn handle(&mut self, event: &Event) {
        widgets::note_input(&self.shell.context, event);
        match *event {
            Event::Focus(is_focused) => self.shell.is_focused = is_focused,
            Event::Touch(_) => self.note_touch(),
            Event::Cancel => self.finger = None,
            _ => {}
        }
        let layout = self.navigator.layout();
        let is_used = self.window_key(event) || self.navigator.event(event, &mut self.shell) || self.go_back(event);
        if !is_used && self.is_for_widgets(event) {
            self.waiting.extend(for_egui(event));
            let is_tap = matches!(event, Event::Touch(touch) if touch.phase != Phase::Moved);
            if is_tap || matches!(event, Event::Button { .. } | Event::Key(_) | Event::Cancel) {
                self.pass();
                self.pass();
            }
        }
        if self.navigator.layout() != layout {
            self.settle_layout();
        }
    }

    fn is_for_widgets(&mut self, event: &Event) -> bool {
        let Event::Touch(touch) = event else { return true };
        if touch.phase == Phase::Began {
            self.finger.get_or_insert(touch.finger);
        }
        let is_followed = self.finger == Some(touch.finger);
        if is_followed && matches!(touch.phase, Phase::Ended | Phase::Cancelled) {
            self.finger = None;
        }
        is_followed
    }

    fn note_touch(&self) {
        form::note_touch(&self.shell.context);
        self.shell.context.options_mut(|options| options.input_options.max_click_dist = TAP_POINTS);
    }

    /// The keys that mean the same on every screen.
    fn window_key(&mut self, event: &Event) -> bool {
        match event.pressed() {
            Some(("f11", _) | ("m", true)) if event.is_repeat() => {}
            Some(("f11", _)) => self.shell.settings.full_screen = !self.shell.settings.full_screen,
            Some(("m", true)) => self.shell.toggle_mute(),
            Some(("q", true)) if self.shell.presentation.capabilities.can_quit() => {
                self.navigator.follow(Some(Route::Quit), &mut self.shell)
            }
            Some(("v", true)) if self.is_typing => self.shell.platform_requests.push(PlatformRequest::Paste),
            _ => return false,
        }
        true
    }

    fn go_back(&mut self, event: &Event) -> bool {
        let is_escape = matches!(event.pressed(), Some(("escape", _))) && !event.is_repeat();
        if is_escape {
            self.navigator.follow(Some(Route::Back), &mut self.shell);
        }
        is_escape
    }

    /// New panels take a pass to find their size, another to take the keyboard, and a third to hold it.
    fn settle_layout(&mut self) {
        widgets::reset_focus(&self.shell.context);
        for _ in 0..3 {
            self.pass();
        }
    }

    fn pass(&mut self) -> egui::FullOutput {
        let events = std::mem::take(&mut self.waiting);
        let modifiers = events.iter().find_map(|event| match event {
            egui::Event::Key { modifiers, .. } => Some(*modifiers),
            _ => None,
        });
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size / self.pixels_per_point)),
            time: Some(self.shell.now),
            max_texture_side: Some(ATLAS_SIDE),
            modifiers: modifiers.unwrap_or_default(),
            events,
            ..egui::RawInput::default()
        };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.pixels_per_point);
        let mut route = None;
        let mut output = self.shell.context.clone().run(input, |context| {
            route = self.navigator.show(context, &mut self.shell).or(route.take());
            let on_screen = self.fault_on_screen().cloned();
            self.findings.show(context, &self.shell.presentation.words, on_screen.as_ref());
            self.shell.notices.show(context, &self.shell.presentation.words);
        });
        self.navigator.follow(route, &mut self.shell);
        self.is_typing = output.platform_output.ime.is_some();
        self.textures.append(std::mem::take(&mut output.textures_delta));
        for command in output.platform_output.commands.drain(..) {
            if let egui::OutputCommand::CopyText(text) = command {
                self.shell.platform_requests.push(PlatformRequest::Copy(text));
            }
        }
        output
    }

    fn scene(&self, shapes: Vec<egui::epaint::ClippedShape>) -> Scene {
        let (scale, screen) = (self.pixels_per_point, Rect::from_min_size(Pos2::ZERO, self.size));
        let mut meshes = Vec::new();
        for egui::ClippedPrimitive { clip_rect, primitive } in self.shell.context.tessellate(shapes, scale) {
            let clip =
                Rect::from_min_max((clip_rect.min * scale).round(), (clip_rect.max * scale).round()).intersect(screen);
            if let Primitive::Mesh(mesh) = primitive
                && clip.is_positive()
            {
                meshes.push((clip, mesh));
            }
        }
        let background = theme::colour(&self.shell.context, Colour::BACKGROUND);
        Scene { background, size: self.size, pixels_per_point: scale, meshes }
    }
}

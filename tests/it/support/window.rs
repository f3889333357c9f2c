//! The real window on a private display, driven by xdotool.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value as Json;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    SelectionRequestEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::display::{Display, Running, SIZE, poll};
use super::{Project, skip_without};

const LOOK_EVERY: Duration = Duration::from_millis(30);
/// The dark theme's.
pub const BACKGROUND: u32 = 0x14171f;
pub const ACCENT: u32 = 0x5b96f7;

pub struct Window<'a> {
    running: Option<Running>,
    pub display: Display,
    project: &'a Project,
}

impl<'a> Window<'a> {
    /// `None` where the tools are missing.
    pub fn open(project: &'a Project, args: &[&str]) -> Option<Self> {
        let has_xdotool = Command::new("xdotool").arg("version").output().is_ok();
        let display = if has_xdotool { Display::start() } else { None };
        let Some(display) = display else {
            skip_without("Xvfb or xdotool");
            return None;
        };
        let mut window = Self { running: None, display, project };
        window.launch(args);
        Some(window)
    }

    pub fn launch(&mut self, args: &[&str]) {
        self.start(self.project.command(args));
    }

    pub fn start(&mut self, mut command: Command) {
        self.until("the last window is gone", || self.display.pixel((2, 2)) == 0);
        let errors = std::fs::File::create(self.project.path("../errors")).unwrap();
        self.running = Some(Running(command.env("DISPLAY", &self.display.name).stderr(errors).spawn().unwrap()));
        self.until("the first frame", || self.display.pixel((2, 2)) != 0);
        self.input("mousemove 500 4");
    }

    /// Words for xdotool, which sends them with no delay.
    pub fn input(&self, words: &str) {
        let words = words.replace("key ", "key --delay 0 ").replace("click ", "click --delay 0 ");
        assert!(
            Command::new("xdotool")
                .args(words.split_whitespace())
                .env("DISPLAY", &self.display.name)
                .status()
                .unwrap()
                .success()
        );
    }

    #[track_caller]
    pub fn until(&self, what: &str, is_so: impl Fn() -> bool) {
        assert!(poll(LOOK_EVERY, || is_so().then_some(())).is_some(), "never saw {what}\n{}", self.errors());
    }

    /// Returns whether the tool for that is there.
    pub fn set_layout(&self, layout: &str) -> bool {
        // The server gives the test's keyboard a layout of its own when it is first used.
        self.input("key shift");
        let Ok(status) = Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display.name).status() else {
            skip_without("setxkbmap");
            return false;
        };
        assert!(status.success());
        true
    }

    /// As a file manager does it.
    pub fn drop_file(&self, file: &Path) {
        let (server, screen) = x11rb::connect(Some(&self.display.name)).unwrap();
        let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (root, source) = (server.setup().roots[screen].root, server.generate_id().unwrap());
        let proxy_of = |window| {
            let proxy =
                server.get_property(false, window, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1).ok()?.reply().ok()?;
            proxy.value32()?.next()
        };
        let find = || server.query_tree(root).ok()?.reply().ok()?.children.into_iter().find_map(proxy_of);
        let target = poll(LOOK_EVERY, find).expect("the window takes no drops");
        server.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default()).unwrap();
        server.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
        for kind in ["XdndEnter", "XdndPosition", "XdndDrop"] {
            let message = ClientMessageEvent::new(32, target, atom(kind), [source, 0, 0, 0, 0]);
            server.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
        }
        let escape = |byte: u8| if byte == b'/' { "/".into() } else { format!("%{byte:02X}") };
        let address = format!("file://{}\r\n", file.to_str().unwrap().bytes().map(escape).collect::<String>());
        let is_finished = || match server.poll_for_event().unwrap()? {
            Event::SelectionRequest(SelectionRequestEvent { requestor, selection, target, property, time, .. }) => {
                server.change_property8(PropMode::REPLACE, requestor, property, target, address.as_bytes()).unwrap();
                let response_type = SELECTION_NOTIFY_EVENT;
                let ready =
                    SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
                server.send_event(false, requestor, EventMask::NO_EVENT, ready).unwrap().check().unwrap();
                None
            }
            Event::ClientMessage(message) => (message.type_ == atom("XdndFinished")).then_some(()),
            _ => None,
        };
        poll(LOOK_EVERY, is_finished).expect("the drop never ended");
    }

    pub fn count(&self, colour: u32) -> usize {
        self.display.pixels((0, 0), SIZE).into_iter().filter(|&pixel| pixel == colour).count()
    }

    #[track_caller]
    pub fn until_pixel(&self, at: (i16, i16), colour: u32) {
        self.until(&format!("{colour:06x} at {at:?}"), || self.display.pixel(at) == colour);
    }

    pub fn errors(&self) -> String {
        std::fs::read_to_string(self.project.path("../errors")).unwrap_or_default()
    }

    pub fn quit(&mut self) {
        self.input("key ctrl+q");
        self.wait_for_exit();
    }

    pub fn wait_for_exit(&mut self) {
        let mut running = self.running.take().unwrap();
        assert!(
            poll(LOOK_EVERY, || running.0.try_wait().unwrap()).is_some_and(|status| status.success()),
            "{}",
            self.errors()
        );
    }

    /// Waits for one of the player's stored files.
    #[track_caller]
    pub fn stored(&self, file: &str) -> Json {
        let read = || serde_json::from_str(&self.project.read_stored(file)).ok();
        poll(LOOK_EVERY, read).unwrap_or_else(|| panic!("{file} was never written\n{}", self.errors()))
    }

    /// Quits, and returns the commands of the run that it left, without the waits.
    pub fn moves(&mut self, game: &str) -> Vec<String> {
        self.quit();
        self.stored_moves(game)
    }

    pub fn stored_moves(&self, game: &str) -> Vec<String> {
        let commands: Vec<String> =
            serde_json::from_value(self.stored(&format!("saves/{game}.json"))["commands"].take()).unwrap();
        commands.into_iter().filter(|command| !command.starts_with("wait") && command != "pause").collect()
    }
}

/// Where cell `(row, col)` is when a square view `side` cells across, with the board's `cells`
/// centred in it, fills the play screen.
pub fn cell_centre((row, col): (i32, i32), cells: i32, side: f32) -> (i16, i16) {
    let size = (552.0 / side).min(140.0).floor();
    let offset = |at: i32| (at as f32 - (cells + 1) as f32 / 2.0) * size;
    ((500.0 + offset(col)) as i16, (384.0 + offset(row)) as i16)
}

pub fn click((x, y): (i16, i16), button: u8) -> String {
    format!("mousemove {x} {y} click {button} ")
}

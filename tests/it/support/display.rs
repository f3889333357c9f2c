//! A private X display, and its pixels. The benchmarks use it too.

#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, KEY_PRESS_EVENT, KEY_RELEASE_EVENT};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

pub const SIZE: (u16, u16) = (1000, 720);

/// A child that is killed when it is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Display {
    pub name: String,
    connection: RustConnection,
    _server: Running,
}

impl Display {
    /// `None` if Xvfb is not installed.
    pub fn start() -> Option<Self> {
        let screen = format!("{}x{}x24", SIZE.0, SIZE.1);
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-br", "-nolisten", "tcp", "-screen", "0", &screen]);
        let mut server = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?);
        let name = format!(":{}", BufReader::new(server.0.stdout.take()?).lines().next()?.ok()?);
        Some(Self { connection: x11rb::connect(Some(&name)).ok()?.0, name, _server: server })
    }

    /// Each pixel as 0xrrggbb, row after row.
    pub fn pixels(&self, (x, y): (i16, i16), (width, height): (u16, u16)) -> Vec<u32> {
        let root = self.connection.setup().roots[0].root;
        let image = self.connection.get_image(ImageFormat::Z_PIXMAP, root, x, y, width, height, u32::MAX).unwrap();
        image.reply().unwrap().data.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xff_ffff).collect()
    }

    /// Presses and lets go of a key, by its code, with no program to start first.
    pub fn tap_key(&self, code: u8) {
        for kind in [KEY_PRESS_EVENT, KEY_RELEASE_EVENT] {
            self.connection.xtest_fake_input(kind, code, 0, 0, 0, 0, 0).unwrap().check().unwrap();
        }
    }

    /// How many frames reach the screen while `work` runs. Each is put there whole, so its top row counts it.
    pub fn frames_during(&self, work: impl FnOnce()) -> usize {
        let (connection, root) = (&self.connection, self.connection.setup().roots[0].root);
        let watch = connection.generate_id().unwrap();
        connection.damage_query_version(1, 1).unwrap().reply().unwrap();
        connection.damage_create(watch, root, ReportLevel::RAW_RECTANGLES).unwrap().check().unwrap();
        work();
        connection.damage_destroy(watch).unwrap().check().unwrap();
        let events = std::iter::from_fn(|| connection.poll_for_event().unwrap());
        events.filter(|event| matches!(event, Event::DamageNotify(notice) if notice.area.y == 0)).count()
    }

    /// Takes the clipboard, and answers nobody who asks for it.
    pub fn own_clipboard_and_stall(&self) {
        let (connection, root) = (&self.connection, self.connection.setup().roots[0].root);
        let clipboard = connection.intern_atom(false, b"CLIPBOARD").unwrap().reply().unwrap().atom;
        connection.set_selection_owner(root, clipboard, x11rb::CURRENT_TIME).unwrap().check().unwrap();
    }

    /// Whether the clipboard's owner says what formats it has, which other programs ask before they paste.
    pub fn clipboard_lists_formats(&self) -> bool {
        let (connection, root) = (&self.connection, self.connection.setup().roots[0].root);
        let atom = |name: &[u8]| connection.intern_atom(false, name).unwrap().reply().unwrap().atom;
        let targets = atom(b"TARGETS");
        connection.convert_selection(root, atom(b"CLIPBOARD"), targets, targets, x11rb::CURRENT_TIME).unwrap();
        let answer = connection.get_property(true, root, targets, atom(b"ATOM"), 0, 64).unwrap().reply().unwrap();
        answer.value32().into_iter().flatten().collect::<Vec<_>>().contains(&atom(b"UTF8_STRING"))
    }

    pub fn pixel(&self, at: (i16, i16)) -> u32 {
        self.pixels(at, (1, 1))[0]
    }
}

/// Looks every `interval` until `look` finds something, or gives up after a long time.
pub fn poll<T>(interval: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    while began.elapsed() < Duration::from_secs(30) {
        if let Some(found) = look() {
            return Some(found);
        }
        std::thread::sleep(interval);
    }
    None
}

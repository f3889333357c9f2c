//! A connection of our own to the X server, for what macroquad can't do there: wake a loop that sleeps until
//! there is input, tell where a key is, follow a press outside the window, change to full screen and keep the focus, and copy and paste.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use arboard::SetExtLinux;
use egui::Pos2;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _, PerClientFlag};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, ENTER_NOTIFY_EVENT, EnterNotifyEvent,
    EventMask, KeyButMask, KeyPressEvent, LEAVE_NOTIFY_EVENT, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::proxy::{Alarms, EventLoopProxy, UserEvent, WAKE_UP};
use super::x11_drops;
use crate::play::input::event::Button;

/// The rows of a US keyboard, each after the code of its first key.
const ROWS: [(u8, &str); 4] = [(10, "1234567890-="), (24, "qwertyuiop[]"), (38, "asdfghjkl;'`"), (51, "\\zxcvbnm,./")];
/// A window manager puts a window inside a frame or two.
const DEEPEST_WINDOW: usize = 3;
/// Where a key event's state says which layout is in use.
const GROUP_SHIFT: u16 = 13;

type Answer<T> = Result<T, Box<dyn Error>>;

pub struct X11Connection {
    /// It gets a copy of each of the window's key events, and nothing else.
    connection: RustConnection,
    root: Window,
    window: Window,
    /// The next key event, and whether it is a press.
    next_key: Option<(bool, KeyPressEvent)>,
    proxy: EventLoopProxy,
}

impl X11Connection {
    pub fn is_wanted() -> bool {
        std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty())
    }

    /// macroquad does not say which window is ours, so it is opened under a `mark` that no other has,
    /// and given its `title` here.
    pub fn find(mark: &str, title: &str, proxy: EventLoopProxy, alarms: Alarms) -> Option<Self> {
        if Self::is_wanted() { Self::connect(mark, title, proxy, alarms).ok() } else { None }
    }

    /// The place of the key that macroquad has just reported, and its keysym if a second layout is in use. macroquad
    /// knows only the first.
    pub fn describe_key(&mut self, is_down: bool) -> Option<(Option<&'static str>, Option<u32>)> {
        if self.next_key.is_none() {
            self.next_key = self.read_key().ok().flatten();
        }
        // An event from before this connection was made has no copy.
        let (_, key) = self.next_key.take_if(|(is_press, _)| *is_press == is_down)?;
        let place = ROWS.iter().find_map(|(first, row)| {
            let at = usize::from(key.detail.checked_sub(*first)?);
            row.get(at..=at)
        });
        let group = usize::from(u16::from(key.state) >> GROUP_SHIFT & 3);
        Some((place, place.filter(|_| group > 0).and_then(|_| self.keysym(key.detail, group))))
    }

    fn keysym(&self, code: u8, group: usize) -> Option<u32> {
        let (keyboard, none, wanted) = (xkb::ID::USE_CORE_KBD.into(), 0u16.into(), xkb::MapPart::KEY_SYMS);
        let asked = self.connection.xkb_get_map(
            keyboard,
            none,
            wanted,
            0,
            0,
            code,
            1,
            0,
            0,
            0,
            0,
            0u16.into(),
            0,
            0,
            0,
            0,
            0,
            0,
        );
        let key = asked.ok()?.reply().ok()?.map.syms_rtrn?.pop()?;
        key.syms.get(group * usize::from(key.width)).copied()
    }

    /// Where the pointer is, from the window's corner, and the buttons that are down.
    pub fn pointer(&self) -> Option<(Pos2, Vec<Button>)> {
        let reply = self.connection.query_pointer(self.window).ok()?.reply().ok()?;
        let masks = [
            (KeyButMask::BUTTON1, Button::Left),
            (KeyButMask::BUTTON2, Button::Middle),
            (KeyButMask::BUTTON3, Button::Right),
        ];
        let held = masks.into_iter().filter(|(mask, _)| reply.mask.contains(*mask)).map(|(_, button)| button);
        Some((Pos2::new(reply.win_x.into(), reply.win_y.into()), held.collect()))
    }

    pub fn set_title(&self, title: &str) {
        let set = |property: &str| -> Answer<()> {
            let (property, kind) = (self.atom(property)?, self.atom("UTF8_STRING")?);
            Ok(self
                .connection
                .change_property8(PropMode::REPLACE, self.window, property, kind, title.as_bytes())?
                .check()?)
        };
        ["WM_NAME", "WM_ICON_NAME", "_NET_WM_NAME", "_NET_WM_ICON_NAME"].into_iter().try_for_each(set).ok();
    }

    /// With no window manager to ask, nothing happens.
    pub fn set_full_screen(&self, is_on: bool) {
        let ask = || -> Answer<()> {
            let data = [is_on.into(), self.atom("_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
            let message = ClientMessageEvent::new(32, self.window, self.atom("_NET_WM_STATE")?, data);
            let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            Ok(self.connection.send_event(false, self.root, listeners, message)?.check()?)
        };
        ask().ok();
    }

    /// macroquad's own clipboard does not tell other programs what it holds.
    pub fn copy(&self, text: String) {
        // The thread answers for the text until something else is copied.
        std::thread::spawn(move || arboard::Clipboard::new()?.set().wait().text(text));
    }

    /// The clipboard's owner is another program, which may never answer.
    pub fn ask_for_paste(&self) {
        let proxy = self.proxy.clone();
        std::thread::spawn(move || {
            if let Ok(text) = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()) {
                proxy.send(UserEvent::Pasted(text));
            }
        });
    }

    fn connect(mark: &str, title: &str, proxy: EventLoopProxy, alarms: Alarms) -> Answer<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let root = connection.setup().roots[screen].root;
        let window = find_window(&connection, root, mark).ok_or("the window is not there")?;
        let x11 = Self { connection, root, window, next_key: None, proxy };
        x11.set_title(title);
        // As on macroquad's connection, a key that repeats sends no releases.
        x11.connection.xkb_use_extension(1, 0)?.reply()?;
        let (keyboard, flag, none) = (xkb::ID::USE_CORE_KBD.into(), PerClientFlag::DETECTABLE_AUTO_REPEAT, 0u32.into());
        x11.connection.xkb_per_client_flags(keyboard, flag, flag, none, none, none)?.reply()?;
        listen(&x11.connection, window, EventMask::KEY_PRESS | EventMask::KEY_RELEASE)?;
        start_waking(window, x11.proxy.clone(), alarms)?;
        let proxy = x11.proxy.clone();
        std::thread::spawn(move || x11_drops::receive(window, &proxy).ok());
        Ok(x11)
    }

    fn read_key(&self) -> Answer<Option<(bool, KeyPressEvent)>> {
        // Once the server has answered, every event that it sent before is here.
        self.connection.sync()?;
        while let Some(event) = self.connection.poll_for_event()? {
            match event {
                Event::KeyPress(key) => return Ok(Some((true, key))),
                Event::KeyRelease(key) => return Ok(Some((false, key))),
                _ => {}
            }
        }
        Ok(None)
    }

    fn atom(&self, name: &str) -> Answer<Atom> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }
}

fn find_window(connection: &RustConnection, root: Window, mark: &str) -> Option<Window> {
    let children = |&window: &Window| Some(connection.query_tree(window).ok()?.reply().ok()?.children);
    let name = |window: Window| {
        Some(connection.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 256).ok()?.reply().ok()?.value)
    };
    let mut level = vec![root];
    for _ in 0..DEEPEST_WINDOW {
        level = level.iter().filter_map(children).flatten().collect();
        // The newest windows come last.
        if let Some(&window) = level.iter().rfind(|&&window| name(window).is_some_and(|name| name == mark.as_bytes())) {
            return Some(window);
        }
    }
    None
}

fn listen(connection: &RustConnection, window: Window, events: EventMask) -> Answer<()> {
    Ok(connection.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))?.check()?)
}

/// A pointer that enters wakes macroquad's loop, so a made-up one is the wake-up call. Some real events don't wake it, so
/// each of those gets such a call.
fn start_waking(window: Window, proxy: EventLoopProxy, alarms: Alarms) -> Answer<()> {
    let waker = Arc::new(x11rb::connect(None)?.0);
    listen(&waker, window, EventMask::EXPOSURE | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE)?;
    let listener = waker.clone();
    std::thread::spawn(move || {
        while listener.wait_for_event().is_ok() {
            proxy.wake_at(Instant::now());
        }
    });
    let send = move |response_type| {
        let event = EnterNotifyEvent { response_type, event: window, event_x: WAKE_UP, ..Default::default() };
        waker.send_event(false, window, EventMask::NO_EVENT, event).and_then(|_| waker.flush()).ok();
    };
    // A pointer that leaves starts no frame.
    std::thread::spawn(move || alarms.ring(|| send(ENTER_NOTIFY_EVENT), || send(LEAVE_NOTIFY_EVENT)));
    Ok(())
}

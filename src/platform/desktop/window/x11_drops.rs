//! Files that are dropped on the window, by X11's XDND protocol. macroquad takes only plain paths, but file
//! managers send addresses, so the window names another as its proxy, and this answers for that one.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::proxy::{EventLoopProxy, UserEvent};

const VERSION: u32 = 5;
const LONGEST_LIST_WORDS: u32 = 4096;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware, XdndProxy, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection, XdndActionCopy,
        URI_LIST: b"text/uri-list",
    }
}

/// Reports each file that is dropped on `window`, for as long as the display lasts.
pub fn receive(window: Window, event_loop: &EventLoopProxy) -> Result<(), Box<dyn Error>> {
    let (connection, screen) = x11rb::connect(None)?;
    let (atoms, proxy) = (Atoms::new(&connection)?.reply()?, connection.generate_id()?);
    let (root, plain) = (connection.setup().roots[screen].root, CreateWindowAux::new());
    connection.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)?;
    for owner in [proxy, window] {
        connection.change_property32(PropMode::REPLACE, owner, atoms.XdndAware, AtomEnum::ATOM, &[VERSION])?;
        connection.change_property32(PropMode::REPLACE, owner, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
    }
    let tell = |source: Window, kind: u32, data: [u32; 5]| {
        connection.send_event(false, source, EventMask::NO_EVENT, ClientMessageEvent::new(32, source, kind, data))
    };
    let mut source = x11rb::NONE;
    loop {
        connection.flush()?;
        match connection.wait_for_event()? {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                tell(message.data.as_data32()[0], atoms.XdndStatus, [window, 1, 0, 0, atoms.XdndActionCopy])?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [sender, _, time, ..] = message.data.as_data32();
                source = sender;
                connection.convert_selection(proxy, atoms.XdndSelection, atoms.URI_LIST, atoms.XdndSelection, time)?;
            }
            Event::SelectionNotify(_) => {
                let list =
                    connection.get_property(true, proxy, atoms.XdndSelection, AtomEnum::ANY, 0, LONGEST_LIST_WORDS)?;
                if let Some(file) = first_file(&String::from_utf8_lossy(&list.reply()?.value)) {
                    event_loop.send(UserEvent::Dropped(file));
                }
                tell(source, atoms.XdndFinished, [window, 1, atoms.XdndActionCopy, 0, 0])?;
            }
            _ => {}
        }
    }
}

/// A file's address may name its host before its path.
fn first_file(addresses: &str) -> Option<PathBuf> {
    let address = addresses.lines().find_map(|line| line.strip_prefix("file://"))?;
    let path = percent_encoding::percent_decode_str(&address[address.find('/')?..]);
    Some(OsString::from_vec(path.collect()).into())
}

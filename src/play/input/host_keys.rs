//! The keys that every game has.

use super::event::KeyPress;
use crate::play::controller::{Request, RunController};
use crate::play::effect::ShellRequest;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum HostKey {
    Request(Request),
    ShellRequest(ShellRequest),
    /// By notches of the wheel.
    Zoom(f32),
    ShowAll,
    Pencil,
    /// One of the game's on-screen buttons, from 0.
    Button(usize),
    /// Taken, so that nothing else acts on it.
    Nothing,
}

/// What `key` means to the host, given that the game has no use for it.
pub(in crate::play) fn meaning(key: KeyPress, controller: &RunController) -> Option<HostKey> {
    if key.modifiers.alt {
        return key.name.parse::<usize>().ok()?.checked_sub(1).map(HostKey::Button);
    }
    match repeating(key, controller) {
        None if key.is_repeat => (key.name == "escape").then_some(HostKey::Nothing),
        None => single(key, controller),
        found => found,
    }
}

/// The keys that act again while they are held.
fn repeating(key: KeyPress, controller: &RunController) -> Option<HostKey> {
    let shown = controller.past_moment().unwrap_or(controller.last_moment());
    let request = match (key.name, key.modifiers.ctrl) {
        ("z", true) if key.modifiers.shift => Request::Redo,
        ("z", true) | ("u", false) => Request::Undo,
        ("y", true) => Request::Redo,
        ("=", _) => return Some(HostKey::Zoom(1.0)),
        ("-", _) => return Some(HostKey::Zoom(-1.0)),
        ("0", true) => return Some(HostKey::ShowAll),
        _ if !controller.is_inspecting() => return None,
        ("left", true) => Request::ShowMoment(shown.saturating_sub(1)),
        ("right", true) => Request::ShowMoment(shown + 1),
        ("home", true) => Request::ShowMoment(0),
        ("end", true) => Request::ShowMoment(usize::MAX),
        _ => return None,
    };
    Some(HostKey::Request(request))
}

fn single(key: KeyPress, controller: &RunController) -> Option<HostKey> {
    let has_only_label = controller.is_paused() && !controller.shows_menu() && !controller.is_inspecting();
    Some(match (key.name, key.modifiers.ctrl) {
        ("escape", _) if controller.is_over() => HostKey::ShellRequest(ShellRequest::Leave),
        ("escape", _) if has_only_label => HostKey::Request(Request::Menu),
        ("escape" | "pause", _) | ("p", false) if controller.is_paused() => HostKey::Request(Request::Resume),
        ("escape" | "pause", _) | ("p", false) => HostKey::Request(Request::Pause),
        ("enter", true) if controller.is_inspecting() => HostKey::Request(Request::PlayOn),
        ("f5" | "r", _) => HostKey::Request(Request::Restart),
        ("f2" | "n", _) => HostKey::Request(Request::NewGame),
        ("f3" | "f6" | "f7" | "f8" | "f12", _) if !controller.has_tools => return None,
        ("f3", _) if !controller.session().manifest().has_map() => return None,
        ("f8", _) => HostKey::Request(Request::ReplayMoves),
        ("f12", _) => HostKey::Request(Request::Inspector),
        ("f1", _) => HostKey::ShellRequest(ShellRequest::Help),
        ("f3", _) => HostKey::ShellRequest(ShellRequest::MapPainter),
        ("f6", _) => HostKey::ShellRequest(ShellRequest::SaveTest),
        ("f7", _) => HostKey::ShellRequest(ShellRequest::ReplayOnSave),
        ("h", _) if !controller.session().manifest().search.is_declared => return None,
        ("h", _) if key.modifiers.shift => HostKey::Request(Request::ShowMe),
        ("h", _) => HostKey::Request(Request::Hint),
        ("c", true) if controller.session().manifest().can_copy => HostKey::Request(Request::Copy),
        ("v", true) if controller.session().manifest().paste.is_some() => HostKey::ShellRequest(ShellRequest::Paste),
        ("space", false) if controller.session().manifest().writing().is_some() && controller.takes_moves() => {
            HostKey::Pencil
        }
        ("m", false) => HostKey::ShellRequest(ShellRequest::Mute),
        _ => return None,
    })
}

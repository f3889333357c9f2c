//! Takes Windows' messages before macroquad does. It tells of no dropped file there, panics on a dropped folder,
//! and never hears of a button that is released outside the window.

#![expect(unsafe_code, reason = "only Windows itself can pass a window's messages on")]

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    EnumThreadWindows, WM_DROPFILES, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MBUTTONDOWN, WM_MBUTTONUP, WM_RBUTTONDOWN,
    WM_RBUTTONUP,
};
use windows_sys::core::BOOL;

use super::proxy::{EventLoopProxy, UserEvent};

const LONGEST_PATH: u32 = 32_768;
/// The bits of a mouse message that say that the left, right or middle button is down.
const HELD_BUTTONS: WPARAM = 0x01 | 0x02 | 0x10;

static POST: OnceLock<EventLoopProxy> = OnceLock::new();

/// For each window of this thread. Dropped files go to `proxy`.
pub fn intercept(proxy: &EventLoopProxy) {
    POST.get_or_init(|| proxy.clone());
    // SAFETY: `listen_to` has the signature that Windows calls it with.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(listen_to), 0) };
}

unsafe extern "system" fn listen_to(window: HWND, _: LPARAM) -> BOOL {
    // SAFETY: Windows has just given `window` as one of this thread's.
    unsafe { SetWindowSubclass(window, Some(take_message), 0, 0) };
    TRUE
}

unsafe extern "system" fn take_message(
    window: HWND,
    kind: u32,
    first: WPARAM,
    second: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    match kind {
        WM_DROPFILES => {
            // SAFETY: this message carries a drop.
            unsafe { take_drop(first as HDROP) };
            return 0;
        }
        // SAFETY: `window` is this thread's.
        WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = unsafe { SetCapture(window) },
        // SAFETY: it asks nothing of its caller.
        WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if first & HELD_BUTTONS == 0 => _ = unsafe { ReleaseCapture() },
        _ => {}
    }
    // SAFETY: the message goes on as it came.
    unsafe { DefSubclassProc(window, kind, first, second) }
}

/// # Safety
/// `drop` must be one that Windows has sent, and that nothing has freed.
unsafe fn take_drop(drop: HDROP) {
    let mut path = vec![0; LONGEST_PATH as usize];
    // SAFETY: a drop's taker must free it, and `path` is as long as is said.
    unsafe {
        let length = DragQueryFileW(drop, 0, path.as_mut_ptr(), LONGEST_PATH);
        path.truncate(length as usize);
        DragFinish(drop);
    }
    if let Some(proxy) = POST.get() {
        proxy.send(UserEvent::Dropped(OsString::from_wide(&path).into()));
    }
}

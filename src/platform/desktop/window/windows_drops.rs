//! Files that are dropped on the window, on Windows. macroquad tells of none there, and panics on a folder,
//! so this takes the message before it does.

#![expect(unsafe_code, reason = "only Windows itself can pass a window's messages on")]

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{EnumThreadWindows, WM_DROPFILES};
use windows_sys::core::BOOL;

use super::proxy::{EventLoopProxy, UserEvent};

const LONGEST_PATH: u32 = 32_768;

static POST: OnceLock<EventLoopProxy> = OnceLock::new();

/// Reports each file that is dropped on a window of this thread.
pub fn receive(proxy: &EventLoopProxy) {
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
    if kind != WM_DROPFILES {
        // SAFETY: the message goes on as it came.
        return unsafe { DefSubclassProc(window, kind, first, second) };
    }
    let mut path = vec![0; LONGEST_PATH as usize];
    // SAFETY: this message carries a drop, which its taker must free, and `path` is as long as is said.
    unsafe {
        let length = DragQueryFileW(first as HDROP, 0, path.as_mut_ptr(), LONGEST_PATH);
        path.truncate(length as usize);
        DragFinish(first as HDROP);
    }
    if let Some(proxy) = POST.get() {
        proxy.send(UserEvent::Dropped(OsString::from_wide(&path).into()));
    }
    0
}

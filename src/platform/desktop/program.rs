//! This program's own file, and what is in it and beside it.

use std::fs::File;
use std::path::PathBuf;

use crate::author::export::Players;
use crate::content::archive::{Archive, joined};
use crate::content::disk::display_path;
use crate::model::problem::Problem;
use crate::store::Store;

fn own_file() -> PathBuf {
    std::env::current_exe().unwrap_or_default()
}

/// The game that this program is, if it was exported.
pub fn own_archive() -> Result<Option<Archive>, Problem> {
    let file = own_file();
    let bytes = File::open(&file).and_then(joined::archive_in).unwrap_or_default();
    bytes.map(|bytes| Archive::unpack(&display_path(&file), &bytes)).transpose()
}

pub fn locate_players(store: &Store) -> Players {
    let own = own_file();
    let folders = match std::env::var_os("GRIDLING_PLAYERS").filter(|folder| !folder.is_empty()) {
        Some(folder) => vec![folder.into()],
        None => vec![own.with_file_name("players"), store.data_folder().join("players")],
    };
    Players { folders, own }
}

/// Windows gives a program that is opened by a double click a console window, which a game has no use for.
#[cfg_attr(all(windows, feature = "window"), expect(unsafe_code, reason = "only Windows itself can close it"))]
pub fn close_own_console() {
    #[cfg(all(windows, feature = "window"))]
    // SAFETY: the list has room for the two numbers that are asked for, and nothing holds the console.
    unsafe {
        use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
        if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}

//! The ready-made programs that an archive is joined to.

use std::path::PathBuf;

use crate::content::disk::{display_path, read_bounded};
use crate::model::limits;
use crate::model::problem::Problem;

#[derive(Clone, Debug)]
pub struct Players {
    /// Where to look, in order.
    pub folders: Vec<PathBuf>,
    /// This program, which is the player for this system.
    pub own: PathBuf,
}

impl Players {
    /// A file of the player that `dist/build SYSTEM` makes.
    pub(super) fn read(&self, system: &str, file: &str) -> Result<Vec<u8>, Problem> {
        let found = self.folders.iter().map(|folder| folder.join(system).join(file)).find(|path| path.is_file());
        read_bounded(&found.ok_or_else(|| self.lack(system))?, limits::ARCHIVE_BYTES)
    }

    fn lack(&self, system: &str) -> Problem {
        let folders: Vec<String> = self.folders.iter().map(|folder| display_path(folder)).collect();
        Problem::new(format!(
            "there is no {system} player in {}. Run `dist/build {system}` in Gridling's source, or set GRIDLING_PLAYERS to \
             the `players` folder of a release",
            folders.join(" or ")
        ))
    }
}

//! Settings, scores and saved runs on disk. It knows nothing of scripts or windows.

pub mod file;
pub mod saves;
pub mod scores;
pub mod settings;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

/// Where a player's things are kept.
#[derive(Clone, Debug)]
pub struct Store {
    config: PathBuf,
    data: PathBuf,
}

impl Store {
    /// The platform's usual folders, or `GRIDLING_HOME` for everything.
    pub fn locate() -> Self {
        let home = std::env::var_os("GRIDLING_HOME").filter(|home| !home.is_empty());
        match (home, directories::ProjectDirs::from("", "", "gridling")) {
            (Some(home), _) => Self::at(home.as_ref()),
            (None, Some(usual)) => Self { config: usual.config_dir().into(), data: usual.data_dir().into() },
            (None, None) => Self::at(".gridling".as_ref()),
        }
    }

    pub fn at(folder: &Path) -> Self {
        Self { config: folder.into(), data: folder.into() }
    }

    /// Also the user's content root.
    pub fn data_folder(&self) -> &Path {
        &self.data
    }
}

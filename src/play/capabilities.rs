//! How much of Gridling a person has: all of it, or only what an author gave them.

use crate::content::archive::Archive;
use crate::content::archive::icon::Icon;
use crate::content::archive::licences::{self, Notice};
use crate::model::text::printable;

#[derive(Clone, Debug)]
pub struct Capabilities {
    pub title: String,
    /// `None` is Gridling's own.
    pub icon: Option<Icon>,
    /// With this there is no picker.
    pub only_game: Option<String>,
    /// The inspector, the map painter and export.
    pub has_tools: bool,
    /// Whether a page offers to open its studio.
    pub can_remix: bool,
    pub surroundings: Surroundings,
    pub notices: Vec<Notice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surroundings {
    Window,
    /// An archive that was dropped on the window. Leaving it goes back to the person's own games.
    Visit,
    /// It can't quit, and a run in it has a link.
    Page,
}

impl Capabilities {
    pub fn whole() -> Self {
        Self {
            title: "Gridling".into(),
            icon: None,
            only_game: None,
            has_tools: true,
            can_remix: false,
            surroundings: Surroundings::Window,
            notices: licences::built_in(),
        }
    }

    pub fn of_archive(archive: &Archive, surroundings: Surroundings) -> Self {
        Self {
            title: printable(&archive.cover.title),
            icon: Icon::in_archive(archive),
            only_game: archive.cover.game.clone(),
            has_tools: false,
            can_remix: false,
            surroundings,
            notices: licences::in_archive(archive),
        }
    }

    pub fn can_quit(&self) -> bool {
        self.surroundings != Surroundings::Page
    }
}

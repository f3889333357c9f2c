//! One root of content, wherever it is kept.

use std::borrow::Cow;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::path::Path;

use crate::model::problem::Problem;

/// The folders of a root that hold content.
pub const FOLDERS: [&str; 2] = ["scripts", "levels"];

/// Whose games a root holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Gridling's: the built-in files, or the source folder that they are built from.
    Bundled,
    Own,
    /// Copies of some files of a game that another root holds.
    Overlay,
}

/// A tree of files, named from its top with `/` between the parts. No name that it is given leads upwards.
pub trait Files: Debug + Send + Sync + RefUnwindSafe {
    fn has(&self, file: &str) -> bool;

    /// A file that the tree has. One of more than `most` bytes may be refused unread.
    fn read(&self, file: &str, most: usize) -> Result<Cow<'static, [u8]>, Problem>;

    /// The names of the files and folders directly in `folder`, in any order.
    fn children(&self, folder: &str) -> Vec<String>;

    /// What messages call `file`.
    fn describe(&self, file: &str) -> String;

    fn role(&self) -> Role {
        Role::Own
    }

    /// The folder on disk that the tree is, if it is one.
    fn folder(&self) -> Option<&Path> {
        None
    }
}

//! One root of content, wherever it is kept.

use std::borrow::Cow;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use crate::model::problem::Problem;

/// The folders of a root that hold content.
pub const FOLDERS: [&str; 2] = ["scripts", "levels"];

/// A tree of files, named from its top with `/` between the parts. No name that it is given leads upwards.
pub trait Files: Debug + Send + Sync + RefUnwindSafe {
    fn has(&self, file: &str) -> bool;

    /// A file that the tree has. One of more than `most` bytes may be refused unread.
    fn read(&self, file: &str, most: usize) -> Result<Cow<'static, [u8]>, Problem>;

    /// The names of the files and folders directly in `folder`, in any order.
    fn children(&self, folder: &str) -> Vec<String>;

    /// What messages call `file`.
    fn describe(&self, file: &str) -> String;

    /// The files that `game` had when `copy` was made of its `file`, if those were other ones.
    fn earlier_version(&self, _game: &str, _file: &str, _copy: &str) -> Option<Arc<dyn Files>> {
        None
    }

    /// The folder on disk that the tree is, if it is one.
    fn folder(&self) -> Option<&Path> {
        None
    }
}

//! The games and levels that are compiled into the program.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use include_dir::Dir;

use self::embedded::TREES;
use super::files::{Files, Role};
use crate::model::problem::Problem;

/// Alone in a module, it is a unit of compilation by itself, so an edit to a game compiles little else again.
mod embedded {
    use include_dir::{Dir, include_dir};

    pub static TREES: [(&str, Dir); 2] = [
        ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
        ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ];
}

/// By tree and name. A `Dir` finds a file by trying every other.
static FILES: LazyLock<HashMap<(&str, &str), &[u8]>> = LazyLock::new(|| {
    let mut files = HashMap::new();
    let mut folders: Vec<(&str, &Dir)> = TREES.iter().map(|(top, tree)| (*top, tree)).collect();
    while let Some((top, folder)) = folders.pop() {
        files.extend(folder.files().filter_map(|file| Some(((top, file.path().to_str()?), file.contents()))));
        folders.extend(folder.dirs().map(|inner| (top, inner)));
    }
    files
});

#[derive(Debug)]
pub struct BuiltIn;

/// The tree that `name` starts in, and the rest of the name.
fn tree_of(name: &str) -> Option<(&'static Dir<'static>, &str)> {
    let (top, rest) = name.split_once('/').unwrap_or((name, ""));
    TREES.iter().find(|(own, _)| *own == top).map(|(_, tree)| (tree, rest))
}

fn contents(file: &str) -> Option<&'static [u8]> {
    let (top, rest) = file.split_once('/')?;
    FILES.get(&(top, rest)).copied()
}

impl Files for BuiltIn {
    fn has(&self, file: &str) -> bool {
        contents(file).is_some()
    }

    fn read(&self, file: &str, _: usize) -> Result<Cow<'static, [u8]>, Problem> {
        contents(file).map(Cow::Borrowed).ok_or_else(|| Problem::in_file(file, None, "does not exist"))
    }

    fn children(&self, folder: &str) -> Vec<String> {
        let found =
            tree_of(folder).and_then(|(tree, rest)| if rest.is_empty() { Some(tree) } else { tree.get_dir(rest) });
        let entries = found.map_or(&[][..], Dir::entries);
        entries.iter().filter_map(|entry| Some(entry.path().file_name()?.to_str()?.to_owned())).collect()
    }

    fn role(&self) -> Role {
        Role::Bundled
    }

    fn describe(&self, file: &str) -> String {
        format!("<built-in>/{file}")
    }
}

//! Files in memory as a root of content.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::files::{Files, Role};
use crate::model::problem::Problem;

#[derive(Debug)]
pub struct MemoryFiles {
    files: BTreeMap<String, Vec<u8>>,
    role: Role,
}

impl MemoryFiles {
    /// They count as a folder of someone's own would.
    pub fn own(files: BTreeMap<String, Vec<u8>>) -> Self {
        Self { files, role: Role::Own }
    }

    /// Copies that stand in for some files, such as the scripts that a score was made with. They hide no other.
    pub fn overlay(texts: BTreeMap<String, String>) -> Self {
        Self { files: texts.into_iter().map(|(name, text)| (name, text.into())).collect(), role: Role::Overlay }
    }
}

impl Files for MemoryFiles {
    fn has(&self, file: &str) -> bool {
        self.files.contains_key(file)
    }

    fn read(&self, file: &str, most: usize) -> Result<Cow<'static, [u8]>, Problem> {
        match self.files.get(file) {
            Some(bytes) if bytes.len() <= most => Ok(bytes.clone().into()),
            Some(_) => Err(Problem::in_file(file, None, format!("is larger than the limit of {} MiB", most >> 20))),
            None => Err(Problem::in_file(file, None, "does not exist")),
        }
    }

    fn children(&self, folder: &str) -> Vec<String> {
        let below =
            self.files.keys().filter_map(|file| file.strip_prefix(folder)?.strip_prefix('/')?.split('/').next());
        below.map(str::to_owned).collect()
    }

    fn role(&self) -> Role {
        self.role
    }

    fn describe(&self, file: &str) -> String {
        file.to_owned()
    }
}

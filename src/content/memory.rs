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
        read(&self.files, file, most).map_err(|cause| Problem::in_file(file, None, cause))
    }

    fn children(&self, folder: &str) -> Vec<String> {
        children(&self.files, folder)
    }

    fn role(&self) -> Role {
        self.role
    }

    fn describe(&self, file: &str) -> String {
        file.to_owned()
    }
}

/// A file's bytes, or why it can't be read.
pub(super) fn read(files: &BTreeMap<String, Vec<u8>>, file: &str, most: usize) -> Result<Cow<'static, [u8]>, String> {
    let bytes = files.get(file).ok_or("does not exist")?;
    if bytes.len() > most {
        return Err(format!("is larger than the limit of {} MiB", most >> 20));
    }
    Ok(Cow::Owned(bytes.clone()))
}

pub(super) fn children(files: &BTreeMap<String, Vec<u8>>, folder: &str) -> Vec<String> {
    let folder = format!("{folder}/");
    let below = files.range(folder.clone()..).map_while(|(file, _)| file.strip_prefix(&folder));
    let mut names: Vec<&str> = below.filter_map(|rest| rest.split('/').next()).collect();
    names.dedup();
    names.into_iter().map(str::to_owned).collect()
}

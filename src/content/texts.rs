//! Texts in memory as a root of content, such as the scripts that a score was made with.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::files::{Files, Role};
use crate::model::problem::Problem;

#[derive(Debug)]
pub struct Texts(pub BTreeMap<String, String>);

impl Files for Texts {
    fn has(&self, file: &str) -> bool {
        self.0.contains_key(file)
    }

    fn read(&self, file: &str, _: usize) -> Result<Cow<'static, [u8]>, Problem> {
        Ok(self.0.get(file).cloned().unwrap_or_default().into_bytes().into())
    }

    fn children(&self, folder: &str) -> Vec<String> {
        let below = self.0.keys().filter_map(|file| file.strip_prefix(folder)?.strip_prefix('/')?.split('/').next());
        below.map(str::to_owned).collect()
    }

    fn role(&self) -> Role {
        Role::Overlay
    }

    fn describe(&self, file: &str) -> String {
        file.to_owned()
    }
}

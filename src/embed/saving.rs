//! A session as text, and back.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use crate::content::library::Library;
use crate::model::problem::{Problem, ProblemKind};
use crate::session::{Reloaded, Session};
use crate::store::memory::Memory;
use crate::store::saves::packing::text_of_run;
use crate::store::{Store, StoreError};

fn of_save(cause: impl ToString) -> Problem {
    Problem::new(format!("the save {}", cause.to_string())).of_kind(ProblemKind::Save)
}

impl Session {
    /// The run as text, in the format of the console's `save`. Every later Gridling can load it.
    pub fn save(&self) -> Result<String, Problem> {
        text_of_run(&self.to_saved_run()).map_err(of_save)
    }

    /// Takes up a saved run under the scripts that `library` has now, and says what that did to it.
    pub fn load(library: &Library, save: &str) -> Result<(Self, Reloaded), Problem> {
        let (store, path) = (Store::new(Arc::new(Memory::default()), "".into(), "".into()), Path::new("save"));
        let read = store.write_text(path, save).and_then(|()| store.saves().read(path));
        let saved = read.map_err(|StoreError { cause, .. }| of_save(cause))?.ok_or_else(|| of_save("is empty"))?;
        let (mut session, reloaded) = Self::resume(library, &saved, None, Rc::default())?;
        session.mark_unranked("it was loaded from a file");
        Ok((session, reloaded))
    }
}

//! Saves the run on screen as a test.

use std::path::Path;

use crate::content::disk::display_path;
use crate::model::problem::Problem;
use crate::model::run::record::place_of_copy;
use crate::session::Session;
use crate::store::Store;

/// Returns the test's file, and whether it ends as the run on screen stands. After a reload it may not, since a test
/// plays every move under the scripts as they are now.
pub fn save_test(session: &Session, store: &Store) -> Result<(String, bool), Problem> {
    let again = session.played_again()?;
    let folder = session.library().project_folder().join("tests/plays").join(&session.spec().game);
    let mut spec = again.spec().clone();
    let (level, number) = session.spec().level_and_number();
    // A test may read no file outside the content folders and its own.
    for (file, text) in
        session.to_saved_run().files.iter().filter(|(file, _)| !session.library().holds(Path::new(file)))
    {
        let copy = place_of_copy(file, text);
        store.write_output(&folder.join(&copy), text.as_bytes()).map_err(Problem::new)?;
        spec.mods.iter_mut().filter(|name| *name == file).for_each(|name| name.clone_from(&copy));
        if level == file {
            spec.level = number.map_or(copy.clone(), |number| format!("{copy}:{number}"));
        }
    }
    let path = store.free_name(|number| folder.join(format!("recorded-{number}.play")));
    store
        .create(&path, again.play_test(&spec))
        .map_err(|error| Problem::in_file(display_path(&path), None, error.cause))?;
    Ok((display_path(&path), again.state() == session.state()))
}

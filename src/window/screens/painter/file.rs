//! The file that a painted map belongs to: a TOML level, or a pack.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::content::disk::{absolute, display_path};
use crate::content::files::FOLDERS;
use crate::content::level_file;
use crate::content::library::{Library, Origin};
use crate::content::pack_text::Edit;
use crate::content::source::Source;
use crate::grid::Grid;
use crate::model::manifest::Manifest;
use crate::model::manifest::options::MAP;
use crate::model::problem::Problem;
use crate::model::value::Value;
use crate::session::{PackEditor, Session};
use crate::store::Store;

const CANNOT_HOLD: &str = "The pack's format can't hold this map, so it is not saved. It may have an empty row";

pub struct MapFile {
    pub path: PathBuf,
    /// The map as the file last held it.
    pub saved: Grid,
    /// If the level is edited in its pack.
    pub pack: Option<PackEditor>,
    /// The level's script changes rules, which a TOML file can't hold.
    pub loses_rules: bool,
    manifest: Rc<Manifest>,
    game: String,
    is_new_level: bool,
    /// Until it has been saved, another window may take the new file's name.
    is_on_disk: bool,
    /// What a TOML file starts from if it does not exist yet.
    template: String,
}

impl MapFile {
    /// A level on disk is edited in place, if its format allows. Any other becomes a new TOML file.
    pub fn open(library: &Library, store: &Store, session: &Session, saved: Grid) -> Self {
        let (source, manifest, game) = (session.rules().level_source(), session.manifest(), &session.spec().game);
        let toml = source.filter(|source| source.extension() == "toml");
        let unchanged = Edit::Map { rows: &manifest.write_map(&saved), stale: &[] };
        let is_editable = |pack: &PackEditor| {
            let text = source.filter(|source| source.path.is_some() && source.warning().is_none());
            text.is_some_and(|source| pack.edited(&source.text, pack.at, unchanged).is_some())
        };
        let pack = PackEditor::new(library, session.spec(), session.rules()).filter(is_editable);
        let own_path = source.filter(|_| toml.is_some() || pack.is_some()).and_then(|source| source.path.clone());
        let is_new_level = own_path.is_none();
        let template = toml.map_or_else(String::new, |source| source.text.clone());
        Self {
            path: own_path.unwrap_or_else(|| new_path(library, store, game)),
            template: level_file::with_settings(&template, settings_to_copy(session, toml.is_none(), is_new_level)),
            loses_rules: is_new_level && session.rules().has_level_changed_game(),
            manifest: manifest.clone(),
            game: game.clone(),
            is_on_disk: !is_new_level,
            is_new_level,
            saved,
            pack,
        }
    }

    /// The level's name, if that is no longer the one that it was opened by.
    pub fn level_name(&self) -> Option<String> {
        let stem = self.path.file_stem().filter(|_| self.is_new_level && self.is_on_disk);
        self.pack.as_ref().map(PackEditor::level_name).or(stem.map(|stem| stem.to_string_lossy().into()))
    }

    /// Puts the map into the file as it is now, so that other edits are kept. If its map has been edited too, a copy of
    /// the file is kept, and its name returned.
    pub fn save(&mut self, grid: &Grid, library: &Library, store: &Store) -> Result<Option<PathBuf>, String> {
        if !self.is_on_disk && store.has(&self.path) {
            self.path = new_path(library, store, &self.game);
        }
        let in_file = self.read_map(store);
        let text = if self.pack.is_some() {
            in_file.clone().map_err(|problem| problem.to_string())?.ok_or("The pack no longer has this level")?;
            let edit = Edit::Map { rows: &self.manifest.write_map(grid), stale: &self.stale_options(grid) };
            self.edited_pack(store, 0, edit, CANNOT_HOLD)?
        } else {
            self.toml_with(grid, self.read_text(store)?.as_ref().unwrap_or(&self.template))?
        };
        let is_as_known = in_file.is_ok_and(|found| found.is_none_or(|found| found == self.saved || found == *grid));
        let old = if is_as_known { None } else { store.read_bytes(&self.path).map_err(|error| error.to_string())? };
        let copy = old.map(|old| store.keep_copy(&self.path, &old)).transpose().map_err(|error| error.to_string())?;
        self.write(store, &text)?;
        (self.saved, self.is_on_disk) = (grid.clone(), true);
        Ok(copy)
    }

    /// Writes the map as a TOML level somewhere else.
    pub fn save_aside(&self, grid: &Grid, store: &Store, path: &Path) -> Result<(), String> {
        let own = self.read(store).ok().flatten().filter(|_| self.pack.is_none());
        let text = own.and_then(|source| self.toml_with(grid, &source.text).ok());
        let text = text.map_or_else(|| self.toml_with(grid, &self.template), Ok)?;
        store.write_text(&absolute(path), &text).map_err(|error| error.to_string())
    }

    /// Adds a level with the saved map after this one in its pack, and goes on with that.
    pub fn add_level(&mut self, store: &Store) -> Result<(), String> {
        let edit = Edit::Add(&self.manifest.write_map(&self.saved));
        self.write(store, &self.edited_pack(store, 0, edit, "A level can't be added to this pack here")?)?;
        self.pack.iter_mut().for_each(|pack| (pack.at, pack.count) = (pack.at + 1, pack.count + 1));
        self.template.clear();
        Ok(())
    }

    /// Moves the level one place in its pack.
    pub fn move_level(&mut self, store: &Store, is_earlier: bool) -> Result<(), String> {
        let refusal = "The levels of this pack can't be moved here";
        self.write(store, &self.edited_pack(store, usize::from(is_earlier), Edit::SwapWithNext, refusal)?)?;
        self.pack.iter_mut().for_each(|pack| pack.at = if is_earlier { pack.at - 1 } else { pack.at + 1 });
        Ok(())
    }

    /// The level's map in the file as it is now.
    pub fn read_map(&mut self, store: &Store) -> Result<Option<Grid>, Problem> {
        let Some(source) = self.read(store)? else { return Ok(None) };
        if let Some(pack) = &mut self.pack {
            return pack
                .follow(&source.text, &self.saved)
                .map_err(|problem| source.problem(problem.line, problem.message));
        }
        let setting = level_file::read(&source)?.into_iter().find(|setting| setting.name.eq_ignore_ascii_case(MAP));
        let Some(setting) = setting else { return Ok(None) };
        let read = self.manifest.read_map(setting.value.as_str().unwrap_or_default());
        read.map(Some).map_err(|error| source.problem(Some(setting.line + error.row), error))
    }

    /// The edit is to the level that is `back` places before this one.
    fn edited_pack(&self, store: &Store, back: usize, edit: Edit, refusal: &str) -> Result<String, String> {
        let (pack, text) = self.pack.as_ref().zip(self.read_text(store)?).ok_or(refusal)?;
        Ok(pack.at.checked_sub(back).and_then(|at| pack.edited(&text, at, edit)).ok_or(refusal)?)
    }

    fn stale_options(&self, grid: &Grid) -> Vec<&str> {
        let of_old_map = self.manifest.options.iter().filter(|option| option.is_of_map && *grid != self.saved);
        of_old_map.map(|option| option.name.as_str()).collect()
    }

    fn toml_with(&self, grid: &Grid, text: &str) -> Result<String, String> {
        level_file::with_map(text, &self.manifest.write_map(grid), &self.stale_options(grid))
            .map_err(|fault| format!("{}: {fault}", self.path.display()))
    }

    fn read(&self, store: &Store) -> Result<Option<Source>, Problem> {
        let bytes = if self.is_on_disk { store.read_bytes(&self.path).map_err(Problem::new)? } else { None };
        Ok(bytes.map(|bytes| Source::decode(display_path(&self.path), Some(self.path.clone()), &bytes)))
    }

    /// To write back a text in which bytes were replaced would lose them.
    fn read_text(&self, store: &Store) -> Result<Option<String>, String> {
        match self.read(store).map_err(|problem| problem.to_string())? {
            Some(source) if source.warning().is_some() => {
                Err(format!("{} is not UTF-8, so it is left alone; save it as UTF-8 first", source.name))
            }
            source => Ok(source.map(|source| source.text)),
        }
    }

    /// A file from Windows keeps its line ends, so that only the edit shows as a change.
    fn write(&self, store: &Store, text: &str) -> Result<(), String> {
        let old = store.read_bytes(&self.path).ok().flatten().unwrap_or_default();
        let line_end = if old.contains(&b'\r') { "\r\n" } else { "\n" };
        store.write_text(&absolute(&self.path), &text.replace('\n', line_end)).map_err(|error| error.to_string())
    }
}

/// What a new file needs, besides its map, to be the level that is open: its title and options.
fn settings_to_copy(session: &Session, has_no_text: bool, is_new_level: bool) -> Vec<(String, Value)> {
    let (rules, options) = (session.rules(), &session.manifest().options);
    let written = rules.level_settings().clone().into_iter().filter(|_| has_no_text);
    let is_set = |name: &str| session.spec().set.iter().any(|(own, _)| own.trim().eq_ignore_ascii_case(name));
    let set = options.iter().filter(|option| is_new_level && is_set(&option.name));
    // The level page offers presets for every level.
    let set = set.filter(|option| !option.is_personal && option.presets.is_empty());
    let set = set.filter_map(|option| Some((option.name.clone(), rules.level_options().get(&option.name)?.clone())));
    written.chain(set).filter(|(name, _)| !name.eq_ignore_ascii_case(MAP)).collect()
}

/// In the project if the folder is one, and otherwise among the user's own content.
fn new_path(library: &Library, store: &Store, game: &str) -> PathBuf {
    let project =
        library.root(Origin::Project).filter(|root| FOLDERS.iter().any(|folder| store.has(&root.join(folder))));
    let folder = project.or(library.root(Origin::User)).unwrap_or(".".as_ref()).join("levels").join(game);
    let taken = library.levels(game, &[]);
    let is_free = |name: &String| taken.iter().all(|entry| !entry.name.eq_ignore_ascii_case(name));
    let name = (1..).map(|number| format!("painted-{number}")).find(is_free);
    folder.join(name.unwrap_or_default() + ".toml")
}

//! Collects all that a game needs into an archive, and nothing that it does not.

use std::path::Path;

use super::mentions;
use crate::author::new::STARTS;
use crate::content::archive::icon::Icon;
use crate::content::archive::licences::{self, is_notice};
use crate::content::archive::{Archive, Contents, Cover};
use crate::content::disk::{Folder, display_path, read_bounded};
use crate::content::emoji;
use crate::content::files::{Files, Role};
use crate::content::library::{Library, Origin, SHARED};
use crate::content::names::{extension, is_content_name};
use crate::content::requires::{self, Module};
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::run::spec::is_path;
use crate::session::{Session, catalog};

/// An earlier export may have been written into the game's folder.
const EXPORTS: [&str; 4] = ["html", "htm", "exe", "gridling"];
/// What the host's own screens show.
const HOST_EMOJI: &str = "🧩🎉🏁";
/// Some that a new game is likely to want. The browser draws any other in its own style.
const STUDIO_EMOJI: &str = "👻⭐💎❤️🔥💧🌲🧱🚪🔑🪙💰📦💣🚀👾🤖🙂🐱🐶🐭🐸🍄🍎⚔️🛡️🏆⚡";

struct Gathering<'a> {
    library: &'a Library,
    contents: Contents,
    bytes: usize,
}

/// The game of `session`, opening on its level and mods; or with none, every game. A studio gets what new games may
/// need too.
pub fn gather(library: &Library, session: Option<&Session>, has_studio: bool) -> Result<Archive, Problem> {
    let games = session.map_or_else(|| library.game_names(), |session| vec![session.spec().game.clone()]);
    let mut gathering = Gathering { library, contents: Contents::new(), bytes: 0 };
    for game in &games {
        gathering.add_game(game)?;
    }
    let (cover, icon) = match session {
        Some(session) => {
            let icon = Icon::of_game(library, &session.spec().game, session.manifest()).map_err(Problem::new)?;
            (gathering.add_opening(session)?, icon)
        }
        None => (Cover { title: "Gridling".into(), ..Cover::default() }, Icon::of_gridling(library)),
    };
    if has_studio {
        library.files_under(&format!("scripts/{SHARED}"))?.iter().try_for_each(|file| gathering.add(file))?;
    }
    gathering.add_libraries()?;
    gathering.add_emoji(has_studio);
    gathering.add_licences(&games)?;
    gathering.contents.extend([icon.into_file()]);
    Archive::new("the export", cover, gathering.contents)
}

impl Gathering<'_> {
    fn add(&mut self, file: &str) -> Result<(), Problem> {
        let bytes = self.library.bytes(file, limits::ASSET_BYTES)?;
        self.bytes += bytes.len();
        if self.bytes > limits::ARCHIVE_BYTES {
            let cause = format!("takes the export past its limit of {} MiB", limits::ARCHIVE_BYTES >> 20);
            return Err(Problem::in_file(self.library.describe(file), None, cause));
        }
        self.contents.insert(file.to_owned(), bytes.into());
        Ok(())
    }

    fn add_game(&mut self, game: &str) -> Result<(), Problem> {
        let manifest = catalog::manifest(self.library, game)?;
        let mut files = self.library.files_under(&format!("scripts/{game}"))?;
        files.retain(|file| !EXPORTS.contains(&&*extension(file)));
        files.extend(self.library.levels(game, &manifest.formats).iter().map(|level| level.file.clone()));
        files.extend(self.library.files_under(&format!("levels/{game}"))?.into_iter().filter(|file| is_notice(file)));
        files.iter().try_for_each(|file| self.add(file))
    }

    /// A level or mod that was named by its path becomes one of the game's own.
    fn add_opening(&mut self, session: &Session) -> Result<Cover, Problem> {
        let spec = session.spec();
        let (level, number) = spec.level_and_number();
        let level = self.adopt(level, &format!("levels/{}", spec.game))?;
        let mods = spec.mods.iter().map(|name| self.adopt(name, &format!("scripts/{}/mods", spec.game)));
        let mods = mods.collect::<Result<_, _>>()?;
        Ok(Cover {
            title: catalog::manifest(self.library, &spec.game)?.title.english.clone(),
            game: Some(spec.game.clone()),
            level: Some(number.map_or(level.clone(), |number| format!("{level}:{number}"))),
            mods,
        })
    }

    /// Returns the name that it goes by in `folder`, which has a number if another file had its own.
    fn adopt(&mut self, name: &str, folder: &str) -> Result<String, Problem> {
        if !is_path(name) {
            return Ok(name.to_owned());
        }
        let (path, extension) = (Path::new(name), extension(name));
        let bytes = read_bounded(path, limits::TEXT_FILE_BYTES)?;
        let stem = path.file_stem().map(|stem| stem.to_string_lossy()).filter(|stem| is_content_name(stem));
        let stem =
            stem.ok_or_else(|| Problem::in_file(display_path(path), None, "needs a plainer name to be exported"))?;
        let is_free = |name: &String| {
            let start = format!("{folder}/{name}.").to_lowercase();
            self.contents.iter().all(|(file, other)| *other == bytes || !file.to_lowercase().starts_with(&start))
        };
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let name = std::iter::once(stem.to_string()).chain(numbered).find(is_free).unwrap_or_default();
        self.contents.insert(format!("{folder}/{name}.{extension}"), bytes);
        Ok(name)
    }

    fn add_libraries(&mut self) -> Result<(), Problem> {
        let folder = format!("scripts/{SHARED}");
        let (mut unused, notices): (Vec<_>, Vec<_>) =
            self.library.files_under(&folder)?.into_iter().partition(|file| !is_notice(file));
        let mut unread: Vec<String> = self.contents.keys().cloned().collect();
        while let Some(file) = unread.pop() {
            if extension(&file) != "lua" {
                continue;
            }
            let wanted: Vec<Module> = requires::modules(&self.contents[&file]);
            let is_wanted = |file: &mut String| wanted.iter().any(|module| module.may_be(&file[folder.len() + 1..]));
            for file in unused.extract_if(.., is_wanted).collect::<Vec<_>>() {
                self.add(&file)?;
                unread.push(file);
            }
        }
        for notice in notices {
            let beside = &notice[..=notice.rfind('/').unwrap_or(0)];
            if self.contents.keys().any(|file| file.starts_with(beside)) {
                self.add(&notice)?;
            }
        }
        Ok(())
    }

    fn add_emoji(&mut self, has_studio: bool) {
        let mut text = mentions::text(&self.contents) + HOST_EMOJI;
        text.extend(STARTS.iter().map(|start| start.1).chain([STUDIO_EMOJI]).filter(|_| has_studio));
        for (name, svg) in mentions::emoji(&text, self.library.emoji()) {
            self.contents.insert(emoji::file_of(name), svg.into());
        }
    }

    fn add_licences(&mut self, games: &[String]) -> Result<(), Problem> {
        self.contents.extend(licences::OWN.map(|(file, text)| (file.into(), text.into())));
        let is_projects = |game: &String| self.library.game(game).is_ok_and(|game| game.origin == Origin::Project);
        if !games.iter().any(is_projects) {
            return Ok(());
        }
        let project = Folder::new(self.library.project_folder());
        if project.role() == Role::Bundled {
            return Ok(());
        }
        for name in project.children("") {
            if is_notice(&name) && is_content_name(&name) && project.has(&name) {
                self.contents.insert(format!("licences/{name}"), project.read(&name, limits::TEXT_FILE_BYTES)?.into());
            }
        }
        Ok(())
    }
}

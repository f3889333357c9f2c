//! `gridling new`: writes a small working game, level or mod. It never overwrites a file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::content::disk::display_path;
use crate::content::files::FOLDERS;
use crate::content::library::{Library, SHARED};
use crate::content::names::is_content_name;
use crate::model::limits;
use crate::model::manifest::Manifest;
use crate::model::manifest::options::{MAP, OptionSpec};
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::model::text::{find_by_name, unknown};
use crate::model::value::Value;
use crate::session::{Printer, Session, catalog, play_file};
use crate::store::Store;

/// The description of the Lua API that editors read.
const API: &str = include_str!("../../api/gridling.lua");
const LONGEST_NAME: usize = 64;

/// What was written, and what to type next.
pub struct Made {
    pub files: Vec<PathBuf>,
    pub next_command: String,
}

/// A kind of game, its script, and the moves of its first test.
pub(super) const STARTS: [(&str, &str, &str); 4] = [
    ("clicking", include_str!("templates/clicking.lua"), include_str!("templates/clicking.play")),
    ("moving", include_str!("templates/moving.lua"), include_str!("templates/moving.play")),
    ("dragging", include_str!("templates/dragging.lua"), include_str!("templates/dragging.play")),
    ("realtime", include_str!("templates/realtime.lua"), include_str!("templates/realtime.play")),
];

/// `like` is one of the starts, or a game to copy.
pub fn game(library: &Library, store: &Store, name: &str, like: &str) -> Result<Made, Problem> {
    check_name("game", name, library.game_names().into_iter().chain([SHARED.to_owned()]))?;
    let (kind, spec) = (like.replace(['-', '_', ' '], ""), RunSpec::new(name));
    let (mut files, test) = match find_by_name(&STARTS, &kind, |start| start.0) {
        Some((_, script, moves)) => (
            vec![(format!("scripts/{name}/game.lua"), retitle(script, name).into())],
            play_file::write(&spec.seed(1), None, &[]) + moves,
        ),
        None => (copy(library, like, name)?, starting_test(spec)),
    };
    files.push((format!("tests/plays/{name}/first.play"), test.into()));
    write(library, store, &files, &[name])
}

/// The scripts, assets, mods and levels of `original`, under a new name.
fn copy(library: &Library, original: &str, name: &str) -> Result<Vec<(String, Vec<u8>)>, Problem> {
    let known = || STARTS.iter().map(|start| start.0.to_owned()).chain(library.game_names());
    let original =
        library.game(original).map_err(|_| Problem::wrong_call(unknown("kind or game", original, known())))?;
    let mut files = Vec::new();
    for top in FOLDERS {
        let folder = format!("{top}/{}", original.name);
        for file in library.files_under(&folder)? {
            let mut bytes = library.bytes(&file, limits::ASSET_BYTES)?.into_owned();
            if file == original.file {
                bytes = retitle(&library.read(&file)?.text, name).into();
            }
            files.push((format!("{top}/{name}{}", &file[folder.len()..]), bytes));
        }
    }
    Ok(files)
}

/// A title that is not on one line of its own is left as it is.
fn retitle(script: &str, title: &str) -> String {
    let is_title = |line: &&str| line.starts_with("game.title = ") && line.ends_with(['"', '}']);
    match script.lines().find(is_title) {
        Some(line) => script.replacen(line, &format!("game.title = {}", lua_string(title)), 1),
        None => script.to_owned(),
    }
}

pub fn level(library: &Library, store: &Store, game: &str, name: &str) -> Result<Made, Problem> {
    let game = library.game(game)?.name;
    let manifest = catalog::manifest(library, &game)?;
    check_name("level", name, library.levels(&game, &manifest.formats).iter().map(|entry| entry.name.clone()))?;
    let test = starting_test(RunSpec::new(&game).level(name));
    let files = [
        (format!("levels/{game}/{name}.toml"), level_text(name, &manifest)),
        (format!("tests/plays/{game}/level-{name}.play"), test),
    ];
    write(library, store, &files, &[&game, "--level", name])
}

pub fn modification(library: &Library, store: &Store, game: &str, name: &str) -> Result<Made, Problem> {
    let session = Session::start_with(library, RunSpec::new(game), Printer::quiet())?;
    let game = &session.spec().game;
    check_name("mod", name, library.mods(game).into_iter().map(|entry| entry.name))?;
    let is_name = |rule: &&String| rule.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let rules: String =
        session.rules().rule_names().iter().filter(is_name).map(|rule| format!("--   game.{rule}\n")).collect();
    let script = include_str!("templates/mod.lua").replacen("--   game.start\n", &rules, 1);
    let test = starting_test(RunSpec::new(game).with_mod(name)) + "expect state.modded true\n";
    write(
        library,
        store,
        &[(format!("scripts/{game}/mods/{name}.lua"), script), (format!("tests/plays/{game}/mod-{name}.play"), test)],
        &[game, "--mod", name],
    )
}

fn check_name(kind: &str, name: &str, mut taken: impl Iterator<Item = String>) -> Result<(), Problem> {
    let is_odd = |c: char| "/.*?<>|\"".contains(c);
    if !is_content_name(name)
        || name.contains(is_odd)
        || name.starts_with('-')
        || name.trim() != name
        || name.len() > LONGEST_NAME
    {
        let rule = format!(
            "a name is a file name of up to {LONGEST_NAME} bytes, with none of . / \\ : * ? \" < > | in it and none of - # ~ at its start"
        );
        return Err(Problem::wrong_call(format!("`{name}` can't name a {kind}: {rule}")));
    }
    if taken.any(|other| other.eq_ignore_ascii_case(name)) {
        Err(Problem::new(format!("a {kind} called `{name}` already exists; nothing was written")))
    } else {
        Ok(())
    }
}

fn starting_test(spec: RunSpec) -> String {
    play_file::write(&spec.seed(1), None, &[])
        + "\n# Add moves and `expect` lines here, then run `gridling test`.\nexpect status playing\n"
}

fn level_text(name: &str, manifest: &Manifest) -> String {
    let describe = |option: &OptionSpec| {
        let range = option.min.zip(option.max).map(|(min, max)| format!(" ({min} to {max})")).unwrap_or_default();
        let choices: String = option.choices.iter().map(|choice| format!(" {choice}")).collect();
        let help = if option.help.english.is_empty() { &option.label.english } else { &option.help.english };
        let example = match (&option.default, option.name.as_str()) {
            (_, MAP) => return format!("\n# {help}\n# To paint one, press F3 in the game.\n"),
            (Value::Nil, _) => option.min.unwrap_or(0.0).to_string(),
            (default, _) => crate::model::text::json_line(&default.to_json()),
        };
        format!(
            "\n# {help}{range}{}{choices}\n# {} = {example}\n",
            if choices.is_empty() { "" } else { ":" },
            option.name
        )
    };
    let options: String = manifest.options.iter().map(describe).collect();
    let has_examples = manifest.options.iter().any(|option| option.name != MAP);
    let advice = if has_examples { " Take the `#` off an option to set it." } else { "" };
    format!("# Each save restarts the running game.{advice}\ntitle = {}\n{options}", toml_edit::Value::from(name))
}

/// Names hold no control codes, so only these two need escaping.
fn lua_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}

fn write(
    library: &Library,
    store: &Store,
    files: &[(String, impl AsRef<[u8]>)],
    run: &[&str],
) -> Result<Made, Problem> {
    let root = library.project_folder();
    if let Some(taken) = files.iter().map(|(file, _)| root.join(file)).find(|path| store.has(path)) {
        return Err(Problem::in_file(display_path(&taken), None, "already exists; nothing was written"));
    }
    let editor_files = [(".luarc.json", include_str!("templates/luarc.json")), (".gridling/gridling.lua", API)];
    let missing = editor_files.into_iter().filter(|(file, _)| !store.has(&root.join(file)));
    let all = files
        .iter()
        .map(|(file, text)| (file.as_str(), text.as_ref()))
        .chain(missing.map(|(file, text)| (file, text.as_bytes())));
    let files = create_all(store, all.map(|(file, text)| (root.join(file), text)).collect())?;
    let is_here = std::env::current_dir().and_then(|here| here.canonicalize()).is_ok_and(|here| here == root);
    let folder = display_path(root);
    let mut words = [&["gridling", "play"], run].concat();
    if !is_here {
        words.extend(["--dir", &folder]);
    }
    Ok(Made { files, next_command: words.into_iter().map(shell_word).collect::<Vec<_>>().join(" ") })
}

/// Writes them all, or leaves nothing behind.
fn create_all(store: &Store, files: Vec<(PathBuf, &[u8])>) -> Result<Vec<PathBuf>, Problem> {
    let folders = files.iter().flat_map(|(path, _)| path.ancestors().skip(1));
    let new_folders: BTreeSet<&Path> = folders.filter(|folder| !store.has(folder)).collect();
    let mut made: Vec<PathBuf> = Vec::new();
    for (path, bytes) in &files {
        if let Err(error) = store.create(path, bytes) {
            made.iter().for_each(|file| _ = store.remove(file));
            new_folders.iter().rev().for_each(|folder| _ = std::fs::remove_dir(folder));
            return Err(Problem::in_file(display_path(path), None, format!("{}; nothing was written", error.cause)));
        }
        made.push(path.clone());
    }
    Ok(made)
}

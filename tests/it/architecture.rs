//! The code is layered as `docs/architecture.md` says.

use std::collections::BTreeSet;

use crate::support::imports::{Crate, Module, Outline};
use crate::support::{BUNDLED, files_under, repository};

/// Each source file that is not a test, with its module.
fn sources() -> Vec<(Module, String)> {
    let root = repository().join("src");
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let parts = name.iter().map(|part| part.to_str().unwrap().to_owned());
        (
            parts.filter(|part| part != "mod" && part != "lib").collect::<Module>(),
            std::fs::read_to_string(path).unwrap(),
        )
    };
    files_under(&root, "rs").into_iter().map(read).filter(|(module, _)| !module.contains(&"tests".into())).collect()
}

fn outlined(sources: impl IntoIterator<Item = (Module, String)>) -> Crate {
    Crate(sources.into_iter().map(|(module, text)| (module, Outline::of(&text))).collect())
}

/// Each folder in order, and those that it may use.
fn table() -> Vec<(String, BTreeSet<String>)> {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let row = |line: &str| {
        let (folder, rest) = line.strip_prefix("| `src/")?.split_once("/` |")?;
        let allowed = rest.trim_end_matches('|').rsplit('|').next()?.split(',').map(|name| name.trim().to_owned());
        Some((folder.to_owned(), allowed.filter(|name| name != "nothing").collect()))
    };
    page.lines().filter_map(row).collect()
}

#[test]
fn each_folder_uses_only_those_above_it_that_the_table_allows() {
    let (code, table) = (outlined(sources()), table());
    let is_folder = |name: &&String| repository().join("src").join(name).is_dir();
    let folders: BTreeSet<&String> = code.0.keys().filter_map(|module| module.first()).filter(is_folder).collect();
    assert_eq!(folders, table.iter().map(|row| &row.0).collect());
    for (at, (folder, allowed)) in table.iter().enumerate() {
        assert!(allowed.iter().all(|name| table[..at].iter().any(|above| above.0 == *name)), "{folder}");
        for module in code.0.keys().filter(|module| module.first() == Some(folder)) {
            for used in code.used_by(module) {
                // `session` passes on the one type of `script` that front ends need.
                let is_allowed = used.first().is_some_and(|top| top == folder || allowed.contains(top));
                assert!(is_allowed || used == ["script", "printer"], "{module:?} uses {used:?}");
            }
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(outlined(sources()).circle(), None);
}

#[test]
fn a_circle_is_found_through_a_re_export_and_a_path_in_a_body() {
    let files = [
        ("", "mod a; mod b;"),
        ("a", "mod inner; pub use inner::One;"),
        ("a/inner", "pub struct One; fn make() { crate::b::two(); }"),
        ("b", "use super::a::{self}; pub fn two() -> a::One { a::One }"),
    ];
    let module = |name: &str| name.split_terminator('/').map(str::to_owned).collect::<Module>();
    let circle = outlined(files.map(|(name, text)| (module(name), text.to_owned()))).circle().unwrap();
    assert!(circle.contains(&module("a/inner")) && circle.contains(&module("b")), "{circle:?}");
}

#[test]
fn libraries_disks_clocks_and_games_stay_where_they_belong() {
    let disk_users = ["content/disk", "author", "platform", "cli"];
    let homes: [(&[&str], &[&str]); 10] = [
        (&["mlua"], &["script"]),
        (&["egui"], &["window", "platform"]),
        (&["macroquad"], &["platform"]),
        (&["miniquad", "maudio", "x11rb", "ctrlc", "SystemTime"], &["platform"]),
        (&["thread"], &["platform", "search/pool", "search/solve/solution", "author/check"]),
        (
            &["target_os", "target_arch", "target_family", "target_vendor", "unix"],
            &["platform", "browser", "author/export/parts"],
        ),
        (&["Instant"], &["platform", "author/progress", "author/solve"]),
        (
            &["fs", "canonicalize", "symlink_metadata", "is_file", "is_dir", "exists", "var_os", "current_dir"],
            &disk_users,
        ),
        (
            &["Shell"],
            &[
                "window/shell",
                "window/app",
                "window/navigator",
                "window/effects",
                "window/opening",
                "cli",
                "platform/desktop/window/windows",
            ],
        ),
        (&["Program"], &["script", "session"]),
    ];
    for (module, outline) in outlined(sources()).0 {
        let file = module.join("/");
        for (words, homes) in homes {
            let found = words.iter().find(|word| outline.words.contains(**word));
            assert!(found.is_none() || homes.iter().any(|home| file.starts_with(home)), "{file} uses {found:?}");
        }
        // `link` and `mines` are also the names of native routines and their arguments.
        for game in BUNDLED.into_iter().filter(|game| !["link", "mines"].contains(game)) {
            assert!(!outline.words.contains(&format!("\"{game}\"")), "{file} names {game}");
        }
    }
}

#[test]
fn every_phrase_of_the_shell_has_its_chinese() {
    let chinese: toml::Table = include_str!("../../src/window/text/languages/zh.toml").parse().unwrap();
    let code: String = sources().into_iter().map(|(_, text)| text).collect();
    for call in [".say(", ".say_with(", ".notify(", "Effect::Notice("] {
        let arguments = code.split(call).skip(1);
        let phrases: Vec<&str> =
            arguments.filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next()).collect();
        assert!(!phrases.is_empty(), "{call}");
        phrases.into_iter().for_each(|phrase| assert!(chinese["phrases"].get(phrase).is_some(), "{phrase}"));
    }
}

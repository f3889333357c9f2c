//! The modules depend on each other only as `docs/architecture.md` says.

use std::collections::BTreeSet;

use crate::support::{BUNDLED, files_under, repository};

/// The code of one folder, without its comments and unit tests.
fn code_of(module: &str) -> String {
    let files = files_under(&repository().join("src").join(module), "rs")
        .into_iter()
        .filter(|path| !path.ends_with("tests.rs"));
    let texts: Vec<String> = files.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let lines = texts.iter().flat_map(|text| text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines());
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// Each folder, and those that it may use.
fn table() -> Vec<(String, BTreeSet<String>)> {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let row = |line: &str| {
        let (module, rest) = line.strip_prefix("| `src/")?.split_once("/` |")?;
        Some((
            module.to_owned(),
            rest.trim_end_matches('|').rsplit('|').next()?.split(',').map(|name| name.trim().to_owned()).collect(),
        ))
    };
    page.lines().filter_map(row).collect()
}

#[test]
fn each_module_uses_only_what_the_table_allows() {
    let folders =
        std::fs::read_dir(repository().join("src")).unwrap().flatten().filter(|entry| entry.path().is_dir()).count();
    assert_eq!(table().len(), folders);
    for (module, allowed) in table() {
        let code = code_of(&module);
        let used = code
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap());
        let forbidden: BTreeSet<&str> = used.filter(|name| *name != module && !allowed.contains(*name)).collect();
        assert!(forbidden.is_empty(), "{module} uses {forbidden:?}");
    }
}

#[test]
fn libraries_clocks_and_games_stay_where_they_belong() {
    for (module, _) in table() {
        let code = code_of(&module);
        for (word, homes) in [
            ("mlua", &["script"][..]),
            ("macroquad", &["window"]),
            ("egui", &["window"]),
            ("SystemTime", &["window"]),
            ("Instant", &["window", "author", "content"]),
        ] {
            assert!(!code.contains(word) || homes.contains(&&*module), "{module} uses {word}");
        }
        // `link` and `mines` are also the names of native routines and their arguments.
        let names = BUNDLED.into_iter().filter(|game| !["link", "mines"].contains(game));
        names.for_each(|game| assert!(!code.contains(&format!("\"{game}\"")), "{module} names {game}"));
    }
}

#[test]
fn every_phrase_of_the_shell_has_its_chinese() {
    let (code, chinese) =
        (code_of("window"), std::fs::read_to_string(repository().join("src/window/zh.toml")).unwrap());
    let calls = code.split(".say(").skip(1).chain(code.split(".say_with(").skip(1));
    let phrases: Vec<&str> = calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next()).collect();
    assert!(phrases.len() > 50);
    let chinese: toml::Table = chinese.parse().unwrap();
    phrases.into_iter().for_each(|phrase| assert!(chinese.contains_key(phrase), "{phrase}"));
}

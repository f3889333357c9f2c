//! `gridling list`: games, levels and mods, and where each comes from.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use crate::content::library::{Entry, Library};
use crate::model::problem::Problem;
use crate::model::text::json_line;
use crate::session::catalog;

pub fn print(library: &Library, is_json: bool, out: &mut impl Write) -> io::Result<()> {
    let games: Vec<Json> = library.games().iter().map(|game| describe_game(library, game)).collect();
    if is_json {
        return writeln!(out, "{}", json_line(&json!({ "games": games })));
    }
    for game in &games {
        print_line("", game, out)?;
        for (kind, list) in [("  level ", "levels"), ("  mod   ", "mods")] {
            game[list].as_array().into_iter().flatten().try_for_each(|entry| print_line(kind, entry, out))?;
        }
    }
    Ok(())
}

fn describe_game(library: &Library, game: &Entry) -> Json {
    let describe = |name: &str, title: Option<&str>, entry: &Entry, problem: Option<&Problem>| {
        let file = library.describe(&entry.file);
        json!({ "name": name, "title": title, "source": entry.origin.name(), "file": file, "error": problem.map(Problem::to_string) })
    };
    let manifest = catalog::manifest(library, &game.name);
    let levels = manifest.as_ref().map(|manifest| catalog::levels(library, &game.name, manifest)).unwrap_or_default();
    let mut listed = describe(
        &game.name,
        manifest.as_ref().ok().map(|manifest| &*manifest.title.english),
        game,
        manifest.as_ref().err(),
    );
    listed["levels"] = levels
        .iter()
        .map(|level| {
            describe(
                &level.name,
                Some(&level.title.english),
                level.entry.as_ref().unwrap_or(game),
                level.problem.as_ref(),
            )
        })
        .collect();
    listed["mods"] = (library.mods(&game.name).iter().zip(catalog::mods(library, &game.name)))
        .map(|(entry, (_, label))| {
            describe(&entry.name, label.title.as_ref().map(|title| &*title.english), entry, None)
        })
        .collect();
    listed
}

fn print_line(kind: &str, entry: &Json, out: &mut impl Write) -> io::Result<()> {
    let text = |key: &str| entry[key].as_str().unwrap_or_default();
    let place = if text("source") == "built-in" { String::new() } else { format!(": {}", text("file")) };
    writeln!(out, "{:<32} {:<28} {}{place}", format!("{kind}{}", text("name")), text("title"), text("source"))?;
    entry["error"].as_str().map_or(Ok(()), |error| writeln!(out, "        broken: {error}"))
}

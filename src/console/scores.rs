//! `gridling scores`: what is stored, with a line for each level that has been played.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Map, Value as Json, json};

use crate::content::library::Library;
use crate::model::manifest::options::MAP;
use crate::model::problem::Problem;
use crate::model::text::{json_line, printable};
use crate::progress::{self, Standing, Standings};
use crate::session::catalog;
use crate::store::Store;
use crate::store::scores::Scores;

/// The lines of `game`, or of every game.
pub fn lines(library: &Library, store: &Store, game: Option<&str>) -> Result<Vec<Json>, Problem> {
    let games = game.map_or_else(|| Ok(library.game_names()), |game| library.game(game).map(|game| vec![game.name]))?;
    let mut lines = Vec::new();
    for game in games {
        let scores = progress::scores(library, store, &game).map_err(Problem::new)?;
        if scores != Scores::default() {
            lines.extend(of_game(library, &game, &scores));
        }
    }
    Ok(lines)
}

fn of_game(library: &Library, game: &str, scores: &Scores) -> Vec<Json> {
    let manifest = catalog::manifest(library, game).ok();
    let levels = manifest.as_ref().map(|manifest| catalog::levels(library, game, manifest)).unwrap_or_default();
    let standings = Standings::new(scores, &[], &levels, manifest.as_deref());
    let mut unlisted: BTreeSet<&str> = scores.keys();
    let mut lines = Vec::new();
    let mut add = |level: Option<&str>, standing: &Standing, usual_key: Option<String>, more: Json| {
        let mut keys: Vec<&str> =
            standing.tables.iter().map(String::as_str).filter(|key| scores.has_results(key)).collect();
        let rule_changes =
            |key: &str| scores.about.get(key).map(|about| (about.conditions.is_daily, about.conditions.mods.len()));
        keys.sort_by_key(|key| (scores.best(key).is_none(), Some(*key) != usual_key.as_deref(), rule_changes(key)));
        let best = keys.first().and_then(|key| scores.best(key));
        let mut line = json!({ "game": game, "level": level, "won": standing.is_won, "best": number(best) });
        more.as_object().into_iter().flatten().for_each(|(name, value)| line[name] = value.clone());
        line["tables"] = keys.iter().map(|key| table(scores, key)).collect();
        lines.push(line);
    };
    for (&at, standing) in &standings.levels {
        let usual = manifest.as_ref().and_then(|manifest| levels[at].conditions(manifest));
        let title = json!({ "title": levels[at].title.english });
        add(Some(&levels[at].name), standing, usual.map(|conditions| scores.key_of(&conditions)), title);
    }
    for (level, standing) in &standings.gone {
        add(None, standing, None, json!({ "title": level.title, "was": level.name }));
    }
    for name in &scores.levels_won {
        add(None, &Standing { is_won: true, tables: Vec::new() }, None, json!({ "was": name }));
    }
    let listed = standings.levels.values().chain(standings.gone.iter().map(|(_, standing)| standing));
    listed.flat_map(|standing| &standing.tables).for_each(|key| _ = unlisted.remove(key.as_str()));
    for key in unlisted {
        let is_won = scores.statistics.get(key).is_some_and(|statistics| statistics.won > 0);
        add(None, &Standing { is_won, tables: vec![key.into()] }, None, Json::Null);
    }
    lines
}

/// A whole number has no `.0`.
fn number(score: Option<f64>) -> Json {
    score.map_or(Json::Null, |score| if score == (score as i64) as f64 { json!(score as i64) } else { json!(score) })
}

fn table(scores: &Scores, key: &str) -> Json {
    let conditions = scores.about.get(key).map(|about| about.conditions.clone()).unwrap_or_default();
    let plain = |(name, value): (&String, &String)| Some((name.clone(), serde_json::from_str(value).ok()?));
    let statistics = scores.statistics.get(key).cloned().unwrap_or_default();
    json!({
        "options": conditions.changed.iter().filter(|(name, _)| *name != MAP).filter_map(plain).collect::<Map<_, _>>(),
        "mods": conditions.mods,
        "daily": conditions.is_daily,
        "scores": scores.tables.get(key).into_iter().flatten().map(|score| number(Some(score.score))).collect::<Json>(),
        "played": statistics.played,
        "wins": statistics.won,
        "ties": statistics.ties,
        "between_people": statistics.between_people,
    })
}

pub fn print(lines: &[Json], is_json: bool, out: &mut impl Write) -> io::Result<()> {
    if lines.is_empty() && !is_json {
        return writeln!(out, "Nothing has been played to its end yet.");
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", if is_json { json_line(line) } else { describe(line) }))
}

fn describe(line: &Json) -> String {
    let text = |value: &Json| value.as_str().unwrap_or_default().to_owned();
    let first = &line["tables"][0];
    let level = match (line["level"].as_str(), line["was"].as_str()) {
        (Some(level), _) => level.to_owned(),
        (None, Some(was)) => format!("(was {was})"),
        (None, None) => "(custom game)".to_owned(),
    };
    let mut notes = vec![text(&line["title"])];
    if line["level"].is_null() {
        notes.extend(first["options"].as_object().into_iter().flatten().map(|(name, value)| format!("{name}={value}")));
    }
    notes.extend(first["mods"].as_array().into_iter().flatten().map(|name| format!("+{}", text(name))));
    notes.extend((first["daily"] == true).then(|| "daily".to_owned()));
    let best = if line["best"].is_null() { String::new() } else { format!("best {}", line["best"]) };
    let won = if line["won"] == true { "won" } else { "not won" };
    printable(
        format!("{:<10} {level:<22} {won:<8} {best:<12} {}", text(&line["game"]), notes.join(" ").trim()).trim_end(),
    )
}

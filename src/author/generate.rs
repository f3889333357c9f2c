//! `gridling generate`: new levels, written as a level file or a pack.

use std::collections::HashSet;
use std::path::Path;

use super::progress::counted;
use super::solve::{SolveLimits, Watch};
use crate::content::disk::{absolute, display_path, kept_as};
use crate::content::level_file;
use crate::content::names::extension;
use crate::content::pack_text::lua_block;
use crate::model::limits;
use crate::model::manifest::logic::DEAL;
use crate::model::manifest::options::MAP;
use crate::model::problem::Problem;
use crate::model::run::rng::RunRng;
use crate::model::run::spec::RunSpec;
use crate::model::value::{Key, Value};
use crate::search;
use crate::session::{Printer, Session};
use crate::store::{Store, StoreError};

pub struct GenerateRequest<'a> {
    /// A logic puzzle has none.
    pub moves: Option<usize>,
    pub levels: usize,
    pub output: &'a Path,
}

/// What was written, and why it is less than was ordered, if it is.
pub struct GenerateReport {
    pub lines: Vec<String>,
    pub shortfall: Option<Problem>,
}

/// After so many in a row that are not new, a small puzzle is taken to have no others.
const MOST_REPEATS: usize = 30;

/// It has the rows of a map, or else the number that deals it.
struct Level {
    title: String,
    rows: Vec<String>,
    deal: Option<i64>,
}

struct Made {
    levels: Vec<Level>,
    summary: String,
    shortfall: Option<Problem>,
}

pub fn run(
    session: &Session,
    order: &GenerateRequest,
    allowance: SolveLimits,
    store: &Store,
) -> Result<GenerateReport, Problem> {
    check(session, order)?;
    let (path, shown) = (absolute(order.output), display_path(order.output));
    let unwritable = |error: StoreError| Problem::in_file(&shown, None, error.cause);
    // A long search should not end in a folder that can't be written to.
    let trial = store.free_name(|number| path.with_added_extension(format!("trial-{number}")));
    store.create(&trial, "").and_then(|()| store.remove(&trial)).map_err(unwritable)?;
    let mut watch = Watch::start(allowance);
    let Made { levels, summary, shortfall } = match order.moves {
        Some(moves) => rearranged(session, order, moves, allowance, &mut watch)?,
        None => dealt(session, order, &mut watch)?,
    };
    if levels.is_empty() {
        return Ok(GenerateReport { lines: Vec::new(), shortfall });
    }
    let text = write(session, &levels, &extension(&shown))?;
    let mut lines = Vec::new();
    if let Some(old) =
        store.read_bytes(&path).map_err(unwritable)?.filter(|old| !old.is_empty() && old != text.as_bytes())
    {
        lines.push(kept_as(&store.keep_copy(&path, &old).map_err(unwritable)?));
    }
    store.write_text(&path, &text).map_err(unwritable)?;
    lines.push(format!("wrote {shown}: {}, {summary} (seed {})", counted(levels.len(), "level"), session.seed()));
    Ok(GenerateReport { lines, shortfall })
}

fn rearranged(
    session: &Session,
    order: &GenerateRequest,
    moves: usize,
    allowance: SolveLimits,
    watch: &mut Watch,
) -> Result<Made, Problem> {
    let made = search::generate_watched(session, moves, order.levels, allowance.limits, |progress, done| {
        let (tried, best) = (counted(progress.states, "map"), counted(progress.moves, "move"));
        watch.may_go_on(|| {
            format!("generating level {} of {}: {tried} tried, the longest {best}", done + 1, order.levels)
        })
    })?;
    let shortfall = (made.levels.len() < order.levels).then(|| {
        let why = watch.reason_to_stop().unwrap_or("try a larger map, or fewer moves".into());
        let (found, wanted) = (made.levels.len(), counted(order.levels, "level"));
        let (most, advice) = (counted(made.most_moves, "move"), search::advice_on_counter(session));
        Problem::new(format!(
            "found {found} of {wanted}, and no map was proved to need more than {most}; {why}{advice}"
        ))
    });
    let lengths: Vec<String> = made.levels.iter().map(|level| level.moves.to_string()).collect();
    let by =
        if session.manifest().search.stale.moves { ", by the moves that game.search lists and mods add" } else { "" };
    let level = |level: search::Level| Level { title: counted(level.moves, "move"), rows: level.rows, deal: None };
    Ok(Made {
        levels: made.levels.into_iter().map(level).collect(),
        summary: format!("of {} moves{by}", lengths.join(", ")),
        shortfall,
    })
}

/// Each is written as a map if that gives the same puzzle, and otherwise as the number that deals it.
fn dealt(session: &Session, order: &GenerateRequest, watch: &mut Watch) -> Result<Made, Problem> {
    let start = |spec: RunSpec| Session::start_with(session.rules().library(), spec, Printer::quiet());
    let (mut levels, mut seen, mut repeats) = (Vec::new(), HashSet::new(), 0);
    let mut dice = RunRng::new(session.seed());
    let progress = |done: usize| format!("dealing puzzle {} of {}", done + 1, order.levels);
    while levels.len() < order.levels && repeats < MOST_REPEATS && watch.may_go_on(|| progress(levels.len())) {
        let number = dice.between(0, i32::MAX.into());
        let run = start(session.spec().clone().set(DEAL, number))?;
        let state = &run.snapshot().state;
        repeats = if seen.insert(state.clone()) { 0 } else { repeats + 1 };
        let is_same = |rows: &Vec<String>| {
            start(session.spec().clone().set(MAP, rows.join("\n"))).is_ok_and(|read| read.snapshot().state == *state)
        };
        if repeats == 0 {
            let rows = run.puzzle_as_map().filter(is_same).unwrap_or_default();
            levels.push(Level {
                title: format!("Puzzle {}", levels.len() + 1),
                deal: rows.is_empty().then_some(number),
                rows,
            });
        }
    }
    let shortfall = (levels.len() < order.levels).then(|| {
        let why = watch.reason_to_stop().unwrap_or("this level deals no others".into());
        Problem::new(format!("found {} of {}; {why}", levels.len(), counted(order.levels, "puzzle")))
    });
    let mods: String = session.spec().mods.iter().map(|name| format!(" --mod {name}")).collect();
    let when = if mods.is_empty() { mods } else { format!(" when played with{mods}") };
    Ok(Made { levels, summary: format!("each with one solution{when}"), shortfall })
}

fn check(session: &Session, order: &GenerateRequest) -> Result<(), Problem> {
    match (order.moves, &session.manifest().logic) {
        (None, None) => return Err(Problem::wrong_call("say how many moves each level must need, as in --moves 20")),
        (Some(_), Some(_)) => {
            return Err(Problem::wrong_call("a logic puzzle takes --set difficulty=hard, not --moves"));
        }
        _ => {}
    }
    let (kind, formats) = (extension(&order.output.to_string_lossy()), &session.manifest().formats);
    let own_file = session.rules().level_source().and_then(|source| source.path.as_deref());
    let fault = if order.levels > limits::PACK_LEVELS {
        format!("a pack holds at most {} levels", limits::PACK_LEVELS)
    } else if kind == "toml" && order.levels > 1 {
        "a .toml file holds one level; name a .lua file, which holds a pack".into()
    } else if kind != "toml" && kind != "lua" && !formats.contains(&kind) {
        "name a .toml file for one level, or a .lua file for a pack".into()
    } else if own_file.is_some_and(|file| absolute(file) == absolute(order.output)) {
        "that is the level that the new ones are made from; name another file".into()
    } else {
        return Ok(());
    };
    Err(Problem::wrong_call(format!("--output {}: {fault}", display_path(order.output))))
}

fn write(session: &Session, levels: &[Level], kind: &str) -> Result<String, Problem> {
    let is_own = |(name, value): &(&String, &Value)| {
        let mut options = session.manifest().options.iter().filter(|option| option.is_for_players());
        options.any(|option| option.name == **name && option.default != **value)
            && !["rows", "cols"].contains(&name.as_str())
    };
    let options: Vec<(&String, &Value)> = session.rules().level_options().iter().filter(is_own).collect();
    match kind {
        "toml" => {
            let mut settings = serde_json::Map::from_iter([("title".into(), levels[0].title.as_str().into())]);
            settings.extend(options.iter().map(|(name, value)| ((*name).clone(), value.to_json())));
            settings.extend(levels[0].deal.map(|deal| (DEAL.into(), deal.into())));
            let text = toml::to_string(&settings).map_err(Problem::new)?;
            if levels[0].deal.is_some() {
                Ok(text)
            } else {
                level_file::with_map(&text, &levels[0].rows, &[]).map_err(Problem::new)
            }
        }
        "lua" => {
            let field =
                |(name, value): &(&String, &Value)| format!("    [{}] = {},\n", lua_text(name.as_bytes()), lua(value));
            let fields: String = options.iter().map(field).collect();
            let entry = |level: &Level| {
                let map = || format!("{MAP} = {}", lua_block(&level.rows, "", ""));
                let own = level.deal.map_or_else(map, |deal| format!("{DEAL} = {deal}"));
                format!("  {{\n    title = \"{}\",\n{fields}    {own},\n  }},\n", level.title)
            };
            Ok(format!("return {{\n{}}}\n", levels.iter().map(entry).collect::<String>()))
        }
        _ => {
            let text = levels.iter().map(|level| level.rows.join("\n") + "\n").collect::<Vec<_>>().join("\n");
            check_reads_back(session, levels, kind, &text).map(|()| text)
        }
    }
}

/// The host knows nothing of a game's own format, but many are just maps with blank lines between.
fn check_reads_back(session: &Session, levels: &[Level], kind: &str, text: &str) -> Result<(), Problem> {
    let name = format!("./generated.{kind}");
    let library = session.library().clone().with_copies([(name.clone(), text.to_owned())]);
    let board = |spec| Session::start_with(&library, spec, Printer::quiet()).ok().map(|run| run.snapshot().clone());
    let spec = session.spec().clone().seed(session.seed());
    let is_same = |(level, number): (&Level, usize)| {
        let mut from_file = spec.clone().level(&format!("{name}:{number}"));
        from_file.set.clear();
        level.deal.is_none() && board(from_file) == board(spec.clone().set(MAP, level.rows.join("\n")))
    };
    if levels.iter().zip(1..).all(is_same) {
        return Ok(());
    }
    let advice = format!("name a .lua file, with --seed {} for the same levels", session.seed());
    Err(Problem::wrong_call(format!("plain maps in a .{kind} file would not give these levels; {advice}")))
}

fn lua(value: &Value) -> String {
    let key = |key: &Key| if let Key::Text(bytes) = key { lua_text(bytes) } else { key.to_string() };
    match value {
        Value::Text(bytes) => lua_text(bytes),
        Value::Table(table) => {
            let entries: Vec<String> =
                table.entries().map(|entry| format!("[{}] = {}", key(&entry.0), lua(&entry.1))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        plain => plain.to_string(),
    }
}

fn lua_text(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}

//! Feeds the reader that `GRIDLING_READER` names. It must give a result or a message: no panic, and no crash in a script.

#![no_main]

use std::sync::LazyLock;

use gridling::{CommandError, Library, Problem, RunSpec, Session, fuzzing};
use tempfile::TempDir;

/// Returns what each function makes of a text and a pattern.
const MATCHES: &str = "local function show(ok, ...)
  local values = table.pack(...)
  for at = 1, values.n do values[at] = tostring(values[at]):gsub('[\\128-\\255]', string.byte) end
  return ok and table.concat(values, '|') or 'error'
end
local function matches(text, pattern, with)
  return show(pcall(string.find, text, pattern)) .. ' ' .. show(pcall(string.gsub, text, pattern, with))
end";

static READER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("GRIDLING_READER").as_deref() {
    Ok("commands") => commands,
    Ok("plays") => fuzzing::play_file,
    Ok("maps") => map,
    Ok("ids") => id,
    Ok("patterns") => pattern,
    Ok("packs") => pack,
    Ok("archives") => fuzzing::archive,
    Ok("links") => fuzzing::link,
    _ => panic!("set GRIDLING_READER to commands, plays, maps, ids, patterns, packs, archives or links"),
});

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

thread_local! {
    static SESSIONS: Vec<Session> = Library::built_in().game_names().iter().map(|game| start(RunSpec::new(game)).unwrap()).collect();
    static MATCHER: Session = matcher();
    static STOCK: mlua::Lua = mlua::Lua::new();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));

fn start(spec: RunSpec) -> Result<Session, Problem> {
    Session::start(&Library::built_in().with_folder(FOLDER.path()), spec.seed(1))
}

/// The first byte chooses among `count` things.
fn choose(bytes: &[u8], count: usize) -> (usize, &[u8]) {
    bytes.split_first().map_or((0, bytes), |(first, rest)| (usize::from(*first) % count, rest))
}

fn commands(bytes: &[u8]) {
    SESSIONS.with(|sessions| {
        let (game, bytes) = choose(bytes, sessions.len());
        let mut session = sessions[game].fork();
        for line in String::from_utf8_lossy(bytes).lines().take(6) {
            fuzzing::command(line);
            // A long wait is no fault, but is slow.
            if !line.to_lowercase().contains("wait") {
                assert!(!matches!(session.run(line), Err(CommandError::Script(_))), "{line}");
            }
        }
    });
}

fn starts_or_is_refused(spec: RunSpec) {
    let fault = start(spec).and_then(|session| session.text()).err().map(|problem| problem.message).unwrap_or_default();
    assert!(
        !["attempt to", "bad argument", "is outside the", "ran too long"].iter().any(|crash| fault.contains(crash)),
        "{fault}"
    );
}

fn map(bytes: &[u8]) {
    let games = Library::built_in().game_names();
    let (game, bytes) = choose(bytes, games.len());
    starts_or_is_refused(RunSpec::new(&games[game]).set("map", String::from_utf8_lossy(bytes)));
}

fn id(bytes: &[u8]) {
    let games = ["sudoku", "akari", "tents", "skyscrapers", "binary", "hitori", "slitherlink", "bridges"];
    let (game, bytes) = choose(bytes, games.len());
    starts_or_is_refused(RunSpec::new(games[game]).set("id", String::from_utf8_lossy(bytes)));
}

fn pack(bytes: &[u8]) {
    let kinds = [
        ("sokoban", "sok"),
        ("sokoban", "slc"),
        ("mines", "rawvf"),
        ("nonogram", "pictures"),
        ("snake", "toml"),
        ("nonogram", "non"),
        ("nonogram", "xml"),
        ("nonogram", "g"),
        ("nonogram", "png"),
        ("sudoku", "txt"),
    ];
    let (kind, bytes) = choose(bytes, kinds.len());
    let file = FOLDER.path().join(format!("pack.{}", kinds[kind].1));
    std::fs::write(&file, bytes).unwrap();
    starts_or_is_refused(RunSpec::new(kinds[kind].0).level(file.to_str().unwrap()));
}

fn matcher() -> Session {
    let script = format!(
        "{MATCHES} game.actions = {{ go = {{ args = {{ 'text', 'pattern', 'with' }} }} }} game.undo = 'never'
        game.go = matches function game.start() end"
    );
    std::fs::create_dir_all(FOLDER.path().join("scripts/g")).unwrap();
    std::fs::write(FOLDER.path().join("scripts/g/game.lua"), script).unwrap();
    start(RunSpec::new("g")).unwrap()
}

/// Three lines: a text, a pattern and a replacement. The result must be stock Lua's.
fn pattern(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let [text, pattern, with, ..] = Vec::from_iter(text.split('\n'))[..] else { return };
    let line = format!("go {}", [text, pattern, with].map(|part| serde_json::json!(part).to_string()).join(" "));
    // Stock Lua has no limit on steps, so it is asked only when ours has finished.
    let Ok(ours) = MATCHER.with(|session| session.fork().run(&line)) else { return };
    let stock: String = STOCK.with(|lua| {
        let matches: mlua::Function = lua.load(format!("{MATCHES} return matches")).eval().unwrap();
        matches.call((text, pattern, with)).unwrap()
    });
    assert_eq!(ours, stock);
}

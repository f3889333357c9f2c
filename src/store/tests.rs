//! Stored data, including concurrent writers and damaged files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::Store;
use super::error::{Cause, StoreError};
use super::memory::Memory;
use super::saves::SaveKind;
use super::scores::WHOLE_GAME;
use super::settings::{Settings, Theme};
use crate::model::manifest::scoring::Scoring;
use crate::model::run::identity::Conditions;
use crate::model::run::profile::{self, Change};
use crate::model::run::record::{Finish, Ranked, RunResult};
use crate::platform::desktop::store_at;
use crate::{Library, RunSpec, Session};

fn record(store: &Store, scoring: Scoring, table: &str, score: f64) -> Option<usize> {
    let play_file = format!("game g\n# {table} {score}\n");
    let ranked = Some(Ranked { scoring, score, seed: 1, play_file, ..Ranked::default() });
    store.scores().record(&Finish { ranked, ..finish(table) }, 0).unwrap()
}

/// Of a new run, whose table is that of a mod with this name.
fn finish(table: &str) -> Finish {
    let conditions = Conditions { mods: vec![table.into()], ..Conditions::default() };
    Finish { game: "g".into(), run: rand::random(), conditions, ..Finish::default() }
}

fn key(table: &str) -> String {
    finish(table).conditions.key()
}

fn in_memory() -> Store {
    Store::new(Arc::new(Memory::default()), PathBuf::new(), PathBuf::new())
}

fn change_nothing(store: &Store) -> Result<(), StoreError> {
    store.change_settings(&Settings::default(), &Settings::default())
}

#[test]
fn a_table_keeps_its_ten_best_and_their_play_files() {
    let folder = tempfile::tempdir().unwrap();
    let (store, scoring) = (store_at(folder.path()), Scoring { lowest_is_best: true, ..Scoring::default() });
    let places: Vec<_> =
        [5, 9, 1, 2, 3, 4, 6, 7, 8, 10, 11, 0].map(|score| record(&store, scoring, "t", score.into())).into();
    assert_eq!((&places[..3], &places[10..]), (&[Some(0), Some(1), Some(0)][..], &[None, Some(0)][..]));
    let table = &store.scores().read("g").unwrap().tables[&key("t")];
    assert_eq!(table.iter().map(|entry| entry.score as u8).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert!(table.iter().all(|entry| store.scores().play_path("g", entry).is_file()));
    assert_eq!(std::fs::read_dir(folder.path().join("plays/g")).unwrap().count(), 10);
}

#[test]
fn writers_at_once_lose_no_score() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for writer in 0..4 {
            let store = store_at(folder.path());
            scope.spawn(move || {
                (0..10).for_each(|table| _ = record(&store, Scoring::default(), &table.to_string(), writer.into()))
            });
        }
    });
    assert_eq!(store_at(folder.path()).scores().read("g").unwrap().tables.values().map(Vec::len).sum::<usize>(), 40);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (store, path) = (store_at(folder.path()), folder.path().join("settings.toml"));
    for number in 1..=2 {
        std::fs::write(&path, format!("broken {number}")).unwrap();
        change_nothing(&store).unwrap();
        assert!(store.take_warnings()[0].ends_with(&format!("is kept as settings.toml.damaged-{number}")));
        assert_eq!(
            std::fs::read_to_string(path.with_added_extension(format!("damaged-{number}"))).unwrap(),
            format!("broken {number}")
        );
        assert_eq!(store.settings().unwrap(), Settings::default());
    }
    std::fs::write(&path, "format = 2\ntheme = 7").unwrap();
    assert!(matches!(store.settings().unwrap_err().cause, Cause::Newer(2)));
    assert!(matches!(change_nothing(&store).unwrap_err().cause, Cause::Newer(2)));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "format = 2\ntheme = 7");
}

#[test]
fn format_1_files_open_whole() {
    let store = store_at(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-1"));
    let settings = store.settings().unwrap();
    assert_eq!(
        (settings.theme, settings.sound_volume, &*settings.games["snake"].presets["step"]),
        (Theme::Light, 55, "0.07")
    );
    assert_eq!(store.saves().load("snake", &store.saves().list("snake")[0]).unwrap().unwrap().seed, 7);

    // The table's key must still be the one that this level gives, and its play file must still win.
    let (scores, library) = (store.scores().read("mines").unwrap(), Library::built_in());
    let key = scores.key_of(&Session::start(&library, RunSpec::new("mines").set("map", "*.*.")).unwrap().conditions());
    let best = &scores.tables[&key][0];
    let play = crate::session::play_file::PlayFile::read(&store.scores().play_path("mines", best), &library).unwrap();
    let mut session = play.start(&library).unwrap();
    play.commands().for_each(|command| _ = session.apply(command).unwrap());
    assert_eq!((session.status(), session.score()), (crate::Status::Won, best.score));
}

#[test]
fn a_run_that_ends_twice_keeps_only_its_better_score() {
    let store = in_memory();
    let record = |score: f64, seed, is_again| {
        let play_file = format!("# {score}");
        let ranked = Some(Ranked { score, seed, play_file, ..Ranked::default() });
        store.scores().record(&Finish { ranked, is_again, ..finish("t") }, 0).unwrap()
    };
    let places = [record(5.0, 1, false), record(3.0, 2, false), record(9.0, 2, true), record(8.0, 2, true)];
    assert_eq!(places, [Some(0), Some(1), Some(0), None]);
    assert_eq!(
        store.scores().read("g").unwrap().tables[&key("t")].iter().map(|entry| entry.score).collect::<Vec<_>>(),
        [9.0, 5.0]
    );
}

#[test]
fn two_writes_of_a_profile_at_once_keep_each_others_fields() {
    let store = in_memory();
    let profile = |text: &str| profile::parse(text).unwrap();
    let from = profile(r#"{"gold": 0, "old": 1, "tools": {"pick": 1}, "bag": [1]}"#);
    for to in [
        r#"{"gold": 5, "old": 1, "tools": {"pick": 2}, "bag": [1, 2, 3]}"#,
        r#"{"gold": 0, "tools": {"pick": 1, "lamp": 1}, "bag": [4]}"#,
    ] {
        store.change_profile(&Change { game: "g".into(), from: from.clone(), to: profile(to) }).unwrap();
    }
    assert_eq!(store.profile("g"), Some(profile(r#"{"gold": 5, "tools": {"pick": 2, "lamp": 1}, "bag": [4]}"#)));
}

#[test]
fn two_windows_that_each_change_a_setting_keep_both() {
    let (store, before) = (in_memory(), Settings::default());
    store.change_settings(&before, &Settings { theme: Theme::Light, ..before.clone() }).unwrap();
    store.change_settings(&before, &Settings { muted: true, ..before.clone() }).unwrap();
    assert_eq!(store.settings().unwrap(), Settings { theme: Theme::Light, muted: true, ..before });
}

#[test]
fn a_slip_in_the_settings_is_understood_or_named_and_the_rest_are_kept() {
    let store = in_memory();
    let text =
        "format = 1\ntheme = \"Light\"\nsound_volume = 55.0\nmusic_volume = 'loud'\nlanguage = zh\nMuted = 'True'";
    store.write_text(Path::new("settings.toml"), text).unwrap();
    let expected = Settings { theme: Theme::Light, sound_volume: 55, muted: true, ..Settings::default() };
    assert_eq!(store.settings().unwrap(), expected);
    let warnings = store.take_warnings();
    assert!(warnings[0].starts_with("settings.toml:5: `language = zh`"), "{warnings:?}");
    assert!(warnings[1].starts_with("settings.toml:4: the value of `music_volume`"), "{warnings:?}");
}

#[test]
fn a_slip_in_one_games_choices_keeps_the_others() {
    let store = in_memory();
    let text = "[games.link]\nmods = 'Gravity'\n[games.snake]\nmods = 7\npresets = { step = 0.07, map = 'Ab' }";
    store.write_text(Path::new("settings.toml"), text).unwrap();
    let games = json!(store.settings().unwrap().games);
    assert_eq!(games["link"]["mods"], json!(["Gravity"]));
    assert_eq!(games["snake"]["presets"], json!({ "map": "Ab", "step": "0.07" }));
    let warnings = store.take_warnings();
    assert!(warnings[0].starts_with("settings.toml:4: the value of `games.snake.mods`"), "{warnings:?}");
}

#[test]
fn a_run_stays_unless_it_is_given_up_and_a_slip_does_not_push_out_one_that_was() {
    let store = in_memory();
    let save = |level: &str, seed, moves: usize, is_given_up| {
        let mut session = Session::start(&Library::built_in(), RunSpec::new("2048").level(level).seed(seed)).unwrap();
        ["left", "down", "right"].iter().cycle().take(moves).for_each(|line| _ = session.run(line));
        let mut run = session.to_saved_run();
        run.header.is_given_up = is_given_up;
        store.saves().save(&run).map(|()| run).unwrap()
    };
    let kept = || Vec::from_iter(store.saves().list("2048").iter().map(|kept| (kept.kind, kept.spec.seed.unwrap())));
    save("classic", 1, 30, false);
    let tiny = save("tiny", 2, 2, false);
    save("classic", 3, 30, true);
    save("classic", 4, 2, true);
    save("classic", 5, 2, false);
    assert_eq!(kept(), [(SaveKind::Latest, 5), (SaveKind::GivenUp, 3), (SaveKind::Left, 2), (SaveKind::Left, 1)]);
    store.saves().forget(&tiny, false).unwrap();
    assert_eq!(kept(), [(SaveKind::Latest, 5), (SaveKind::GivenUp, 3), (SaveKind::Left, 1)]);
}

#[test]
fn statistics_count_each_table_and_the_whole_game() {
    let store = in_memory();
    for (table, won) in [("a", true), ("a", true), ("b", false), ("a", true)] {
        store
            .scores()
            .record(&Finish { result: Some(RunResult { won, ..RunResult::default() }), ..finish(table) }, 0)
            .unwrap();
    }
    let all = store.scores().read("g").unwrap().statistics;
    let counts = [key("a"), key("b"), WHOLE_GAME.into()]
        .map(|key| &all[&key])
        .map(|all| (all.played, all.won, all.streak, all.best_streak));
    assert_eq!(counts, [(3, 3, 3, 3), (1, 0, 0, 0), (4, 3, 1, 2)]);
}

#[test]
fn a_restarted_run_that_is_saved_before_it_draws_is_still_unranked_when_it_does() {
    let library = Library::built_in();
    let mut session = Session::start(&library, RunSpec::new("mines")).unwrap();
    ["restart", "flag 1 1"].into_iter().for_each(|line| _ = session.run(line).unwrap());
    let (mut resumed, _) = Session::resume(&library, &session.to_saved_run(), None, Default::default()).unwrap();
    assert_eq!(resumed.unranked(), None);
    resumed.run("dig 5 5").unwrap();
    assert_eq!(resumed.unranked(), Some("it restarted a board that was already seen"));
}

#[test]
fn there_is_no_limit_on_saved_runs_and_a_damaged_or_newer_one_is_never_replaced() {
    let (store, latest) = (in_memory(), Path::new("saves/2048.json"));
    let first = Session::start(&Library::built_in(), RunSpec::new("2048")).unwrap().to_saved_run();
    let save = |number: u64| {
        let mut run = first.clone();
        (run.header.id, run.spec) = (number, RunSpec::new("2048").set("goal", number));
        store.saves().save(&run)
    };
    (1..=110).try_for_each(save).unwrap();
    assert_eq!(store.saves().list("2048").len(), 110);
    store.write_text(latest, "{").unwrap();
    save(111).unwrap();
    assert!(store.has(Path::new("saves/2048.json.damaged-1")));
    store.write_text(latest, r#"{"format": 3}"#).unwrap();
    assert!(matches!(save(112).unwrap_err().cause, Cause::Newer(3)));
}

#[test]
fn one_bad_number_costs_no_score() {
    for bad in ["-1", "NaN", "1e999", "\"many\"", "2.5", "18446744073709551616"] {
        let (store, path) = (in_memory(), Path::new("scores/g.json"));
        record(&store, Scoring::default(), "t", 7.0);
        store.scores().record(&Finish { result: Some(RunResult::default()), ..finish("t") }, 0).unwrap();
        let text = String::from_utf8(store.read_bytes(path).unwrap().unwrap()).unwrap();
        store.write_text(path, &text.replacen(r#""streak":0"#, &format!(r#""streak":{bad}"#), 1)).unwrap();
        let scores = store.scores().read("g").unwrap();
        assert_eq!((scores.best(&key("t")), scores.statistics[&key("t")].played), (Some(7.0), 1), "{bad}");
        assert!(store.take_warnings()[0].ends_with("g.json.damaged-1"));
    }
}

#[test]
fn a_change_of_settings_keeps_comments_unknown_keys_and_broken_lines() {
    let (store, path) = (in_memory(), Path::new("settings.toml"));
    let text =
        "# Mine\nformat = 1\nMuted = false # quiet\nfuture = 3\nlanguage = zh\ngames = { link = { mods = [] } }\n";
    store.write_text(path, text).unwrap();
    let before = store.settings().unwrap();
    let mut after = Settings { muted: true, ..before.clone() };
    after.games.entry("snake".into()).or_default().presets.insert("step".into(), "0.07".into());
    store.change_settings(&before, &after).unwrap();
    let text = String::from_utf8(store.read_bytes(path).unwrap().unwrap()).unwrap();
    assert!(text.starts_with("# Mine\nformat = 1\nMuted = true # quiet\nfuture = 3\n# language = zh\n"), "{text}");
    assert_eq!(store.settings().unwrap(), after);
}

#[test]
fn a_backup_restores_in_the_same_game_only() {
    let of_game = |name: &str| Store::new(Arc::new(Memory::default()), name.into(), name.into());
    let (old, new) = (of_game("one"), of_game("one"));
    record(&old, Scoring::default(), "t", 7.0);
    let backup = old.back_up().unwrap();
    new.restore(backup.as_bytes()).unwrap();
    assert_eq!(new.scores().read("g").unwrap().best(&key("t")), Some(7.0));
    assert!(of_game("other").restore(backup.as_bytes()).is_err());
    assert!(new.restore(backup.replace("scores/", "../").as_bytes()).is_err());
}

/// Whether `new` has all that `old` has.
fn holds(new: &Json, old: &Json) -> bool {
    match (new, old) {
        (Json::Object(new), Json::Object(old)) => {
            old.iter().all(|(key, old)| key == "format" || new.get(key).is_some_and(|new| holds(new, old)))
        }
        (Json::Array(new), Json::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn nothing_in_a_format_1_file_is_dropped() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-1");
    let (store, text) = (store_at(&folder), |file: &str| std::fs::read_to_string(folder.join(file)).unwrap());
    let saved = store.saves().load("snake", &store.saves().list("snake")[0]).unwrap().unwrap();
    assert!(holds(&json!(store.settings().unwrap()), &toml::from_str(&text("settings.toml")).unwrap()));
    assert!(holds(
        &json!(store.scores().read("mines").unwrap()),
        &serde_json::from_str(&text("scores/mines.json")).unwrap()
    ));
    assert!(holds(&json!(saved), &serde_json::from_str(&text("saves/snake.json")).unwrap()));
}

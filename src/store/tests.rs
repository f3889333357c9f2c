use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::Store;
use super::error::{Cause, StoreError};
use super::memory::Memory;
use super::saves::Shelf;
use super::scores::WHOLE_GAME;
use super::settings::{Settings, Theme};
use crate::model::profile::{self, Change};
use crate::model::record::{Finish, Ranked, RunResult, SavedRun, Scoring};
use crate::platform::desktop::store_at;
use crate::{Library, RunSpec, Session};

fn record(store: &Store, scoring: Scoring, table: &str, score: f64) -> Option<usize> {
    let play_file = format!("game g\n# {table} {score}\n");
    enter(store, Ranked { table: table.into(), scoring, score, seed: 1, play_file, ..Ranked::default() })
}

fn enter(store: &Store, ranked: Ranked) -> Option<usize> {
    store.record(&Finish { game: "g".into(), ranked: Some(ranked), ..Finish::default() }, 0).unwrap()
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
    let table = &store.scores("g").unwrap().tables["t"];
    assert_eq!(table.iter().map(|entry| entry.score as u8).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert!(table.iter().all(|entry| store.play_path("g", entry).is_file()));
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
    assert_eq!(store_at(folder.path()).scores("g").unwrap().tables.values().map(Vec::len).sum::<usize>(), 40);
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
    assert_eq!(store.saved_run("snake", &store.kept_runs("snake")[0]).unwrap().unwrap().seed, 7);

    // The table's key must still be the one that this level gives, and its play file must still win.
    let (scores, library) = (store.scores("mines").unwrap(), Library::built_in());
    let key = Session::start(&library, RunSpec::new("mines").set("map", "*.*.")).unwrap().score_key();
    let best = &scores.tables[&key][0];
    let play = crate::session::play_file::PlayFile::read(&store.play_path("mines", best), &library).unwrap();
    let mut session = play.start(&library).unwrap();
    play.commands().for_each(|command| _ = session.apply(command).unwrap());
    assert_eq!((session.status(), session.score()), (crate::Status::Won, best.score));
}

#[test]
fn a_run_that_ends_twice_keeps_only_its_better_score() {
    let store = in_memory();
    let record = |score: f64, seed, is_again| {
        let play_file = format!("# {score}");
        enter(&store, Ranked { table: "t".into(), score, seed, play_file, is_again, ..Ranked::default() })
    };
    let places = [record(5.0, 1, false), record(3.0, 2, false), record(9.0, 2, true), record(8.0, 2, true)];
    assert_eq!(places, [Some(0), Some(1), Some(0), None]);
    assert_eq!(store.scores("g").unwrap().tables["t"].iter().map(|entry| entry.score).collect::<Vec<_>>(), [9.0, 5.0]);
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
fn each_level_keeps_its_run_and_a_slip_does_not_push_out_one_that_was_given_up() {
    let store = in_memory();
    let save = |level: &str, seed, moves: usize| {
        let mut session = Session::start(&Library::built_in(), RunSpec::new("2048").level(level).seed(seed)).unwrap();
        ["left", "down", "right"].iter().cycle().take(moves).for_each(|line| _ = session.run(line));
        store.save_run(session.save()).unwrap();
    };
    let kept = || Vec::from_iter(store.kept_runs("2048").iter().map(|kept| (kept.shelf, kept.spec.seed.unwrap())));
    save("classic", 1, 30);
    save("tiny", 2, 2);
    assert_eq!(kept(), [(Shelf::Latest, 2), (Shelf::Left, 1)]);
    save("classic", 3, 2);
    save("classic", 4, 2);
    assert_eq!(kept(), [(Shelf::Latest, 4), (Shelf::Left, 2), (Shelf::GivenUp, 1)]);
    store.forget_run(&RunSpec::new("2048").level("tiny"), 2, false).unwrap();
    assert_eq!(kept(), [(Shelf::Latest, 4), (Shelf::GivenUp, 1)]);
}

#[test]
fn statistics_count_each_table_and_the_whole_game() {
    let store = in_memory();
    for (table, won) in [("a", true), ("a", true), ("b", false), ("a", true)] {
        let result = Some((table.into(), RunResult { won, score: None }));
        store.record(&Finish { game: "g".into(), result, ..Finish::default() }, 0).unwrap();
    }
    let all = store.scores("g").unwrap().statistics;
    let counts =
        ["a", "b", WHOLE_GAME].map(|key| (all[key].played, all[key].won, all[key].streak, all[key].best_streak));
    assert_eq!(counts, [(3, 3, 3, 3), (1, 0, 0, 0), (4, 3, 1, 2)]);
}

#[test]
fn a_restarted_run_that_is_saved_before_it_draws_is_still_unranked_when_it_does() {
    let library = Library::built_in();
    let mut session = Session::start(&library, RunSpec::new("mines")).unwrap();
    ["restart", "flag 1 1"].into_iter().for_each(|line| _ = session.run(line).unwrap());
    let (mut resumed, _) = Session::resume(&library, &session.save(), None, Default::default()).unwrap();
    assert_eq!(resumed.unranked(), None);
    resumed.run("dig 5 5").unwrap();
    assert_eq!(resumed.unranked(), Some("it restarted a board that was already seen"));
}

#[test]
fn a_damaged_run_on_the_shelf_is_set_aside_and_the_oldest_of_a_full_shelf_can_be_taken_up() {
    let folder = tempfile::tempdir().unwrap();
    let (store, first) =
        (store_at(folder.path()), Session::start(&Library::built_in(), RunSpec::new("2048")).unwrap().save());
    let save = |goal: usize| {
        store.save_run(SavedRun { spec: RunSpec::new("2048").set("goal", goal), ..first.clone() }).unwrap()
    };
    let shelf = || std::fs::read_dir(folder.path().join("saves/2048")).unwrap().map(|entry| entry.unwrap().path());
    [0, 1].into_iter().for_each(save);
    std::fs::write(shelf().find(|path| !path.ends_with("index.json")).unwrap(), "{").unwrap();
    [0, 1].into_iter().for_each(save);
    assert_eq!(shelf().filter(|path| path.extension().is_some_and(|kind| kind == "damaged-1")).count(), 1);
    (2..=100).chain([0]).for_each(save);
    assert_eq!(store.kept_runs("2048")[0].spec.set[0].1, "0");

    std::fs::write(folder.path().join("saves/2048/index.json"), r#"{"format": 2}"#).unwrap();
    assert!(matches!(store.save_run(first).unwrap_err().cause, Cause::Newer(2)));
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
    let saved = store.saved_run("snake", &store.kept_runs("snake")[0]).unwrap().unwrap();
    assert!(holds(&json!(store.settings().unwrap()), &toml::from_str(&text("settings.toml")).unwrap()));
    assert!(holds(&json!(store.scores("mines").unwrap()), &serde_json::from_str(&text("scores/mines.json")).unwrap()));
    assert!(holds(&json!(saved), &serde_json::from_str(&text("saves/snake.json")).unwrap()));
}

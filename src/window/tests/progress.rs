//! Wins, results and saved runs, through edits and across windows.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::*;
use crate::console;
use crate::play::LaunchOptions;
use crate::store::saves::SaveKind;
use crate::store::scores::WHOLE_GAME;

const A: &str = "; A\n#####\n#@$.#\n#####\n\n";
const B: &str = "; B\n######\n#@ $.#\n######\n\n";

impl Project {
    pub(super) fn write(&self, file: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    fn standings(&self, store: &Store, game: &str) -> Json {
        let lines = console::scores::lines(&self.library(), store, Some(game)).unwrap();
        lines.iter().map(|line| json!([line["level"], line["won"], line["best"]])).collect()
    }
}

impl TestApp {
    pub(super) fn playing(library: Library, store: &Store, spec: RunSpec, keys: &'static str) -> Self {
        let mut window = Self::new(library, store, Some(spec));
        window.play(keys);
        window
    }

    fn play(&mut self, keys: &'static str) {
        self.keys(keys);
        (0..12).for_each(|_| _ = self.send([]));
    }

    fn go(&mut self, route: Route) {
        self.app.navigator.follow(Some(route), &mut self.app.shell);
        self.send([]);
    }
}

fn actions_of_saves(store: &Store, game: &str) -> Vec<usize> {
    store.saves().list(game).iter().map(|kept| kept.header.actions).collect()
}

#[test]
fn a_win_stays_with_its_level_when_the_pack_is_reordered_and_not_when_its_map_is_edited() {
    let (project, store) = (Project::new(PAINTER), empty_store());
    project.write("levels/sokoban/mine.xsb", &[A, B].concat());
    TestApp::playing(project.library(), &store, RunSpec::new("sokoban").level("mine:2"), "right right");
    project.write("levels/sokoban/mine.xsb", &[&B.replace("; B", "; Renamed"), A].concat());
    assert_eq!(project.standings(&store, "sokoban"), json!([["mine:1", true, 2]]));
    project.write("levels/sokoban/mine.xsb", &[&B.replace("@ $", " @$"), A].concat());
    assert_eq!(project.standings(&store, "sokoban"), json!([[null, true, 2]]));
}

#[test]
fn scores_stay_with_their_levels_when_a_default_changes_or_an_option_is_added() {
    let script = |options: &str| {
        format!(
            "game.options = {{ {options} }} game.actions = {{ a = {{ on = 'a' }} }}
function game.start() end function game.a() state.score = level.size run.win() end"
        )
    };
    let (project, store) = (Project::new(&script("size = { default = 5 }")), empty_store());
    project.write("levels/g/big.toml", "size = 5");
    project.write("levels/g/small.toml", "size = 3");
    TestApp::playing(project.library(), &store, RunSpec::new("g").level("big"), "a");
    project.save(&script("size = { default = 3 }, mode = { default = 1 }"));
    for level in ["small", "big"] {
        TestApp::playing(project.library(), &store, RunSpec::new("g").level(level), "a");
    }
    assert_eq!(project.standings(&store, "g"), json!([["big", true, 5], ["small", true, 3]]));
    assert_eq!(store.scores().read("g").unwrap().tables.len(), 2);
}

#[test]
fn an_idle_window_neither_replaces_a_newer_run_nor_brings_back_a_finished_one() {
    let store = empty_store();
    let [mut idle, mut also_idle] = [(); 2].map(|()| {
        let mut window = TestApp::exported("sokoban", &store, Surroundings::Page);
        window.play("up down");
        window
    });
    let mut newer = TestApp::exported("sokoban", &store, Surroundings::Page);
    newer.play("up down up down");
    idle.app.store_now();
    assert_eq!(actions_of_saves(&store, "sokoban"), [8]);
    let solution = crate::search::solve(newer.session(), Default::default()).unwrap().moves();
    newer.app.drive(|session, _| solution.iter().for_each(|line| _ = session.run(line)));
    newer.rest();
    also_idle.app.store_now();
    assert_eq!(actions_of_saves(&store, "sokoban"), [0; 0]);
}

#[test]
fn two_windows_that_play_on_from_one_save_both_keep_their_runs() {
    let store = empty_store();
    let mut first = TestApp::exported("sokoban", &store, Surroundings::Page);
    first.play("up down");
    let mut second = TestApp::exported("sokoban", &store, Surroundings::Page);
    for _ in 0..2 {
        first.play("up down");
        second.play("down up down up");
    }
    assert_eq!(actions_of_saves(&store, "sokoban"), [10, 6]);
}

#[test]
fn a_tile_goes_on_with_its_saved_run_which_can_be_deleted() {
    let store = empty_store();
    let mut window = TestApp::playing(Library::built_in(), &store, RunSpec::new("sokoban"), "up down");
    for made in [2.0, 4.0] {
        window.go(Route::Back);
        window.click(pos2(130.0, 90.0));
        assert_eq!(window.session().score(), made);
        window.play("up down");
    }
    let manifest = window.session().manifest().clone();
    window.go(Route::Back);
    window.go(Route::SavedRuns("sokoban".into(), manifest));
    window.play("right enter");
    assert_eq!(store.saves().list("sokoban").iter().map(|kept| kept.kind).collect::<Vec<_>>(), [SaveKind::Latest]);
    window.play("enter");
    assert_eq!(store.saves().list("sokoban"), []);
}

#[test]
fn a_win_that_is_undone_left_and_won_again_is_one_result() {
    let (store, spec) = (empty_store(), RunSpec::new("sokoban").set("map", "######\n#@ $.#\n######"));
    let mut window = TestApp::playing(Library::built_in(), &store, spec, "right right");
    window.play("ctrl+z");
    window.go(Route::Back);
    window.go(Route::Continue("sokoban".into(), Box::new(store.saves().latest("sokoban").unwrap())));
    window.play("right");
    let scores = store.scores().read("sokoban").unwrap();
    assert_eq!((window.session().status(), scores.statistics[WHOLE_GAME].played), (Status::Won, 1));
    assert_eq!(scores.tables.values().flatten().count(), 1);
}

#[test]
fn a_tie_is_a_tie_two_people_have_their_own_counts_and_two_computers_have_none() {
    let project = Project::new(
        "game.actions = { tie = { on = 't' }, second = { on = 's' } }
game.search = { turn = function() return 1 end, players = { 'A', 'B' }, computer = { 2 } }
function game.start() end
function game.tie() run.tie() end
function game.second() run.winner(2) end",
    );
    let statistics_after = |seats: [&str; 2], key| {
        let (store, spec) = (empty_store(), RunSpec::new("g").set("seat1", seats[0]).set("seat2", seats[1]));
        let mut window = TestApp::playing(project.library(), &store, spec, key);
        window.rest();
        assert!(window.session().snapshot().ending.is_some());
        let all = store.scores().read("g").unwrap().statistics.remove(WHOLE_GAME);
        all.map(|all| (all.played, all.won, all.ties, Vec::from_iter(all.between_people)))
    };
    assert_eq!(statistics_after(["person", "easy"], "t"), Some((1, 0, 1, vec![])));
    assert_eq!(statistics_after(["person", "person"], "s"), Some((0, 0, 0, vec![(2, 1)])));
    assert_eq!(statistics_after(["easy", "easy"], "q"), None);
}

#[test]
fn a_daily_puzzle_has_one_board_and_one_start_whatever_is_dug_or_owned() {
    let open = |game: &str, store: &Store| {
        let mut window = TestApp::new(Library::built_in(), store, None);
        window.go(Route::Daily(game.into()));
        window
    };
    let mines = [pos2(400.0, 300.0), pos2(600.0, 500.0)].map(|at| {
        let mut window = open("mines", &empty_store());
        assert_eq!((window.session().time(), window.session().unranked()), (0.0, None));
        window.click(at);
        window.session().state()["mines"].clone()
    });
    assert!(mines[0] == mines[1] && mines[0].to_string().contains('1'));

    let (rich, profile) = (empty_store(), r#"{"format":1,"profile":{"gold":500}}"#);
    rich.write_text(Path::new("profiles/delve.json"), profile).unwrap();
    let mut window = open("delve", &rich);
    assert_eq!(window.session().snapshot(), open("delve", &empty_store()).session().snapshot());
    window.play("f2");
    assert_eq!(window.session().snapshot().profile()["gold"], 500);
}

#[test]
fn a_link_gives_the_same_board_after_any_first_dig() {
    let library = Library::built_in();
    let mut own = Session::start(&library, RunSpec::new("mines").level("expert")).unwrap();
    own.run("dig 3 3").unwrap();
    let opening = Launch::wanted(&Default::default(), &library, LaunchOptions::of_run(&own), Session::start);
    let Ok(Launch::Run(mut friends)) = opening else { panic!("it opens no run") };
    friends.run("dig 12 20").ok();
    assert_eq!(friends.state()["mines"], own.state()["mines"]);
}

#[test]
fn the_painter_keeps_a_computed_levels_title_and_options_and_two_windows_get_two_files() {
    let project = Project::new(&format!("{PAINTER}game.options.jump = {{ default = 1 }}"));
    project
        .write("levels/g/pack.lua", "return { { title = { en = 'Far', zh = '远' }, jump = 2, map = ('.'):rep(2) } }");
    let store = crate::platform::desktop::store_at(project.0.path());
    let open = || TestApp::playing(project.library(), &store, RunSpec::new("g").level("pack:1"), "f3");
    let [mut first, mut second] = [open(), open()];
    first.keys("space ctrl+s");
    second.keys("right space ctrl+s");
    for (level, row) in [("painted-1", "x."), ("painted-2", ".x")] {
        let painted = Session::start(&project.library(), RunSpec::new("g").level(level)).unwrap();
        let (title, jump) = (painted.level_title(), painted.rules().level_options()["jump"].as_whole());
        assert_eq!((&*title.english, title.others.len(), jump), ("Far", 1, Some(2)));
        assert_eq!(painted.text().unwrap(), [row]);
    }
}

#[test]
fn after_a_reload_f6_saves_a_test_that_passes_and_f8_replays() {
    let script = |points| format!("{PAINTER}function game.a() state.score = (state.score or 0) + {points} end");
    let project = Project::new(&script(1));
    let store = crate::platform::desktop::store_at(project.0.path());
    let mut window = TestApp::playing(project.library(), &store, RunSpec::new("g"), "a a f12");
    let saved = project.write("scripts/g/game.lua", &script(100));
    window.frame(Input { changed_files: vec![saved], ..Input::default() });
    window.keys("f6");
    assert!(text(&store, &project.0.path().join("tests/plays/g/recorded-1.play")).contains("expect score 200\n"));
    assert_eq!(window.session().score(), 2.0);
    window.keys("f8");
    assert_eq!(window.session().score(), 200.0);
}

#[test]
fn old_saves_follow_their_levels_and_stay_ranked_and_so_does_a_run_whose_pack_is_reordered() {
    let (project, store) = (Project::new(PAINTER), empty_store());
    project.write("levels/sokoban/mine.xsb", &[A, B].concat());
    let mut session = Session::start(&project.library(), RunSpec::new("sokoban").level("mine:2")).unwrap();
    session.run("right").unwrap();
    let mut old = json!(session.to_saved_run());
    (old["format"], old["scripts_hash"]) = (json!(1), json!("of another release"));
    old.as_object_mut().unwrap().remove("header");
    store.write_text(Path::new("saves/sokoban/left.json"), &old.to_string()).unwrap();
    project.write("levels/sokoban/mine.xsb", &[B, A].concat());
    session.reload().unwrap();
    assert_eq!((&*session.spec().level, session.unranked()), ("mine:1", None));

    let entry = crate::progress::saved_runs(&project.library(), &store, "sokoban").remove(0);
    assert_eq!((&*entry.spec.level, entry.header.title.clone()), ("mine:1", Some("B".into())));
    let mut window = TestApp::new(project.library(), &store, None);
    window.go(Route::Continue("sokoban".into(), Box::new(entry)));
    assert_eq!((window.session().score(), window.session().unranked()), (1.0, None));
}

#[test]
fn another_default_map_is_another_level() {
    let script = |map: &str| format!("{PAINTER}game.options.map.default = '{map}' function game.a() run.win() end");
    let (project, store) = (Project::new(&script("..")), empty_store());
    TestApp::playing(project.library(), &store, RunSpec::new("g"), "a");
    project.save(&script("x."));
    assert_eq!(project.standings(&store, "g"), json!([[null, true, 0]]));
}

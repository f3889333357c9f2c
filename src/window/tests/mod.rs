//! Whole frames, from raw input to triangles, with no display and no disk to store on.

mod packs;
mod progress;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use egui::{Pos2, Vec2, pos2, vec2};

use super::route::Route;
use super::services::{Clock, PlatformServices};
use super::sound::{Fill, SoundDevice};
use super::text::fonts::Fonts;
use super::{App, Input, PlatformRequest, Scene};
use crate::content::library::Library;
use crate::model::run::snapshot::Status;
use crate::model::run::spec::RunSpec;
use crate::play::input::event::{Button, RawInput};
use crate::play::tests::rig::{PAINTER, Project, Stepwise, key};
use crate::play::{Capabilities, Launch, Surroundings};
use crate::session::Session;
use crate::store::Store;
use crate::store::memory::Memory;
use crate::store::write_queue::Inline;

const PHONES: [Vec2; 2] = [vec2(360.0, 740.0), vec2(740.0, 360.0)];

impl Clock for Rc<Cell<f64>> {
    fn seconds(&self) -> f64 {
        self.get()
    }

    fn date(&self) -> u64 {
        0
    }
}

struct Silence;

impl SoundDevice for Silence {
    fn open(&mut self, _: Fill) {}
}

struct TestApp {
    app: App,
    clock: Rc<Cell<f64>>,
    platform_requests: Vec<PlatformRequest>,
    is_closed: bool,
    size: Vec2,
}

fn empty_store() -> Store {
    Store::new(Arc::new(Memory::default()), PathBuf::new(), PathBuf::new())
}

impl TestApp {
    fn new(library: Library, store: &Store, spec: Option<RunSpec>) -> Self {
        let opening =
            spec.map_or(Launch::Picker, |spec| Launch::Run(Box::new(Session::start(&library, spec).unwrap())));
        Self::of(library, store, Capabilities::whole(), opening)
    }

    /// A game that was exported by itself.
    fn exported(game: &str, store: &Store, place: Surroundings) -> Self {
        let capabilities = Capabilities {
            only_game: Some(game.into()),
            has_tools: false,
            surroundings: place,
            ..Capabilities::whole()
        };
        let session = Session::start(&Library::built_in(), RunSpec::new(game)).unwrap();
        Self::of(Library::built_in(), store, capabilities, Launch::Return(Box::new(session)))
    }

    fn of(library: Library, store: &Store, capabilities: Capabilities, opening: Launch) -> Self {
        let clock = Rc::<Cell<f64>>::default();
        let platform = PlatformServices {
            library,
            store: store.clone(),
            clock: Box::new(clock.clone()),
            sound_device: Box::new(Silence),
            new_executor: || Box::new(Inline),
            searcher: Rc::new(Stepwise),
            locale: "en".into(),
            capabilities,
            fonts: Fonts::built_in(),
            draw_emoji: super::paint::draw_emoji,
            find_font: Box::new(|_| None),
        };
        let mut window = Self {
            app: App::new(platform, opening),
            clock,
            platform_requests: Vec::new(),
            is_closed: false,
            size: vec2(1000.0, 720.0),
        };
        window.send([]);
        window
    }

    fn frame(&mut self, input: Input) -> Scene {
        self.clock.set(self.clock.get() + 0.05);
        let output = self.app.frame(Input { size: self.size, density: 1.0, ..input });
        self.platform_requests.extend(output.platform_requests);
        self.is_closed = output.wait.is_none();
        output.scene
    }

    fn send(&mut self, raw_inputs: impl IntoIterator<Item = RawInput>) -> Scene {
        self.frame(Input { raw_inputs: raw_inputs.into_iter().collect(), ..Input::default() })
    }

    fn keys(&mut self, chords: &'static str) {
        self.send(chords.split(' ').flat_map(|chord| [key(chord, true), key(chord, false)]));
    }

    fn click(&mut self, at: Pos2) {
        self.send([true, false].map(|is_down| RawInput::Button { at, button: Button::Left, is_down }));
    }

    fn rest(&mut self) {
        (0..40).for_each(|_| _ = self.send([]));
    }

    fn session(&self) -> &Session {
        self.app.navigator.play().expect("no run is on top").play.session()
    }
}

fn text(store: &Store, path: &Path) -> String {
    String::from_utf8(store.read_bytes(path).unwrap().unwrap()).unwrap()
}

#[test]
fn a_ranked_win_by_keyboard_alone_is_stored_with_its_play_file_and_leads_on() {
    let (project, store) = (Project::new(PAINTER), empty_store());
    std::fs::remove_dir_all(project.0.path().join("scripts")).unwrap();
    std::fs::create_dir_all(project.0.path().join("levels/mines")).unwrap();
    std::fs::write(project.0.path().join("levels/mines/classic.toml"), "map = '*.*.'").unwrap();
    let mut window = TestApp::new(project.library(), &store, None);
    window.keys("down down down right enter enter right right space right right enter");
    window.rest();
    let scores = store.scores().read("mines").unwrap();
    let best = &scores.tables[&window.session().conditions().key()][0];
    assert_eq!(text(&store, &store.scores().play_path("mines", best)), window.session().play_file());
    window.keys("enter");
    assert_eq!((&*window.session().spec().level, &*scores.wins[0].name), ("beginner", "classic"));
}

#[test]
fn typing_in_the_picker_finds_a_game_by_its_title_first() {
    let store = empty_store();
    let mut window = TestApp::new(Library::built_in(), &store, None);
    window.keys("/");
    window.frame(Input { raw_inputs: vec![RawInput::Pasted("su".into())], ..Input::default() });
    window.keys("down enter enter");
    assert_eq!(window.session().spec().game, "sudoku");
}

#[test]
fn a_run_that_was_left_is_continued_from_the_picker_with_its_undo() {
    let store = empty_store();
    let mut first = TestApp::new(Library::built_in(), &store, Some(RunSpec::new("2048").set("map", "11\n..")));
    first.keys("left");
    let left = first.session().snapshot().clone();
    first.frame(Input { must_quit: true, ..Input::default() });
    let mut second = TestApp::new(Library::built_in(), &store, None);
    second.click(pos2(230.0, 337.0));
    assert_eq!((first.is_closed, &second.session().snapshot().state), (true, &left.state));
    second.keys("ctrl+z");
    assert_eq!(second.session().board().unwrap().values(), [2, 2, 0, 0]);
}

#[test]
fn full_screen_and_paste_do_not_disturb_a_run() {
    let store = empty_store();
    let mut window = TestApp::new(Library::built_in(), &store, Some(RunSpec::new("mines")));
    window.keys("f11 ctrl+v");
    assert_eq!(
        (&window.platform_requests[..], window.session().status()),
        (&[PlatformRequest::FullScreen(true)][..], Status::Playing)
    );
    assert!(store.settings().unwrap().full_screen);
}

#[test]
fn a_text_field_cuts_and_pastes() {
    let mut window = TestApp::new(Library::built_in(), &empty_store(), Some(RunSpec::new("2048")));
    window.click(pos2(30.0, 27.0));
    window.click(pos2(850.0, 256.0));
    window.send("12".chars().map(RawInput::Typed));
    window.keys("ctrl+a ctrl+x ctrl+v");
    assert_eq!(window.platform_requests, [PlatformRequest::Copy("12".into()), PlatformRequest::Paste]);
    window.send([RawInput::Pasted("3\r\n".into()), RawInput::Typed('4')]);
    window.click(pos2(130.0, 90.0));
    assert_eq!(window.session().seed(), 34);
}

#[test]
fn a_press_on_a_button_that_is_never_let_go_does_not_click_it() {
    let mut window = TestApp::new(Library::built_in(), &empty_store(), Some(RunSpec::new("mines")));
    let pause = pos2(930.0, 27.0);
    window.send([RawInput::Button { at: pause, button: Button::Left, is_down: true }, RawInput::ReturnedEmpty]);
    assert_eq!(window.session().status(), Status::Playing);
    window.click(pause);
    assert_eq!(window.session().status(), Status::Paused);
    window.click(pos2(500.0, 534.0));
    assert!(window.is_closed);
}

#[test]
fn a_still_board_gives_the_same_scene_and_a_key_changes_the_very_next() {
    let mut window = TestApp::new(Library::built_in(), &empty_store(), Some(RunSpec::new("mines")));
    window.rest();
    let still = window.send([]);
    assert!(window.send([]) == still);
    assert!(window.send([key("right", true)]) != still);
}

#[test]
fn the_painter_keeps_unsaved_work_beside_its_level() {
    let (project, store) = (Project::new(PAINTER), empty_store());
    let mut window = TestApp::new(project.library(), &store, Some(RunSpec::new("g").set("map", "..\n..")));
    window.keys("f3 space down space ctrl+z f5");
    assert_eq!(window.session().text().unwrap(), ["x.", ".."]);
    window.keys("f3 escape");
    let kept = crate::content::disk::absolute("levels/g/painted-1.toml.unsaved-1".as_ref());
    assert_eq!(text(&store, &kept), "map = \"\"\"\nx.\n..\n\"\"\"\n");
}

#[test]
fn a_saved_map_is_tried_by_its_levels_name() {
    let (project, store) = (Project::new(PAINTER), crate::platform::desktop::store_at(Path::new("unused")));
    let mut window = TestApp::new(project.library(), &store, Some(RunSpec::new("g").set("map", "..")));
    window.keys("f3 space ctrl+s f5");
    assert_eq!(window.session().spec().level, "painted-1");
}

#[test]
fn the_painter_leaves_alone_a_level_whose_bytes_it_would_lose() {
    let (project, store) = (Project::new(PAINTER), crate::platform::desktop::store_at(Path::new("unused")));
    let (level, latin) = (project.0.path().join("level.toml"), b"title = 'caf\xe9'\nmap = '..'");
    std::fs::write(&level, latin).unwrap();
    let mut window = TestApp::new(project.library(), &store, Some(RunSpec::new("g").level(level.to_str().unwrap())));
    window.keys("f3 space ctrl+s escape");
    assert_eq!(std::fs::read(&level).unwrap(), latin);
    assert!(text(&store, &level.with_added_extension("unsaved-1")).contains("x."));
}

#[test]
fn an_export_opens_on_the_run_that_was_left_and_has_no_tools_and_no_picker() {
    let store = empty_store();
    let mut first = TestApp::exported("2048", &store, Surroundings::Page);
    first.keys("left up right f12 f3 f6 ctrl+q");
    assert!(!first.app.navigator.play().unwrap().play.controller().is_inspecting());
    first.app.store_now();
    let mut second = TestApp::exported("2048", &store, Surroundings::Page);
    assert_eq!(second.session().snapshot().state, first.session().snapshot().state);
    second.click(pos2(30.0, 27.0));
    second.keys("escape escape enter");
    assert_eq!((&*second.session().spec().game, second.is_closed), ("2048", false));
}

#[test]
fn leaving_an_archive_that_was_dropped_goes_home() {
    let mut window = TestApp::exported("2048", &empty_store(), Surroundings::Visit);
    window.click(pos2(30.0, 27.0));
    window.keys("escape");
    assert_eq!((&window.platform_requests[..], window.is_closed), (&[PlatformRequest::GoHome][..], true));
}

#[test]
fn the_inspectors_export_button_exports_the_level_and_mods_on_screen() {
    let (project, spec) = (Project::new(PAINTER), RunSpec::new("mines").level("expert").with_mod("torus"));
    let mut window = TestApp::new(project.library(), &empty_store(), Some(spec.clone().seed(3)));
    window.keys("f12");
    window.click(pos2(930.0, 678.0));
    window.keys("enter");
    let file = crate::content::disk::absolute(project.0.path()).join("exports/mines.html");
    assert_eq!(window.platform_requests, [PlatformRequest::Export { spec, file }]);
}

#[test]
fn on_a_phone_nothing_is_scaled_down_and_the_board_gets_the_shorter_side() {
    for (game, size) in Library::built_in().game_names().iter().flat_map(|game| PHONES.map(|size| (game, size))) {
        let mut window = TestApp::exported(game, &empty_store(), Surroundings::Page);
        window.size = size;
        window.rest();
        let (scene, area) = (window.send([]), window.app.navigator.play().unwrap().play.camera().area);
        assert!(scene.pixels_per_point == 1.0 && area.size().min_elem() > 350.0, "{game} at {size}: {area}");
    }
}

#[test]
fn the_painter_makes_a_map_harder_in_one_step_of_undo_and_plays_each_solution() {
    let spec = RunSpec::new("sokoban").level("01-corner").seed(1);
    let mut window = TestApp::new(Library::built_in(), &empty_store(), Some(spec));
    let mut moves_shown_after = |keys| {
        window.keys(keys);
        (0..5).for_each(|_| window.rest());
        window.keys("f6");
        (0..4).for_each(|_| window.rest());
        let (status, moves) = (window.session().status(), window.session().score());
        window.keys("escape");
        window.rest();
        (status == Status::Won).then_some(moves)
    };
    assert_eq!(moves_shown_after("f3"), Some(7.0));
    assert!(moves_shown_after("f7") > Some(7.0));
    assert_eq!(moves_shown_after("ctrl+z"), Some(7.0));
}

#[test]
fn a_games_page_comes_back_to_the_level_that_was_played() {
    let mut window =
        TestApp::new(Library::built_in(), &empty_store(), Some(RunSpec::new("sokoban").level("campaign:30")));
    window.keys("escape");
    window.rest();
    window.click(pos2(30.0, 27.0));
    window.rest();
    window.keys("enter");
    assert_eq!(window.session().spec().level, "campaign:30");
}

#[test]
fn everyone_gets_the_same_daily_puzzle_and_only_the_first_try_is_ranked() {
    let open_daily = |store: &Store, then: &'static str| {
        let mut window = TestApp::new(Library::built_in(), store, None);
        window.app.navigator.follow(Some(Route::Daily("2048".into())), &mut window.app.shell);
        window.rest();
        let opened = (window.session().state(), window.session().unranked().is_none());
        window.keys(then);
        window.rest();
        opened
    };
    let store = empty_store();
    let (first, elsewhere) = (open_daily(&store, "f1"), open_daily(&empty_store(), "f1"));
    assert_eq!((first.1, &elsewhere), (true, &first));
    assert_eq!(open_daily(&store, "left down right up left down f5 left"), first);
    assert!(!open_daily(&store, "f1").1);
}

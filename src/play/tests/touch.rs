//! Fingers on the board, keys on the screen, and a program at the controls.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use super::rig::{PAINTER, Project, Rig};
use crate::model::manifest::input::Input;
use crate::model::run::spec::RunSpec;
use crate::play::input::event::{Button, Phase, RawInput, Touch};
use crate::play::input::pad::{self, Face};

const MIDDLE: Pos2 = pos2(300.0, 300.0);

pub fn finger(finger: u32, phase: Phase, at: Pos2) -> RawInput {
    RawInput::Touch(Touch { finger, at, phase })
}

pub fn stroke(from: Pos2, steps: &[Vec2]) -> Vec<RawInput> {
    let (mut raw_inputs, mut at) = (vec![finger(0, Phase::Began, from)], from);
    for &step in steps {
        at += step;
        raw_inputs.push(finger(0, Phase::Moved, at));
    }
    raw_inputs.push(finger(0, Phase::Ended, at));
    raw_inputs
}

fn mines() -> Rig {
    Rig::new(RunSpec::new("mines").set("map", "*.*.\n....\n*.*."))
}

/// Puts the keys for `inputs` below the board, and returns their middles.
pub fn place<const KEYS: usize>(rig: &mut Rig, inputs: [Input; KEYS]) -> [Pos2; KEYS] {
    let middles: [Pos2; KEYS] = std::array::from_fn(|at| pos2(50.0 + 100.0 * at as f32, 700.0));
    rig.play
        .place_pad(middles.map(|at| Rect::from_center_size(at, Vec2::splat(50.0))).into_iter().zip(inputs).collect());
    middles
}

#[test]
fn a_tap_clicks_even_if_it_slips_and_a_long_press_right_clicks_once() {
    let mut rig = mines();
    rig.send(stroke(rig.at((1, 2)), &[vec2(8.0, 8.0)]));
    rig.send([finger(0, Phase::Began, rig.at((1, 1)))]);
    rig.pass(0.2);
    assert_eq!(rig.moves(), ["dig 1 2"]);
    rig.pass(1.0);
    rig.send([finger(0, Phase::Ended, rig.at((1, 1)))]);
    assert_eq!((rig.moves(), rig.play.pointer_cell()), (vec!["dig 1 2".into(), "flag 1 1".into()], None));
}

#[test]
fn a_tap_is_still_a_tap_when_a_slow_frame_comes_between_its_ends() {
    let mut rig = mines();
    rig.send([finger(0, Phase::Began, rig.at((1, 2)))]);
    rig.frame(0.6, [finger(0, Phase::Ended, rig.at((1, 2)))]);
    assert_eq!(rig.moves(), ["dig 1 2"]);
}

#[test]
fn a_touch_that_is_cancelled_or_loses_the_focus_does_nothing() {
    let mut rig = mines();
    let at = rig.at((1, 2));
    rig.send([finger(0, Phase::Began, at), finger(0, Phase::Cancelled, at)]);
    rig.send([finger(0, Phase::Began, at), RawInput::Focus(false), RawInput::Focus(true), finger(0, Phase::Ended, at)]);
    rig.pass(1.0);
    assert_eq!(rig.moves(), ["pause"]);
}

#[test]
fn a_swipe_is_one_arrow_key_and_in_a_realtime_game_each_turn_is_another() {
    let there_and_across = [vec2(0.0, 40.0), vec2(0.0, 40.0), vec2(40.0, 0.0), vec2(40.0, 0.0)];
    let mut tiles = Rig::new(RunSpec::new("2048").set("map", "1...\n....\n....\n...."));
    tiles.send(stroke(MIDDLE, &there_and_across));
    assert_eq!(tiles.moves(), ["down"]);
    let mut snake = Rig::new(RunSpec::new("snake"));
    snake.send(stroke(MIDDLE, &there_and_across));
    assert_eq!(snake.moves(), ["down 2", "right 2"]);
}

#[test]
fn a_pinch_zooms_about_its_middle_and_then_a_drag_pans() {
    let mut rig = Rig::new(RunSpec::new("mines").level("expert"));
    let (before, centre) = (rig.play.camera().projection.cell, rig.at((8, 15)));
    let both = |phase, reach: f32| [0, 1].map(|at| finger(at, phase, centre + vec2(reach * (at as f32 - 0.5), 0.0)));
    rig.send([both(Phase::Began, 50.0), both(Phase::Moved, 150.0), both(Phase::Ended, 150.0)].concat());
    assert!((rig.play.camera().projection.cell / before - 3.0).abs() < 0.2);
    assert!(rig.at((8, 15)).distance(centre) < 3.0);
    rig.send(stroke(MIDDLE, &[vec2(50.0, 0.0), vec2(50.0, 0.0)]));
    assert!((rig.at((8, 15)).x - centre.x - 100.0).abs() < 3.0);
    assert!(rig.moves().is_empty());
}

#[test]
fn a_held_click_follows_the_finger() {
    let script = PAINTER.replace("on = 'click'", "on = 'p'").replace("'right_click'", "'click'");
    let mut rig = Project::new(&script).play();
    rig.send(stroke(rig.at((1, 1)), &[rig.at((2, 3)) - rig.at((1, 1))]));
    assert_eq!(rig.moves(), ["aim 1 1 true", "aim 2 3 false"]);
}

#[test]
fn only_what_a_finger_could_not_otherwise_do_gets_a_key_on_the_screen() {
    let names = |game| {
        let keys = pad::keys(Rig::new(RunSpec::new(game)).play.session().manifest(), &[]);
        let firsts = keys.iter().filter(|key| !matches!(key.face, Face::SecondArrow(_)));
        let mut names: Vec<&str> = firsts.map(|key| key.input.name()).collect();
        names.sort();
        (names.join(" "), keys.len())
    };
    assert_eq!(names("link"), ("".into(), 0));
    assert_eq!(names("mines"), ("middle_click right_click".into(), 2));
    assert_eq!(names("blocks"), ("c down left right space up z".into(), 7));
    assert_eq!(names("snake"), ("down left right up".into(), 8));
}

#[test]
fn one_finger_holds_a_key_on_the_screen_while_another_taps() {
    let mut rig = Rig::new(RunSpec::new("blocks"));
    let [left, turn] = place(&mut rig, ["left", "up"].map(|key| Input::Key(key.into())));
    rig.send([finger(1, Phase::Began, left), finger(2, Phase::Began, turn), finger(2, Phase::Ended, turn)]);
    rig.send([finger(1, Phase::Moved, MIDDLE), finger(1, Phase::Ended, MIDDLE)]);
    assert_eq!(rig.moves(), ["left true", "rotate", "left false"]);
}

#[test]
fn the_key_of_an_action_on_a_cell_chooses_what_taps_do_until_it_is_pressed_again() {
    let mut rig = Project::new(PAINTER).play();
    let [key] = place(&mut rig, [Input::Key("q".into())]);
    for at in [key, rig.at((1, 2)), key, rig.at((3, 4))] {
        rig.send(stroke(at, &[]));
    }
    assert_eq!(rig.moves(), ["aim 1 2 true", "aim 1 2 false", "paint 3 4"]);
}

#[test]
fn such_a_key_chooses_what_the_mouse_does_too() {
    let mut rig = Project::new(PAINTER).play();
    let [key] = place(&mut rig, [Input::Key("q".into())]);
    rig.send(stroke(key, &[]));
    rig.click(Button::Left, (1, 2));
    assert_eq!(rig.moves(), ["aim 1 2 true", "aim 1 2 false"]);
}

#[test]
fn a_program_gets_the_run_from_its_start_and_keeps_the_clock_until_a_person_joins_in() {
    let mut rig = Rig::new(RunSpec::new("2048").set("map", "1.\n.."));
    rig.pass(1.0);
    rig.play.drive(|session| session.run("wait 0.25")).0.unwrap();
    rig.pass(1.0);
    assert_eq!(rig.play.session().time(), 0.25);
    rig.keys("down");
    rig.pass(1.0);
    assert!(rig.play.drive(|session| session.time()).0 > 1.0);
}

#[test]
fn a_slow_tap_spends_no_hint_and_two_thumbs_both_count() {
    let mut rig = Rig::new(RunSpec::new("link").seed(1));
    let cells = [rig.at((2, 2)), rig.at((3, 5))];
    rig.send([finger(0, Phase::Began, cells[0])]);
    rig.pass(1.0);
    rig.send([finger(0, Phase::Ended, cells[0])]);
    rig.send([Phase::Began, Phase::Ended].map(|phase| [1, 0].map(|at| finger(at as u32, phase, cells[at]))).concat());
    assert_eq!(rig.moves(), ["pick 2 2", "pick 3 5", "pick 2 2"]);
}

#[test]
fn a_finger_that_rests_first_still_sweeps_with_the_left_button() {
    let mut rig = Rig::new(RunSpec::new("nonogram").seed(1));
    let (from, to) = (rig.at((1, 1)), rig.at((1, 2)));
    rig.send([finger(0, Phase::Began, from)]);
    rig.pass(1.0);
    rig.send([finger(0, Phase::Moved, to), finger(0, Phase::Ended, to)]);
    assert_eq!(rig.moves(), ["fill 1 1 true", "fill 1 2 false"]);
}

#[test]
fn a_tap_turns_a_piece_that_follows_the_finger_and_a_pinch_does_not_zoom_a_live_game() {
    let mut rig = Rig::new(RunSpec::new("blocks"));
    let cell = rig.play.camera().projection.cell;
    rig.send(stroke(MIDDLE, &[]));
    rig.send(stroke(MIDDLE, &[vec2(1.1 * cell, 0.0), vec2(1.1 * cell, 0.0)]));
    assert_eq!(rig.moves(), ["rotate", "right true", "right false", "right true", "right false"]);
    let both = |phase, reach: f32| [0, 1].map(|at| finger(at, phase, MIDDLE + vec2(reach * (at as f32 - 0.5), 0.0)));
    rig.send([both(Phase::Began, 50.0), both(Phase::Moved, 150.0), both(Phase::Ended, 150.0)].concat());
    assert_eq!(rig.play.camera().projection.cell, cell);
}

#[test]
fn a_hint_on_a_zoomed_board_comes_into_view() {
    let mut rig = Rig::new(RunSpec::new("mines").level("expert"));
    let corner = rig.at((1, 1));
    let both = |phase, reach: f32| [0, 1].map(|at| finger(at, phase, corner + vec2(reach * at as f32, 0.0)));
    rig.send([both(Phase::Began, 40.0), both(Phase::Moved, 240.0), both(Phase::Ended, 240.0)].concat());
    let shows_middle = |rig: &Rig| rig.play.camera().area.contains(rig.at((8, 15)));
    assert!(!shows_middle(&rig));
    rig.keys("h");
    rig.pass(1.0);
    assert!(shows_middle(&rig));
}

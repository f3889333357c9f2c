//! Clicks and keys: their order, chords, lost releases and keyboard layouts.

use emath::vec2;
use serde_json::json;

use super::rig::{OUTSIDE, PAINTER, Project, Rig, key};
use crate::model::run::snapshot::Status;
use crate::model::run::spec::RunSpec;
use crate::play::input::event::Button::{Left, Middle, Right};
use crate::play::input::event::{Modifiers, RawInput};
use crate::play::{Effect, Keymap, ShellRequest};

fn mines() -> Rig {
    Rig::new(RunSpec::new("mines").set("map", "*...\n....\n**.*\n...*"))
}

/// A press and release of a key whose symbol and place differ.
fn foreign(symbol: Option<&'static str>, place: &'static str, modifiers: Modifiers) -> [RawInput; 2] {
    [true, false].map(|is_down| RawInput::Key { symbol, place: Some(place), modifiers, is_down })
}

#[test]
fn a_burst_of_clicks_and_keys_in_one_frame_arrives_whole_and_in_order() {
    let mut rig = Project::new(PAINTER).play();
    let steps = (0..24).map(|at| ((at % 4 + 1, at / 4 % 4 + 1), ["a", "b", "b"][at as usize % 3]));
    let raw_inputs = |(cell, name)| [rig.down(Left, cell), rig.up(Left, cell), key(name, true), key(name, false)];
    let raw_inputs: Vec<RawInput> = steps.clone().flat_map(raw_inputs).collect();
    rig.send(raw_inputs);
    let wanted: Vec<String> =
        steps.flat_map(|((row, col), name)| [format!("paint {row} {col}"), name.into()]).collect();
    assert_eq!(rig.moves(), wanted);
}

#[test]
fn both_buttons_chord_once_in_any_order_and_leave_no_flag() {
    let mut rig = mines();
    rig.click(Left, (1, 2));
    rig.click(Right, (1, 1));
    for (first, second) in [(Left, Right), (Right, Left)] {
        rig.send([rig.down(Left, (1, 2)), rig.down(Right, (1, 2)), rig.up(first, (1, 2)), rig.up(second, (1, 2))]);
    }
    rig.click(Middle, (1, 2));
    assert_eq!(rig.moves(), ["dig 1 2", "flag 1 1", "chord 1 2", "chord 1 2", "chord 1 2"]);
}

#[test]
fn a_button_let_go_outside_the_window_makes_no_click_and_is_not_left_down() {
    let seen = RawInput::Button { at: OUTSIDE, button: Left, is_down: false };
    for release in [seen, RawInput::ReturnedEmpty] {
        let mut rig = mines();
        rig.send([rig.down(Left, (1, 2)), RawInput::Moved(OUTSIDE), release]);
        rig.click(Right, (1, 1));
        assert_eq!(rig.moves(), ["flag 1 1"]);
    }
}

#[test]
fn a_second_press_shows_that_a_release_was_lost_and_a_stray_release_does_nothing() {
    let mut rig = mines();
    rig.send([rig.up(Left, (1, 1)), rig.down(Left, (1, 1))]);
    rig.click(Left, (1, 2));
    assert_eq!(rig.moves(), ["dig 1 2"]);
}

#[test]
fn coming_back_with_the_button_held_does_nothing_until_its_release() {
    let mut rig = mines();
    rig.send([rig.down(Left, (1, 1)), RawInput::Moved(OUTSIDE), RawInput::Moved(rig.at((1, 2)))]);
    assert_eq!(rig.moves(), [""; 0]);
    rig.send([rig.up(Left, (1, 2))]);
    assert_eq!(rig.moves(), ["dig 1 2"]);
}

#[test]
fn a_key_let_go_in_another_window_is_fresh_when_it_is_pressed_again() {
    let mut rig = Rig::new(RunSpec::new("blocks"));
    rig.send([key("x", true), key("x", true), key("left", true), RawInput::Focus(false), RawInput::Focus(true)]);
    assert_eq!(rig.play.session().snapshot().held, []);
    rig.keys("escape x");
    assert_eq!(rig.moves(), ["rotate", "left true", "pause", "resume", "rotate"]);
}

#[test]
fn on_a_russian_keyboard_letters_go_by_their_place() {
    let mut rig = Rig::new(RunSpec::new("sokoban"));
    rig.send(foreign(None, "w", Modifiers::default()));
    rig.send(foreign(None, "z", Modifiers { ctrl: true, ..Modifiers::default() }));
    assert_eq!(rig.moves(), ["up", "undo"]);
}

#[test]
fn on_a_french_keyboard_letters_go_by_their_symbol_and_digits_by_their_place() {
    let buttons =
        "for _, name in ipairs({ 'c', 'd', 'e' }) do game.actions[name], game[name] = { on = 'button' }, game.a end";
    let mut rig = Project::new(&format!("{PAINTER}{buttons}")).play();
    let alt = Modifiers { alt: true, ..Modifiers::default() };
    rig.send(foreign(Some("a"), "q", Modifiers::default()));
    rig.send(foreign(None, "1", alt));
    rig.send(foreign(Some("'"), "4", alt));
    assert_eq!(rig.moves(), ["a", "b", "e"]);
}

#[test]
fn a_key_is_let_go_under_the_name_that_it_was_pressed_by() {
    let mut rig = Rig::new(RunSpec::new("blocks"));
    let [press, _] = foreign(Some("a"), "q", Modifiers::default());
    let [_, release_in_another_layout] = foreign(Some("q"), "q", Modifiers::default());
    rig.send([press, release_in_another_layout]);
    assert_eq!(rig.moves(), ["left true", "left false"]);
}

#[test]
fn a_held_click_is_let_go_on_the_cell_under_it_or_else_where_it_was_pressed() {
    let mut rig = Project::new(PAINTER).play();
    rig.send([rig.down(Right, (1, 1)), rig.up(Right, (2, 3))]);
    rig.send([rig.down(Right, (4, 4)), RawInput::Button { at: OUTSIDE, button: Right, is_down: false }]);
    rig.send([rig.down(Right, (3, 3)), RawInput::Moved(OUTSIDE), RawInput::ReturnedEmpty]);
    let wanted = ["aim 1 1 true", "aim 2 3 false", "aim 4 4 true", "aim 4 4 false", "aim 3 3 true", "aim 3 3 false"];
    assert_eq!((rig.moves(), &rig.play.session().snapshot().held), (wanted.map(String::from).into(), &Vec::new()));
}

#[test]
fn a_held_key_is_let_go_where_the_cursor_has_gone() {
    let mut rig = Project::new(PAINTER).play();
    rig.send([key("q", true)]);
    rig.keys("down right");
    rig.send([key("q", false)]);
    assert_eq!(rig.moves(), ["aim 1 1 true", "aim 2 2 false"]);
}

#[test]
fn a_hold_that_a_redo_brings_back_is_let_go_and_one_that_an_undo_ended_is_not_let_go_twice() {
    let mut rig = Project::new(PAINTER).play();
    rig.send([key("q", true)]);
    rig.keys("ctrl+z");
    rig.send([key("q", false)]);
    rig.keys("ctrl+y");
    assert_eq!(rig.moves(), ["aim 1 1 true", "undo", "redo", "aim 1 1 false"]);
    assert_eq!(rig.play.session().state()["aim"], json!([1, 1, false]));
}

#[test]
fn a_key_that_is_held_walks_on_but_toggles_no_cell() {
    let mut walker = Rig::new(RunSpec::new("sokoban").set("map", "#######\n#@  $.#\n#######"));
    walker.send([key("right", true), key("right", true)]);
    let mut sweeper = mines();
    sweeper.send([key("f", true), key("f", true)]);
    assert_eq!([walker.moves(), sweeper.moves()], [vec!["right"; 2], vec!["flag 1 1"]]);
}

#[test]
fn the_cursor_shows_on_its_first_key_then_moves_and_clicks() {
    let mut rig = mines();
    rig.keys("right right enter shift+down f");
    assert_eq!((rig.moves(), rig.play.cursor()), (vec!["dig 1 2".into(), "flag 4 2".into()], Some((4, 2))));
    rig.send([RawInput::Moved(rig.at((2, 2)))]);
    assert_eq!((rig.play.cursor(), rig.play.pointer_cell()), (None, Some((2, 2))));
}

#[test]
fn a_plain_letter_is_the_hosts_only_where_the_game_has_no_use_for_it() {
    let mut rig = Project::new(&format!("{PAINTER}game.actions.a.on = 'p'")).play();
    rig.keys("p m f1 u");
    assert_eq!(rig.moves(), ["a", "undo"]);
    assert_eq!(rig.effects, [Effect::ShellRequest(ShellRequest::Mute), Effect::ShellRequest(ShellRequest::Help)]);
}

#[test]
fn a_huge_board_starts_zoomed_in_and_a_drag_pans_it_without_digging() {
    let mut rig = Rig::new(RunSpec::new("mines").set("rows", 200).set("cols", 200));
    let (from, travel) = (rig.at((100, 100)), vec2(-56.0, -84.0));
    let release = RawInput::Button { at: from + travel, button: Left, is_down: false };
    rig.send([rig.down(Left, (100, 100)), RawInput::Moved(from + travel), release]);
    assert_eq!((rig.at((100, 100)), rig.moves().len()), (from + travel, 0));
    rig.keys("ctrl+0");
    assert!(!rig.play.camera().is_zoomed());
}

#[test]
fn the_click_that_ends_a_pause_is_no_move() {
    let mut rig = Rig::new(RunSpec::new("snake"));
    rig.keys("down ctrl+z");
    assert_eq!((rig.play.session().status(), rig.play.controller().shows_menu()), (Status::Paused, false));
    rig.click(Left, (5, 5));
    assert_eq!(rig.moves(), ["down 2", "undo", "pause", "resume"]);
}

#[test]
fn a_rebound_key_does_the_action_and_one_that_was_taken_is_exchanged() {
    let mut rig = Project::new(PAINTER).play();
    let (manifest, mut keymap) = (rig.play.session().manifest().clone(), Keymap::default());
    keymap.rebind(&manifest, "a", "j");
    rig.play.use_keys(keymap.clone());
    rig.keys("a j b");
    keymap.rebind(&manifest, "b", "j");
    rig.play.use_keys(keymap);
    rig.keys("j b");
    assert_eq!(rig.moves(), ["a", "b", "b", "a"]);
}

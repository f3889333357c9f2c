//! Drags and sweeps, by mouse, keyboard and finger.

use emath::{pos2, vec2};

use super::rig::{OUTSIDE, Project, Rig, key};
use super::touch::{finger, place, stroke};
use crate::grid::Cell;
use crate::model::frame::Figure;
use crate::model::manifest::input::Input;
use crate::model::run::spec::RunSpec;
use crate::play::input::event::{Button, Phase, RawInput};

/// Four by four cells. Whatever is on the first of them is refused.
fn rig(actions: &str) -> Rig {
    let script = format!(
        "game.actions = {{ {actions} }}
function game.start() state.board = Grid.new(4, 4) end
function game.a(row, col) if row + col == 2 then run.refuse('No') end state.board:set(row, col, 1) end
game.b = game.a
function game.draw()
  local drag = draw.drag()
  if drag then draw.circle(drag.at[1], drag.at[2], 'red') end
end"
    );
    Project::new(&script).play()
}

fn dragger() -> Rig {
    rig("a = { on = 'drag' }")
}

fn sweeper() -> Rig {
    rig("a = { on = { 'sweep', 'space' }, cell = true }, b = { on = 'right_sweep', cell = true }")
}

fn drag(rig: &mut Rig, button: Button, from: Cell, to: Cell) {
    rig.send([rig.down(button, from), RawInput::Moved(rig.at(to)), rig.up(button, to)]);
}

fn carried(rig: &Rig) -> Option<(f32, f32)> {
    let item = rig.play.controller().session_view().frame().items.iter().find(|item| item.figure == Figure::Circle)?;
    Some(((item.at.0 * 10.0).round() / 10.0, (item.at.1 * 10.0).round() / 10.0))
}

#[test]
fn a_cover_keeps_clicks_and_sweeps_from_the_cells_beneath() {
    let mut rig = Project::new(
        "game.actions = { a = { on = 'sweep', cell = true }, b = { on = 'right_click', cell = true } }
function game.start() state.board = Grid.new(4, 4) end
function game.a(row, col) state.board:set(row, col, 1) end
game.b = game.a
function game.draw() draw.rect(2, 1.5, 'red', { width = 2, covers = true }) draw.rect(2, 3, 'red') end",
    )
    .play();
    for cell in [(2, 1), (2, 2), (2, 3)] {
        rig.click(Button::Left, cell);
        rig.click(Button::Right, cell);
    }
    assert_eq!(rig.moves(), ["a 2 3 true", "b 2 3"]);
}

#[test]
fn a_drag_is_one_command_by_any_hand() {
    let ways: [fn(&mut Rig); 6] = [
        |rig| drag(rig, Button::Left, (1, 2), (2, 3)),
        |rig| [(1, 2), (2, 3)].into_iter().for_each(|cell| rig.click(Button::Left, cell)),
        |rig| rig.keys("right right enter down right enter"),
        |rig| {
            rig.keys("right right");
            rig.send([key("enter", true)]);
            rig.keys("down right");
            rig.send([key("enter", false)]);
        },
        |rig| rig.send(stroke(rig.at((1, 2)), &[rig.at((2, 3)) - rig.at((1, 2))])),
        |rig| [(1, 2), (2, 3)].into_iter().for_each(|cell| rig.send(stroke(rig.at(cell), &[vec2(3.0, 3.0)]))),
    ];
    for (number, way) in ways.into_iter().enumerate() {
        let mut rig = dragger();
        way(&mut rig);
        assert_eq!((rig.moves(), carried(&rig)), (vec!["a 1 2 2 3".into()], None), "way {number}");
    }
}

#[test]
fn a_dragged_cell_is_carried_from_where_it_was_gripped_and_may_be_dropped_nowhere() {
    let mut rig = dragger();
    let (grip, cell) = (rig.at((2, 2)) + vec2(30.0, 0.0), rig.play.camera().projection.cell);
    rig.send([
        RawInput::Button { at: grip, button: Button::Left, is_down: true },
        RawInput::Moved(grip + vec2(0.0, 1.5 * cell)),
    ]);
    assert_eq!(carried(&rig), Some((3.5, 2.0)));
    rig.send([RawInput::Button { at: OUTSIDE, button: Button::Left, is_down: false }]);
    rig.send([rig.down(Button::Left, (2, 2)), RawInput::Moved(rig.at((3, 3))), RawInput::Focus(false)]);
    assert_eq!((rig.moves(), carried(&rig)), (vec!["pause".into()], None));
}

#[test]
fn a_second_click_that_is_refused_or_out_of_reach_picks_its_own_cell_up() {
    let mut rig = rig("a = { on = 'drag', reach = 1 }");
    for cell in [(1, 1), (1, 2), (3, 3), (2, 2), (2, 3)] {
        rig.click(Button::Left, cell);
    }
    rig.send([
        rig.down(Button::Left, (3, 3)),
        RawInput::Button { at: pos2(900.0, rig.at((4, 4)).y), button: Button::Left, is_down: false },
    ]);
    assert_eq!(rig.moves(), ["a 2 2 2 3", "a 3 3 3 4"]);
}

#[test]
fn a_press_that_stays_in_its_cell_is_the_click_of_another_action() {
    let mut rig = rig("a = { on = 'sweep', cell = true }, b = { on = 'click', cell = true }");
    rig.click(Button::Left, (2, 2));
    drag(&mut rig, Button::Left, (3, 1), (3, 2));
    rig.send(stroke(rig.at((4, 4)), &[]));
    assert_eq!(rig.moves(), ["b 2 2", "a 3 1 true", "a 3 2 false", "b 4 4"]);
}

#[test]
fn a_sweep_skips_no_cell_and_is_one_step_of_undo_by_any_hand() {
    fn held(rig: &mut Rig, chord: &'static str) {
        rig.keys("down down");
        rig.send([key(chord, true)]);
        rig.keys("right right right right");
        rig.send([key(chord, false)]);
    }
    fn by_finger(rig: &mut Rig) {
        rig.send(stroke(rig.at((2, 1)), &[rig.at((2, 4)) - rig.at((2, 1))]));
    }
    type Way = fn(&mut Rig);
    let ways: [(&str, Way); 8] = [
        ("a", |rig| drag(rig, Button::Left, (2, 1), (2, 4))),
        ("b", |rig| drag(rig, Button::Right, (2, 1), (2, 4))),
        ("a", |rig| held(rig, "enter")),
        ("a", |rig| held(rig, "space")),
        ("b", |rig| held(rig, "shift+enter")),
        ("a", by_finger),
        ("a", |rig| {
            rig.send([finger(0, Phase::Began, rig.at((2, 1)))]);
            rig.pass(0.5);
            rig.send([finger(0, Phase::Ended, rig.at((2, 4)))]);
        }),
        ("b", |rig| {
            let [tool] = place(rig, [Input::RightSweep]);
            rig.send(stroke(tool, &[]));
            by_finger(rig);
        }),
    ];
    for (number, (name, way)) in ways.into_iter().enumerate() {
        let mut rig = sweeper();
        way(&mut rig);
        assert_eq!(rig.moves(), [1, 2, 3, 4].map(|col| format!("{name} 2 {col} {}", col == 1)), "way {number}");
        rig.keys("u");
        assert_eq!(rig.rows()[1], "0000", "way {number}");
    }
}

#[test]
fn a_sweep_never_joins_the_step_of_another() {
    let mut rig = sweeper();
    rig.click(Button::Left, (4, 4));
    drag(&mut rig, Button::Left, (1, 1), (1, 3));
    rig.keys("u");
    rig.send([rig.down(Button::Left, (3, 1))]);
    rig.keys("u");
    rig.send([RawInput::Moved(rig.at((3, 3))), rig.up(Button::Left, (3, 3))]);
    assert_eq!(rig.rows(), ["0000", "0000", "0000", "0001"]);
}

#[test]
fn a_pinch_paints_nothing() {
    let mut rig = sweeper();
    let (one, other) = (rig.at((2, 2)), rig.at((2, 3)));
    rig.send([finger(0, Phase::Began, one), finger(1, Phase::Began, other), finger(0, Phase::Moved, rig.at((2, 1)))]);
    rig.send([finger(0, Phase::Ended, rig.at((2, 1))), finger(1, Phase::Ended, other)]);
    assert!(rig.moves().is_empty());
}

#[test]
fn a_click_finds_the_hexagon_that_it_is_in() {
    let script = "game.layout = 'hex' game.actions = { a = { on = 'click', cell = true } }
function game.start() state.board = Grid.new(4, 4) end function game.a() end";
    let mut rig = Project::new(script).play();
    let (middle, cell) = (rig.at((2, 2)), rig.play.camera().projection.cell);
    assert_eq!(middle.x, rig.at((1, 2)).x.midpoint(rig.at((1, 3)).x));
    // Just inside its top corner, then just outside the sides that meet there.
    for offset in [vec2(0.0, -0.55), vec2(-0.4, -0.45), vec2(0.4, -0.45)] {
        rig.send([true, false].map(|is_down| RawInput::Button {
            at: middle + offset * cell,
            button: Button::Left,
            is_down,
        }));
    }
    assert_eq!(rig.moves(), ["a 2 2", "a 1 2", "a 1 3"]);
}

#[test]
fn a_clamped_drag_that_leaves_the_board_ends_on_its_last_cell() {
    let mut rig = Rig::new(RunSpec::new("klotski").set("map", "CC\nCC\n.."));
    let beyond = rig.at((5, 1));
    rig.send([rig.down(Button::Left, (2, 1)), RawInput::Moved(beyond), rig.up(Button::Left, (5, 1))]);
    assert_eq!(rig.moves(), ["slide 2 1 3 1"]);
}

#[test]
fn a_drag_begins_only_on_the_values_that_it_is_from() {
    let mut rig = Rig::new(RunSpec::new("sokoban").set("map", "#######\n#@ $ .#\n#######"));
    for (from, to) in [((2, 3), (2, 5)), ((2, 4), (2, 6))] {
        rig.send([rig.down(Button::Left, from), RawInput::Moved(rig.at(to)), rig.up(Button::Left, to)]);
    }
    assert_eq!(rig.moves(), ["haul 2 4 2 6"]);
}

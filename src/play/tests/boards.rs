//! Gliding, edges and corners, and writing in cells.

use emath::{Pos2, vec2};

use super::rig::{Project, Rig, key};
use super::touch::stroke;
use crate::model::frame::Figure;
use crate::model::manifest::layout::Point;
use crate::play::input::event::{Button, RawInput};

const SKATER: &str = "game.options = { map = { default = '@..k.' } }
game.cells = { [0] = { char = '.' }, { char = 'k', layer = 'items' }, { char = '@', layer = 'things' } }
game.actions = { go = { on = 'g' } }
function game.start() end
function game.go()
  for col = 1, 4 do state.things:move(1, col, 1, col + 1) end
  state.things:copy():move(1, 5, 1, 1)
  state.items:set(1, 4, 0)
end";

const FENCES: &str =
    "game.actions = { fence = { edge = true, on = 'sweep' }, post = { corner = true, on = { 'right_click', 'p' } } }
function game.start() state.board = Grid.new(2, 3) end
game.fence, game.post = function() end, function() end";

const DIGITS: &str = "game.actions = { put = { values = { 1, 2, 3 } } }
function game.start() state.board = Grid.new(2, 2) end
function game.put(row, col, value) state.board:set(row, col, value) end";

/// The columns of what is gliding, and how many things stand on the layers.
fn shown(rig: &Rig) -> (Vec<f32>, usize) {
    let (mut gliding, mut standing) = (Vec::new(), 0);
    for item in &rig.play.controller().session_view().frame().items {
        match &item.figure {
            Figure::Moving(_) => gliding.push(item.at.1),
            Figure::Layer(grid, _) => standing += grid.area() - grid.count(0),
            _ => {}
        }
    }
    (gliding, standing)
}

fn at(rig: &Rig, point: Point) -> Pos2 {
    rig.play.camera().projection.point(point)
}

#[test]
fn a_moved_thing_glides_there_and_back_and_what_it_takes_stays_until_it_comes() {
    let mut rig = Project::new(SKATER).play();
    rig.keys("g");
    assert_eq!(shown(&rig), (vec![1.0], 1));
    rig.pass(0.24);
    assert!(matches!(shown(&rig), (cols, 0) if cols[0] > 4.0 && cols[0] < 5.0));
    rig.pass(1.0);
    assert_eq!(shown(&rig), (vec![], 1));
    rig.keys("ctrl+z");
    assert_eq!(shown(&rig), (vec![5.0], 0));
    rig.pass(1.0);
    assert_eq!(shown(&rig), (vec![], 2));
    rig.keys("ctrl+y");
    assert_eq!(shown(&rig), (vec![1.0], 1));
}

#[test]
fn a_sweep_takes_the_edges_that_it_goes_along_by_mouse_finger_and_keys() {
    let swept = ["fence 2 1 up true", "fence 2 2 up false", "fence 2 3 left false"];
    let project = Project::new(FENCES);
    let mut rig = project.play();
    let path = [(1.6, 1.0), (1.6, 2.5), (2.0, 2.5)].map(|point| at(&rig, point));
    let button = |at, is_down| RawInput::Button { at, button: Button::Left, is_down };
    rig.send([button(path[0], true), RawInput::Moved(path[1]), RawInput::Moved(path[2]), button(path[2], false)]);
    assert_eq!(rig.moves(), swept);

    let mut rig = project.play();
    rig.send(stroke(path[0], &[path[1] - path[0], path[2] - path[1]]));
    assert_eq!(rig.moves(), swept);

    let mut rig = project.play();
    rig.keys("down down down");
    rig.send([key("enter", true)]);
    rig.keys("right right right down");
    rig.send([key("enter", false)]);
    assert_eq!(rig.moves(), swept);
}

#[test]
fn the_rim_and_its_corners_can_be_reached() {
    let mut rig = Project::new(FENCES).play();
    rig.send(stroke(at(&rig, (2.7, 3.0)), &[vec2(0.0, 0.0)]));
    let corner = at(&rig, (2.6, 3.6));
    rig.send([true, false].map(|is_down| RawInput::Button { at: corner, button: Button::Right, is_down }));
    rig.keys("up p left p");
    assert_eq!(rig.moves(), ["fence 2 3 down true", "post 3 4", "post 1 1"]);
}

#[test]
fn a_value_goes_to_the_selected_cell_wherever_the_mouse_is() {
    let mut rig = Project::new(DIGITS).play();
    rig.keys("1");
    assert_eq!(rig.play.controller().refusal(), Some("Choose a cell first"));
    rig.click(Button::Left, (1, 2));
    rig.send([RawInput::Moved(rig.at((2, 1)))]);
    rig.keys("2 down space 1 3 space backspace 3 delete");
    rig.send(stroke(rig.at((1, 1)), &[]));
    rig.play.write(1);
    assert_eq!(
        rig.moves(),
        ["put 1 2 2", ":mark 2 2 1", ":mark 2 2 3", ":mark 2 2 0", "put 2 2 3", "put 2 2 0", "put 1 1 1"]
    );
}

#[test]
fn a_pencil_mark_shows_until_its_cell_is_filled() {
    let mut rig = Project::new(DIGITS).play();
    let count = |rig: &Rig| rig.play.controller().session_view().frame().items.len();
    rig.pass(0.1);
    rig.keys("down space 1 2");
    assert_eq!(count(&rig), 3);
    rig.keys("space 3");
    assert_eq!(count(&rig), 1);
}

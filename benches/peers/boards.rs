//! What layers and sprites as text cost, beside a single grid and sprites from a PNG.

use gridling::search::{self, Limits};
use gridling::{FrameBuilder, Library, RunSpec, Session};

use crate::table::{cost, duration, row, time_both};

const MAP: &str = "########\n#o.....#\n#..$#..#\n#.$@..o#\n#..#$..#\n#o.....#\n########";
/// It has frames of 16 by 16 pixels.
const SHEET: &[u8] = include_bytes!("../../scripts/delve/assets/sprites.png");

pub fn run() {
    layers();
    sprites();
}

fn start(script: String, spec: RunSpec) -> Session {
    let files = [("scripts/g/game.lua", script.into_bytes()), ("scripts/g/assets/sheet.png", SHEET.to_vec())];
    Session::start(&Library::built_in().with_files(files), spec.seed(1)).unwrap()
}

fn layers() {
    let [ours, theirs] = ["layered", "flat"].map(|title| {
        let script = format!("game.title = '{title}'\n{}", include_str!("pushing.lua"));
        let session = start(script, RunSpec::new("g").set("map", MAP));
        move || {
            search::solve(&session, Limits::default().threads(1)).map(|found| (found.moves(), found.states)).unwrap()
        }
    });
    let answer = ours();
    assert!(!answer.0.is_empty() && answer == theirs());
    let (ours, theirs) = time_both(ours, theirs);
    let work = format!("Solving a puzzle on two layers, {} positions", answer.1);
    row(&work, &duration(ours), "the same on one grid", &duration(theirs), &format!("{:.2}× as fast", theirs / ours));
}

fn sprites() {
    let as_text =
        "sprite = (('ab.cab.cab.cab.c '):rep(8) .. '\\n'):rep(16), palette = { a = 'red', b = 'blue', c = 'gold' }";
    let [mut ours, mut theirs] = [as_text, "image = 'sheet.png', sheet = { 16, 16 }"].map(|picture| {
        let script = format!(
            "game.cells = {{}} for value = 0, 7 do game.cells[value] = {{ {picture}, frame = value + 1 }} end
             function game.start()
               state.board = Grid.new(30, 30)
               for value = 1, 7 do random.scatter(state.board, 110, value) end
             end"
        );
        let (session, mut builder) = (start(script, RunSpec::new("g")), FrameBuilder::default());
        move || builder.build(&session, 30).unwrap()
    });
    assert_eq!([ours(), theirs()], [4 * 30 * 30; 2]);
    cost("Building a frame of 30×30 sprites written as text", "sprites from a PNG", time_both(ours, theirs), duration);
}

//! A person at a run: raw input goes in as a platform would send it, and the effects are kept.

use std::rc::Rc;

use emath::{Pos2, Rect, pos2};

use crate::content::library::Library;
use crate::grid::Cell;
use crate::model::run::command::Command;
use crate::model::run::spec::RunSpec;
use crate::play::input::event::{Button, Modifiers, RawInput};
use crate::play::{Effect, InputNormalizer, Play};
use crate::search::{Answer, Pending, Question, SearchTask, Searcher};
use crate::session::{Printer, Session};

pub const FRAME: f64 = 0.016;
pub const OUTSIDE: Pos2 = pos2(-50.0, -50.0);
const AREA: Rect = Rect { min: Pos2::ZERO, max: pos2(600.0, 600.0) };

/// Four by four cells: a click paints one, and a right click aims at one while it is held.
pub const PAINTER: &str = "game.options = { map = { default = '....\\n....\\n....\\n....' } }
game.cells = { [0] = { char = '.' }, { char = 'x' } }
game.actions = {
  paint = { cell = true, on = 'click' }, aim = { cell = true, held = true, on = { 'right_click', 'q' } },
  a = { on = 'a' }, b = { on = { 'b', 'button' } },
}
function game.start() state.board = Grid.from_map(level.map) end
function game.paint(row, col) state.board:set(row, col, 1) end
function game.aim(row, col, down) state.aim = { row, col, down } end
game.a, game.b = function() end, function() end
";

/// Does a fixed part of a search in each frame.
pub struct Stepwise;

impl Searcher for Stepwise {
    fn begin(&self, question: Question) -> Box<dyn Pending> {
        Box::new(Steps(question.into_task()))
    }
}

struct Steps(SearchTask<'static, Answer>);

impl Pending for Steps {
    fn poll(&mut self) -> Option<Answer> {
        (0..20).find_map(|_| self.0.advance())
    }
}

/// A folder with one game, `g`.
pub struct Project(pub tempfile::TempDir);

impl Project {
    pub fn new(script: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir_all(project.0.path().join("scripts/g")).unwrap();
        project.save(script);
        project
    }

    pub fn save(&self, script: &str) {
        std::fs::write(self.0.path().join("scripts/g/game.lua"), script).unwrap();
    }

    pub fn library(&self) -> Library {
        Library::built_in().with_folder(self.0.path())
    }

    pub fn play(&self) -> Rig {
        Rig::of(Play::new(Session::start_with(&self.library(), RunSpec::new("g"), Printer::quiet()).unwrap(), 0.0))
    }
}

/// The raw input for a key such as `ctrl+z`, on a US keyboard.
pub fn key(chord: &'static str, is_down: bool) -> RawInput {
    let name = chord.rsplit('+').next().unwrap();
    let modifiers =
        Modifiers { ctrl: chord.contains("ctrl+"), alt: chord.contains("alt+"), shift: chord.contains("shift+") };
    RawInput::Key { symbol: Some(name), place: Some(name), modifiers, is_down }
}

pub struct Rig {
    pub play: Play,
    pub effects: Vec<Effect>,
    normalizer: InputNormalizer,
    now: f64,
}

impl Rig {
    pub fn new(spec: RunSpec) -> Self {
        Self::of(Play::new(Session::start(&Library::built_in(), spec).unwrap(), 0.0))
    }

    pub fn of(mut play: Play) -> Self {
        play.use_searcher(Rc::new(Stepwise));
        let mut rig = Self { play, effects: Vec::new(), normalizer: InputNormalizer::default(), now: 0.0 };
        rig.frame(0.0, []);
        rig
    }

    /// One frame, `elapsed` seconds after the last.
    pub fn frame(&mut self, elapsed: f64, raw_inputs: impl IntoIterator<Item = RawInput>) {
        self.now += elapsed;
        self.effects.extend(self.play.begin_frame(self.now));
        for raw_input in raw_inputs {
            for event in self.normalizer.take(raw_input) {
                self.effects.extend(self.play.event(&event).1);
            }
        }
        self.effects.extend(self.play.end_frame());
        self.effects.extend(self.play.redraw());
        self.play.fit(AREA, 1.0, false);
    }

    /// A frame in which no time passes.
    pub fn send(&mut self, raw_inputs: impl IntoIterator<Item = RawInput>) {
        self.frame(0.0, raw_inputs);
    }

    pub fn pass(&mut self, seconds: f64) {
        (0..(seconds / FRAME).round() as usize).for_each(|_| self.frame(FRAME, []));
    }

    /// Presses and lets go of each key in turn.
    pub fn keys(&mut self, chords: &'static str) {
        self.send(chords.split(' ').flat_map(|chord| [key(chord, true), key(chord, false)]));
    }

    pub fn at(&self, cell: Cell) -> Pos2 {
        self.play.camera().projection.rect(cell).center()
    }

    pub fn down(&self, button: Button, cell: Cell) -> RawInput {
        RawInput::Button { at: self.at(cell), button, is_down: true }
    }

    pub fn up(&self, button: Button, cell: Cell) -> RawInput {
        RawInput::Button { at: self.at(cell), button, is_down: false }
    }

    pub fn click(&mut self, button: Button, cell: Cell) {
        self.send([self.down(button, cell), self.up(button, cell)]);
    }

    pub fn reload(&mut self, by_replay: bool) {
        self.effects.extend(self.play.reload(by_replay, &["game.lua".into()]));
        self.send([]);
    }

    /// The run's commands, without its waits.
    pub fn moves(&self) -> Vec<String> {
        let commands = self.play.session().journal().commands().iter();
        commands.filter(|command| !matches!(command, Command::Wait { .. })).map(Command::to_string).collect()
    }

    pub fn rows(&self) -> Vec<String> {
        self.play.session().text().unwrap()
    }
}

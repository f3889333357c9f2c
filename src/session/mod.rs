//! One run: commands in, frames out. It owns the clock, undo and reloading, and never reads the
//! wall clock or an input device.

mod carry;
pub mod catalog;
mod clock;
mod commands;
mod history;
pub mod play_file;
mod reload;
mod saving;
#[cfg(test)]
mod tests;
mod timeline;

use std::rc::Rc;

use crate::content::library::Library;
use crate::content::source::Source;
use crate::grid::Grid;
use crate::model::command::{Command, seconds};
use crate::model::frame::{Cues, Frame, Scene};
use crate::model::generator::fresh_seed;
use crate::model::manifest::Manifest;
use crate::model::problem::Problem;
use crate::model::snapshot::{Snapshot, Status};
use crate::model::spec::RunSpec;
use crate::model::text::Text;
use crate::script::{Program, Turn};
use history::History;

pub use crate::script::Printer;
pub use reload::Reloaded;
pub use timeline::Timeline;

/// A run of one game, driven by the same commands that the console takes.
///
/// ```
/// use gridling::{Library, RunSpec, Session, Status};
///
/// let spec = RunSpec::new("mines").set("map", "*..");
/// let mut session = Session::start(&Library::built_in(), spec)?;
/// session.run("dig 1 3")?;
/// assert_eq!(session.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    library: Library,
    spec: RunSpec,
    seed: u64,
    printer: Rc<Printer>,
    program: Rc<Program>,
    /// Newer scripts that load but can't draw this run. A restart takes them.
    newer: Option<Rc<Program>>,
    /// What `start` made.
    origin: Snapshot,
    now: Snapshot,
    is_paused: bool,
    history: History,
    /// The commands that led here.
    log: Vec<Command>,
    /// The steps behind the log's last `wait`, which must stay within one command's limit.
    steps_in_wait: u64,
    steps: u64,
    /// Outside the snapshot, so that undo can't clear it.
    unranked: Option<String>,
    cues: Cues,
    timeline: Option<Timeline>,
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// It is not a command of this game, or the rules do not allow it now.
    #[error("{0}")]
    Refused(String),
    /// A script failed. The rule that failed changed nothing.
    #[error(transparent)]
    Script(#[from] Problem),
}

const CHOSEN_SEED: &str = "the seed was chosen";

impl Session {
    /// Loads the scripts and starts a run.
    pub fn start(library: &Library, spec: RunSpec) -> Result<Self, Problem> {
        Self::start_with(library, spec, Rc::default())
    }

    pub(crate) fn start_with(library: &Library, spec: RunSpec, printer: Rc<Printer>) -> Result<Self, Problem> {
        let program = Program::load(library, &spec, printer.clone())?;
        let seed = spec.seed.unwrap_or_else(fresh_seed);
        Self::begin(library, spec, seed, printer, Rc::new(program))
    }

    fn begin(
        library: &Library,
        mut spec: RunSpec,
        seed: u64,
        printer: Rc<Printer>,
        program: Rc<Program>,
    ) -> Result<Self, Problem> {
        let Turn { after, cues, unranked, .. } = program.start(seed)?;
        spec.game = program.game_name().to_owned();
        Ok(Self {
            library: library.clone(),
            unranked: unranked.or(spec.seed.map(|_| CHOSEN_SEED.into())),
            spec,
            seed,
            printer,
            program,
            newer: None,
            origin: after.clone(),
            now: after,
            is_paused: false,
            history: History::default(),
            log: Vec::new(),
            steps_in_wait: 0,
            steps: 0,
            cues,
            timeline: None,
        })
    }

    /// Another run of the same level under `program`.
    fn sibling(&self, program: Rc<Program>, seed: u64) -> Result<Self, Problem> {
        let mut sibling = Self::begin(&self.library, self.spec.clone(), seed, self.printer.clone(), program)?;
        if self.timeline.is_some() {
            sibling.keep_timeline();
        }
        Ok(sibling)
    }

    /// Carries out one command line, such as `dig 3 4`, `wait 0.5` or `undo`, and returns what the
    /// action's function returned.
    pub fn run(&mut self, line: &str) -> Result<serde_json::Value, CommandError> {
        let result = self.apply(&Command::parse(line).map_err(|fault| commands::refused(&fault))?);
        self.cues = Cues::default();
        result.map(|value| value.to_json())
    }

    /// Where the run stands.
    pub fn status(&self) -> Status {
        self.now.status(self.is_paused)
    }

    /// `state.score`, or 0.
    pub fn score(&self) -> f64 {
        self.now.score()
    }

    /// The run's clock, in seconds.
    pub fn time(&self) -> f64 {
        seconds(self.now.clock_ms)
    }

    /// The seed of this run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// `state.board`, if it is a grid.
    pub fn board(&self) -> Option<&Grid> {
        self.now.board()
    }

    /// The whole of `state`. Lists and grids are arrays.
    pub fn state(&self) -> serde_json::Value {
        self.now.state.to_json()
    }

    /// The board as the console shows it. It is empty while a pause hides the board.
    pub fn text(&self) -> Result<Vec<String>, Problem> {
        if self.is_hidden() { Ok(Vec::new()) } else { self.program.text(&self.now, self.is_paused) }
    }

    /// Why this run may not enter a score table, if it may not.
    pub fn unranked(&self) -> Option<&str> {
        self.unranked.as_deref()
    }

    pub(crate) fn mark_unranked(&mut self, reason: &str) {
        self.unranked.get_or_insert_with(|| reason.to_owned());
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.status() == Status::Paused && self.manifest().hide_paused
    }

    pub(crate) fn frame(&self, scene: &Scene) -> Result<Frame, Problem> {
        self.frame_of(&self.now, scene)
    }

    pub(crate) fn frame_of(&self, snapshot: &Snapshot, scene: &Scene) -> Result<Frame, Problem> {
        self.program.draw(snapshot, self.is_paused, scene)
    }

    /// Runs the drawing code, as a window and a console would.
    pub(crate) fn try_showing(&self, scene: &Scene) -> Result<(Frame, Vec<String>), Problem> {
        Ok((self.frame(scene)?, self.program.text(&self.now, self.is_paused)?))
    }

    pub(crate) fn take_cues(&mut self) -> Cues {
        std::mem::take(&mut self.cues)
    }

    pub(crate) fn now(&self) -> &Snapshot {
        &self.now
    }

    pub(crate) fn spec(&self) -> &RunSpec {
        &self.spec
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    pub(crate) fn manifest(&self) -> &Rc<Manifest> {
        &self.program.manifest
    }

    pub(crate) fn program(&self) -> &Program {
        &self.program
    }

    pub(crate) fn printer(&self) -> &Printer {
        &self.printer
    }

    pub(crate) fn level_title(&self) -> Text {
        catalog::level_title(&self.spec.level, self.program.level.title.clone())
    }

    pub(crate) fn level_source(&self) -> Option<&Source> {
        self.program.level.source.as_deref()
    }

    /// The steps that rules have taken in this run.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }
}

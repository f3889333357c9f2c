//! One run, and what can be asked of it: the rules, where they have brought it, and its journal.

use std::rc::Rc;

use super::journal::Journal;
use super::journal::timeline::Timeline;
use super::live::Live;
use super::naming;
use super::rules::{CommandError, Rules};
use crate::content::library::Library;
use crate::grid::Grid;
use crate::model::frame::{Cues, Frame, Scene};
use crate::model::manifest::pack::Story;
use crate::model::manifest::search::{PASTED, SHOWN, Strength};
use crate::model::manifest::{Clock, Manifest};
use crate::model::problem::Problem;
use crate::model::run::identity::{Conditions, LevelId};
use crate::model::run::rng::fresh_seed;
use crate::model::run::snapshot::{Snapshot, Status};
use crate::model::run::spec::RunSpec;
use crate::model::text::Text;
use crate::model::value::Value;
use crate::script::Printer;

const COPY: &str = "clipboard.copy";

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
    pub(super) setup: Setup,
    pub(super) rules: Rc<Rules>,
    /// Newer rules that load but can't take this run over, with the name that its level has in them. A restart takes them.
    pub(super) newer: Option<(Rc<Rules>, String)>,
    /// What `start` made.
    pub(super) origin: Snapshot,
    pub(super) live: Live,
    pub(super) journal: Journal,
    pub(super) tracking: Tracking,
}

/// What ties a run to its saves and its result.
#[derive(Clone, Copy)]
pub(super) struct Tracking {
    pub id: u64,
    pub writer: u64,
    pub has_ended: bool,
}

impl Tracking {
    pub fn new() -> Self {
        // Two seeds, since one is short enough to type.
        let unique = || ((fresh_seed() << 20) ^ fresh_seed()) | 1;
        Self { id: unique(), writer: unique(), has_ended: false }
    }
}

/// All that it takes to start the run again.
#[derive(Clone)]
pub(super) struct Setup {
    pub library: Library,
    pub spec: RunSpec,
    pub seed: u64,
    pub printer: Rc<Printer>,
}

impl Session {
    /// Loads the scripts and starts a run.
    pub fn start(library: &Library, spec: RunSpec) -> Result<Self, Problem> {
        Self::start_with(library, spec, Rc::default())
    }

    /// Where the run stands.
    pub fn status(&self) -> Status {
        self.live.now.status_when(self.live.is_paused)
    }

    /// `state.score`, or 0.
    pub fn score(&self) -> f64 {
        self.live.now.score()
    }

    /// The run's clock, in seconds.
    pub fn time(&self) -> f64 {
        self.live.now.time()
    }

    /// The seed of this run.
    pub fn seed(&self) -> u64 {
        self.setup.seed
    }

    /// `state.board`, if it is a grid.
    pub fn board(&self) -> Option<&Grid> {
        self.live.now.board()
    }

    /// The whole of `state`. Lists and grids are arrays.
    pub fn state(&self) -> serde_json::Value {
        self.live.now.state()
    }

    /// The board as the console shows it. It is empty while a pause hides the board.
    pub fn text(&self) -> Result<Vec<String>, Problem> {
        if self.is_hidden() { Ok(Vec::new()) } else { self.rules.text(&self.live.now, self.live.is_paused) }
    }

    /// Why this run may not enter a score table, if it may not.
    pub fn unranked(&self) -> Option<&str> {
        self.live.unranked.as_deref()
    }

    /// All that the run remembers at this moment.
    pub fn snapshot(&self) -> &Snapshot {
        &self.live.now
    }

    /// The rules that the run is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The commands that are moves now: those that the rules take, and that change something. `game.search.moves`
    /// says which to try; by default, all that a player could do.
    pub fn moves(&self) -> Result<Vec<String>, Problem> {
        self.printer().quietly(|| self.rules.moves(&self.live.now))
    }

    /// A copy of the run, its undo steps included, that goes its own way from here.
    pub fn fork(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            rules: self.rules.clone(),
            newer: self.newer.clone(),
            origin: self.origin.clone(),
            live: self.live.clone(),
            journal: self.journal.clone(),
            tracking: self.tracking,
        }
    }

    /// Starts to keep moments. Front ends that can't rewind save the memory.
    pub(crate) fn keep_timeline(&mut self) {
        if self.journal.timeline.is_none() {
            self.journal.timeline = Some(Timeline::default());
            self.journal.mark(&self.live.now, self.live.is_paused, None);
        }
    }

    pub(crate) fn mark_unranked(&mut self, reason: &str) {
        self.live.unranked.get_or_insert_with(|| reason.to_owned());
    }

    /// It takes the place of any other reason, so that a save and a run that is got back remember it.
    pub(crate) fn mark_shown(&mut self) {
        self.live.unranked = Some(SHOWN.to_owned());
    }

    /// Whether some of its moves were not the player's own.
    pub(crate) fn was_shown(&self) -> bool {
        matches!(self.unranked(), Some(SHOWN | PASTED))
    }

    pub(crate) fn take_cues(&mut self) -> Cues {
        std::mem::take(&mut self.live.cues)
    }

    /// About the files that have been read since this was last called.
    pub(crate) fn take_warnings(&self) -> Vec<Problem> {
        self.setup.printer.warnings.take()
    }

    /// The `after_win` actions that the rules would take now.
    pub(crate) fn ways_on(&self) -> Vec<String> {
        let names =
            self.manifest().actions.iter().filter(|action| action.is_after_win).map(|action| action.name.clone());
        let is_taken = |name: &String| !matches!(self.rules.step(&self.live.now, name), Err(CommandError::Refused(_)));
        self.printer().quietly(|| names.filter(is_taken).collect())
    }

    /// How well the computer plays, if it is its turn.
    pub(crate) fn computer_to_move(&self) -> Result<Option<Strength>, Problem> {
        if self.live.now.ending.is_some() {
            return Ok(None);
        }
        let player = self.printer().quietly(|| self.rules.turn(&self.live.now))?;
        Ok(self.manifest().search.computer_at(player))
    }

    /// Whether it is a game for one with no timers, as `run` stands.
    pub(crate) fn may_be_solved(&self, run: &Snapshot) -> bool {
        !self.manifest().search.has_turns() && self.manifest().clock != Clock::Realtime && run.timers.0.is_empty()
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.status() == Status::Paused && self.manifest().hide_paused
    }

    pub(crate) fn is_clock_running(&self) -> bool {
        !self.live.is_paused && self.rules.is_clock_running(&self.live.now)
    }

    /// A moment of the timeline, or with `None` the present.
    pub(crate) fn snapshot_at(&self, moment: Option<usize>) -> &Snapshot {
        moment.and_then(|at| self.journal.timeline()?.get(at)).map_or(&self.live.now, |moment| &moment.snapshot)
    }

    pub(crate) fn frame(&self, scene: &Scene) -> Result<Frame, Problem> {
        self.frame_of(&self.live.now, scene)
    }

    pub(crate) fn frame_of(&self, snapshot: &Snapshot, scene: &Scene) -> Result<Frame, Problem> {
        self.rules.draw(snapshot, self.live.is_paused, scene)
    }

    /// Runs the drawing code, as a window and a console would.
    pub(crate) fn try_showing(&self, scene: &Scene) -> Result<(Frame, Vec<String>), Problem> {
        Ok((self.frame(scene)?, self.rules.text(&self.live.now, self.live.is_paused)?))
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(crate) fn spec(&self) -> &RunSpec {
        &self.setup.spec
    }

    pub(crate) fn library(&self) -> &Library {
        &self.setup.library
    }

    pub(crate) fn manifest(&self) -> &Rc<Manifest> {
        self.rules.manifest()
    }

    pub(crate) fn printer(&self) -> &Printer {
        &self.setup.printer
    }

    pub(crate) fn level_title(&self) -> Text {
        naming::run_title(&self.rules, self.spec())
    }

    /// The level's title, and each mod's.
    pub(crate) fn titles(&self) -> Vec<Text> {
        let mods = self.manifest().mods.iter();
        let mods = mods.map(|(name, label)| label.title.clone().unwrap_or_else(|| naming::short_name(name).into()));
        std::iter::once(self.level_title()).chain(mods).collect()
    }

    /// Whether the seed may play a part: the scripts mention chance, or the computer may choose between moves.
    pub(crate) fn may_use_seed(&self) -> bool {
        let is_mentioned = self.rules.sources().iter().any(|source| source.text.contains("random"));
        is_mentioned || self.has_drawn() || self.manifest().search.has_turns()
    }

    /// What the level has to say at this point of the run.
    pub(crate) fn story(&self) -> Vec<&Text> {
        let Story { message, after, ending } = &self.rules.program.level.story;
        let last_words: Vec<&Text> = after.iter().chain(ending).collect();
        if self.status() == Status::Won && !last_words.is_empty() { last_words } else { message.iter().collect() }
    }

    /// Whether it has won the last level of a campaign.
    pub(crate) fn is_at_ending(&self) -> bool {
        self.status() == Status::Won && self.rules.program.level.story.ending.is_some()
    }

    pub(crate) fn is_as_written(&self) -> bool {
        naming::is_as_written(&self.rules, self.spec())
    }

    /// What `game.clipboard` gives.
    pub(crate) fn text_to_copy(&self) -> Result<Option<String>, Problem> {
        let answer = if self.manifest().can_copy { self.rules.ask(&self.live.now, COPY, &[])? } else { Value::Nil };
        match answer {
            Value::Nil | Value::Bool(false) => Ok(None),
            Value::Text(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into())),
            other => Err(self.rules.problem_in(COPY, format!("game.{COPY} must return text or nil, not {other}"))),
        }
    }

    /// What decides this run's score table.
    pub(crate) fn conditions(&self) -> Conditions {
        self.rules.conditions(self.spec())
    }

    pub(crate) fn level_id(&self) -> LevelId {
        self.rules.level_id(self.spec())
    }

    /// The level, unless options were set that make it a custom game.
    pub(crate) fn level_as_written(&self) -> Option<LevelId> {
        (self.is_as_written() && !self.spec().level.is_empty()).then(|| self.level_id())
    }

    pub(crate) fn scripts_hash(&self) -> &str {
        &self.rules.program.hash
    }

    pub(crate) fn id(&self) -> u64 {
        self.tracking.id
    }

    /// Notes that the run has a result. Returns whether it had one before.
    pub(crate) fn note_end(&mut self) -> bool {
        std::mem::replace(&mut self.tracking.has_ended, true)
    }
}

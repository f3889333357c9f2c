//! What the bindings share while a script runs.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::error::ScriptError;
use super::phase::Phase;
use super::printer::Printer;
use super::vm::meter::Meter;
use super::vm::registry::Registry;
use super::vm::tracer::Tracer;
use crate::content::assets::{AssetKind, image_size};
use crate::content::library::Library;
use crate::content::source::Source;
use crate::model::fingerprint::fingerprint;
use crate::model::frame::{Cues, Frame, Scene};
use crate::model::manifest::Manifest;
use crate::model::problem::Problem;
use crate::model::puzzle::Stating;
use crate::model::run::snapshot::Snapshot;

pub struct Host {
    pub library: Library,
    pub game: String,
    pub printer: Rc<Printer>,
    pub meter: Meter,
    pub registry: Registry,
    pub tracer: Rc<Tracer>,
    /// Calls into the script so far. A coroutine lasts for one.
    pub calls_made: Cell<u64>,
    /// The serial number of the next object that is made while loading.
    pub next_loaded_serial: Cell<u32>,
    /// Whether nobody will show the effects, so that their data need not be kept.
    pub drops_cues: Cell<bool>,
    /// Every file read so far, with the name that Lua knows it by.
    pub sources: RefCell<Vec<(String, Rc<Source>)>>,
    pub manifest: OnceCell<Rc<Manifest>>,
    /// The names of the functions on `game`.
    pub rules: OnceCell<Vec<String>>,
    /// The name in `game.classes` of each metatable, by its address.
    pub classes: OnceCell<HashMap<usize, Arc<str>>>,
    /// Each with its size, if it is an image.
    known_assets: RefCell<HashMap<(AssetKind, String), (u32, u32)>>,
    /// The data files that have been read, by their names among the assets.
    pub data_files: RefCell<HashMap<String, Rc<Source>>>,
    pub grid_cells: Rc<Cell<usize>>,
    pub call: RefCell<Call>,
    pub status: CallStatus,
}

/// How the call under way is going. It is apart from [`Call`], since the step hook may look at it at any moment.
#[derive(Default)]
pub struct CallStatus {
    pub phase: Cell<Phase>,
    /// Whether the call has looked at the clock or a timer.
    pub has_read_clock: Cell<bool>,
    /// A limit or refusal on its way out, which `pcall` may not catch.
    pub fatal: RefCell<Option<(ScriptError, Option<SourceLine>)>>,
    /// What a native function has failed with, until it is raised.
    pub failing: Cell<Option<ScriptError>>,
    /// Whether the `__close` handlers are off; see `disarm` in the prelude.
    pub is_disarmed: Cell<bool>,
    /// Where the script last was while it held much memory, since running out reports no line.
    pub hungry_place: Cell<Option<SourceLine>>,
}

/// A source, by its place in [`Host::sources`], and a line.
pub type SourceLine = (usize, usize);

/// What one call into the script reads and writes, apart from `state`.
#[derive(Default)]
pub struct Call {
    pub run: Option<Snapshot>,
    pub is_paused: bool,
    /// Whether a refusal is only for the player, so that nobody needs its line.
    pub may_refuse: bool,
    pub cues: Cues,
    pub unranked: Option<String>,
    pub joins_undo: bool,
    /// Whether `game.start` has asked for a logic puzzle to be dealt.
    pub wants_deal: bool,
    /// There while `game.rules` runs.
    pub stating: Option<Box<Stating>>,
    pub scene: Scene,
    pub frame: Frame,
    pub frame_detail: usize,
    pub printed_lines: usize,
    pub printed_bytes: usize,
}

impl Host {
    pub fn new(library: Library, game: String, printer: Rc<Printer>, registry: Registry) -> Self {
        Self {
            library,
            game,
            printer,
            meter: Meter::default(),
            registry,
            tracer: Rc::default(),
            calls_made: Cell::default(),
            next_loaded_serial: Cell::default(),
            drops_cues: Cell::default(),
            sources: RefCell::default(),
            manifest: OnceCell::new(),
            rules: OnceCell::new(),
            classes: OnceCell::new(),
            known_assets: RefCell::default(),
            data_files: RefCell::default(),
            grid_cells: Rc::default(),
            call: RefCell::default(),
            status: CallStatus::default(),
        }
    }

    /// Lets `change` at the run, which only a rule may do.
    pub fn change_run<T>(&self, what: &str, change: impl FnOnce(&mut Snapshot) -> T) -> Result<T, ScriptError> {
        self.require_rule(what)?;
        self.read_run(what, change)
    }

    pub fn read_run<T>(&self, what: &str, read: impl FnOnce(&mut Snapshot) -> T) -> Result<T, ScriptError> {
        match &mut self.call.borrow_mut().run {
            Some(run) if self.status.phase.get() != Phase::Loading => Ok(read(run)),
            _ => Err(not_while_loading(what)),
        }
    }

    pub fn read_clock<T>(&self, what: &str, read: impl FnOnce(&mut Snapshot) -> T) -> Result<T, ScriptError> {
        self.status.has_read_clock.set(true);
        self.read_run(what, read)
    }

    pub fn require_rule(&self, what: &str) -> Result<(), ScriptError> {
        match self.status.phase.get() {
            Phase::Rule => Ok(()),
            Phase::Loading => Err(not_while_loading(what)),
            Phase::Search => Err(format!(
                "`{what}` can't be used in game.search, game.rules, game.clipboard or game.restart, which only look at `state`"
            )
            .into()),
            Phase::Draw | Phase::Text => {
                Err(format!("`{what}` can't be used in game.draw or game.text, which must change nothing").into())
            }
        }
    }

    /// Returns the width and height of an image.
    pub fn check_asset(&self, name: &str, kind: AssetKind) -> Result<(u32, u32), ScriptError> {
        let key = (kind, name.to_owned());
        if let Some(&size) = self.known_assets.borrow().get(&key) {
            return Ok(size);
        }
        // Only a failure can be repeated, and to charge for the rest would make a call's steps depend on earlier calls.
        let bytes = self.library.asset(&self.game, name, kind).inspect_err(|_| _ = self.meter.charge(20_000))?;
        let size = image_size(&bytes).unwrap_or_default();
        self.known_assets.borrow_mut().insert(key, size);
        Ok(size)
    }

    /// Records a file, and returns a name for it that is short enough for Lua to keep whole.
    pub fn add_source(&self, source: Source) -> (String, Rc<Source>) {
        if let Some(warning) = source.warning() {
            self.printer.warn(warning);
        }
        let mut sources = self.sources.borrow_mut();
        let file = source.name.rsplit(['/', '\\']).next().unwrap_or_default().replace(':', "_");
        let mut chunk = file[..file.floor_char_boundary(40)].to_owned();
        if sources.iter().any(|(taken, _)| *taken == chunk) {
            chunk += &format!("~{}", sources.len());
        }
        let entry = (chunk, Rc::new(source));
        sources.push(entry.clone());
        entry
    }

    /// A fingerprint of the files that were loaded. A rule may read any data file later, so in a game that reads
    /// one they all count.
    pub fn fingerprint(&self) -> Result<String, Problem> {
        let sources = self.sources.borrow();
        let scripts = sources.iter().map(|(_, source)| source.text.as_str());
        let reads_data = !self.data_files.borrow().is_empty()
            || scripts.clone().any(|text| text.contains("assets.text") || text.contains("assets.lines"));
        let data = if reads_data { self.library.data_files(&self.game)? } else { Vec::new() };
        Ok(fingerprint(scripts.chain(data.iter().map(|source| source.text.as_str()))))
    }

    pub fn place(&self, chunk: &str, line: usize) -> Option<SourceLine> {
        Some((self.sources.borrow().iter().position(|(name, _)| name == chunk)?, line))
    }

    pub fn problem(&self, place: Option<SourceLine>, message: impl std::fmt::Display) -> Problem {
        let sources = self.sources.borrow();
        match sources.get(place.map_or(0, |place| place.0)) {
            Some((_, source)) => source.problem(place.map(|place| place.1), message),
            None => Problem::new(message),
        }
    }

    /// Where `words` stand, in the latest file that has the first of them.
    pub fn search(&self, words: &[&str]) -> Option<SourceLine> {
        let sources = self.sources.borrow();
        let has_all = |source: &Source| words.iter().all(|word| source.line_of(&[word]).is_some());
        let mut latest_first = sources
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(at, (_, source))| Some((has_all(source), (at, source.line_of(words)?))));
        latest_first.clone().find(|found| found.0).or_else(|| latest_first.next_back()).map(|found| found.1)
    }
}

pub fn not_while_loading(what: &str) -> ScriptError {
    format!("`{what}` can't be used while a script loads, since loading runs again on every reload; move this into game.start or a rule").into()
}

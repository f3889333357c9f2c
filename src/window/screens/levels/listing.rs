//! All that a game's page shows, as it was when the page was opened.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use crate::content::library::Library;
use crate::model::frame::{Frame, Scene};
use crate::model::manifest::Manifest;
use crate::model::manifest::pack::{AFTER, ENDING, Label, MESSAGE, Pack};
use crate::model::problem::Problem;
use crate::model::run::daily::day_of;
use crate::model::run::identity::Conditions;
use crate::model::run::spec::RunSpec;
use crate::model::text::Text;
use crate::model::value::Value;
use crate::progress::{self, Standings};
use crate::session::catalog::{self, LevelInfo};
use crate::session::{Printer, Session};
use crate::store::saves::{SaveEntry, SaveKind};
use crate::store::scores::Scores;
use crate::window::paint::Overviews;
use crate::window::route::Route;
use crate::window::screens::saved_runs::title_of_run;
use crate::window::services::Services;

/// Others can be reached from their levels, and from the list of all.
const MOST_RUNS_LISTED: usize = 3;
/// Those of levels that have been scrolled past are let go.
const MOST_CARDS: usize = 300;

pub struct Listing {
    pub game: String,
    pub chosen_mods: Vec<String>,
    library: Library,
    pub manifest: Rc<Manifest>,
    pub levels: Vec<LevelInfo>,
    pub groups: Vec<Group>,
    pub mods: Vec<(String, Label)>,
    pub scores: Scores,
    /// The score table of today's puzzle, once that has been begun.
    pub daily_table: Option<Conditions>,
    pub standings: Standings,
    pub kept: Vec<SaveEntry>,
    /// The latest runs that were left, then the last that was given up, each with its title.
    pub listed_runs: Vec<(SaveEntry, Text)>,
    /// By level, under the present choices, once looked up. `None` for one that does not start.
    pub cards: HashMap<usize, Option<Card>>,
}

/// A pack, or levels in a row that are in none.
pub struct Group {
    /// With the name of its file.
    pub pack: Option<(String, Arc<Pack>)>,
    pub levels: Range<usize>,
    pub progress: Progress,
}

/// Endless levels don't count.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub won: usize,
    pub winnable: usize,
}

/// What only starting a level can tell.
pub struct Card {
    pub manifest: Rc<Manifest>,
    pub picture: Frame,
    pub overviews: Overviews,
    /// With the player's choices.
    pub spec: RunSpec,
    pub conditions: Conditions,
    pub score_key: String,
    pub label: Label,
    /// The label and value of each option that it changes.
    /// Each has its label, and its value with the name of that, if it has one.
    pub changes: Vec<(Text, Value, Option<Text>)>,
    pub may_use_seed: bool,
}

/// What pressing something on the page asks for.
pub enum Choice {
    /// Its saved run, if it has one with the present choices.
    Level(usize),
    NewRun(usize),
    CustomGame,
    MapPainter,
    Export,
    Go(Box<Route>),
}

impl Choice {
    pub fn go(route: Route) -> Self {
        Self::Go(Box::new(route))
    }
}

impl Listing {
    pub fn load(game: &str, mods: &[String], services: &Services) -> Result<Self, Problem> {
        let (library, store) = (&services.library, services.writes.settled());
        let manifest = catalog::manifest(library, game)?;
        // A mod may read more kinds of level.
        let modded = catalog::resolve(library, &RunSpec { mods: mods.to_vec(), ..RunSpec::new(game).level("") });
        let levels = catalog::levels(library, game, modded.as_ref().map_or(&manifest, |modded| &modded.manifest));
        let mut kept = progress::saved_runs(library, store, game);
        let scores = progress::scores(library, store, game).map_err(|error| store.warn(error)).unwrap_or_default();
        let standings = Standings::new(&scores, &kept, &levels, Some(&manifest));
        for (run, level) in
            kept.iter_mut().zip(&standings.runs).filter_map(|(run, place)| Some((run, &levels[(*place)?])))
        {
            let is_retitled = run.header.level.as_ref().is_some_and(|then| then.title != level.id(&manifest).title);
            if is_retitled {
                run.header.title = Some(level.title.clone());
            }
        }
        let today = day_of(services.clock.date());
        let daily_table = if scores.last_daily == Some(today) { daily_table(library, game, today).ok() } else { None };
        let (given_up, left): (Vec<_>, Vec<_>) = kept.iter().partition(|kept| kept.kind == SaveKind::GivenUp);
        let listed = left.into_iter().take(MOST_RUNS_LISTED).chain(given_up.first().copied());
        Ok(Self {
            game: game.to_owned(),
            chosen_mods: mods.to_vec(),
            library: library.listing_once(),
            groups: group(&levels, &standings),
            mods: catalog::mods(library, game),
            listed_runs: listed.map(|kept| (kept.clone(), title_of_run(library, kept))).collect(),
            cards: HashMap::new(),
            manifest,
            levels,
            scores,
            daily_table,
            standings,
            kept,
        })
    }

    pub fn progress(&self) -> Progress {
        let add = |all: Progress, group: &Group| Progress {
            won: all.won + group.progress.won,
            winnable: all.winnable + group.progress.winnable,
        };
        self.groups.iter().fold(Progress::default(), add)
    }

    /// Whether the level waits for the one before it to be won. The first of a pack never does.
    pub fn is_locked(&self, at: usize) -> bool {
        let is_first = at == 0 || self.groups.iter().any(|group| group.pack.is_some() && group.levels.start == at);
        let is_passed =
            |at: usize| self.standings.is_won(at) || self.levels[at].is_endless || self.levels[at].problem.is_some();
        let is_reached = || is_passed(at - 1) || self.standings.is_won(at) || self.runs_of(at).next().is_some();
        !is_first && self.levels[at].is_locked(&self.manifest) && !is_reached()
    }

    /// The runs that the level at `at` was left in, the latest first.
    pub fn runs_of(&self, at: usize) -> impl Iterator<Item = &SaveEntry> {
        let of_level = self.kept.iter().zip(&self.standings.runs).filter(move |(_, place)| **place == Some(at));
        of_level.map(|(kept, _)| kept).filter(|kept| kept.kind != SaveKind::GivenUp && kept.spec.daily.is_none())
    }

    pub fn look_up(&mut self, at: usize, spec: RunSpec) {
        if self.cards.len() >= MOST_CARDS {
            self.cards.retain(|other, _| other.abs_diff(at) < MOST_CARDS / 4);
        }
        self.cards.insert(at, Card::of(spec, &self.library, &self.scores));
    }
}

fn daily_table(library: &Library, game: &str, day: u64) -> Result<Conditions, Problem> {
    Ok(Session::start_with(library, catalog::daily(library, game, day)?, Printer::quiet())?.conditions())
}

fn group(levels: &[LevelInfo], standings: &Standings) -> Vec<Group> {
    let is_together =
        |one: &LevelInfo, other: &LevelInfo| one.entry == other.entry || (one.pack.is_none() && other.pack.is_none());
    let mut groups: Vec<Group> = Vec::new();
    for run in levels.chunk_by(is_together) {
        let (first, winnable) =
            (groups.last().map_or(0, |last| last.levels.end), run.iter().filter(|level| !level.is_endless));
        let won = run.iter().zip(first..).filter(|(level, at)| !level.is_endless && standings.is_won(*at)).count();
        groups.push(Group {
            pack: run[0].entry.as_ref().map(|entry| entry.name.clone()).zip(run[0].pack.clone()),
            levels: first..first + run.len(),
            progress: Progress { won, winnable: winnable.count() },
        });
    }
    groups
}

impl Card {
    fn of(spec: RunSpec, library: &Library, scores: &Scores) -> Option<Self> {
        // One seed, so that a level's picture is always the same.
        let session = Session::start_with(library, spec.clone().seed(1), Printer::quiet()).ok()?;
        let (manifest, values) = (session.manifest(), session.rules().level_options());
        let own = manifest.options.iter().filter(|option| option.is_for_players() && !option.is_personal);
        let own = own.filter(|option| ![MESSAGE, AFTER, ENDING].contains(&&*option.name));
        let changed = own.filter_map(|option| {
            let value =
                values.get(&option.name).filter(|value| **value != option.default && value.as_table().is_none())?;
            // A value among named ones, such as a speed in seconds, means nothing to a player by itself.
            let preset = option.presets.iter().find(|preset| preset.1 == *value).map(|preset| preset.0.clone());
            (preset.is_some() || option.presets.is_empty()).then(|| (option.label.clone(), value.clone(), preset))
        });
        Some(Self {
            picture: session.frame(&Scene { aspect: Some(1.0), ..Scene::default() }).unwrap_or_default(),
            overviews: Overviews::default(),
            score_key: scores.key_of(&session.conditions()),
            conditions: session.conditions(),
            spec,
            label: session.rules().level_label().clone(),
            changes: changed.collect(),
            may_use_seed: session.may_use_seed(),
            manifest: manifest.clone(),
        })
    }
}

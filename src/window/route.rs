//! Where a screen asks to go. A route is plain data, so no screen knows another.

use std::rc::Rc;

use crate::model::command::Command;
use crate::model::manifest::Manifest;
use crate::model::record::Scoring;
use crate::model::spec::RunSpec;
use crate::store::scores::Score;

pub enum Route {
    Back,
    Quit,
    Settings,
    Licences,
    Export(RunSpec),
    Help(Rc<Manifest>),
    /// A game's page.
    Levels(String),
    CustomGame(RunSpec),
    MapPainter(RunSpec),
    Run(RunSpec),
    /// A run that keeps no score and no save.
    Trial(RunSpec),
    /// The same, with a solution played in it.
    Solution(RunSpec, Vec<Command>),
    /// Takes the place of the run on top. The player's presets are still to be added.
    NextLevel(RunSpec),
    /// The run that a game was left in.
    Continue(String),
    Scores(ScoreTable),
    Watch {
        game: String,
        score: Score,
    },
}

pub struct ScoreTable {
    pub game: String,
    pub title: String,
    pub scoring: Scoring,
    pub key: String,
    /// The place of the run that just ended.
    pub latest: Option<usize>,
}

//! What a person is given first: a choice of games, a run to play, or one to watch.

use serde::Deserialize;

use crate::content::archive::Cover;
use crate::content::library::Library;
use crate::model::command::Command;
use crate::model::problem::Problem;
use crate::model::spec::{CLASSIC, RunSpec};
use crate::session::Session;

pub enum Opening {
    Picker,
    Run(Box<Session>),
    /// The run that the game was left in, or failing that this one.
    Return(Box<Session>),
    Replay(Box<Session>, Vec<Command>),
}

/// What a command line or a link asks for. The rest is as an archive's cover says.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Wanted {
    pub game: Option<String>,
    pub level: Option<String>,
    pub mods: Option<Vec<String>>,
    pub set: Vec<(String, String)>,
    /// As typed.
    pub seed: Option<String>,
}

impl Wanted {
    pub fn spec(self, cover: &Cover, library: &Library) -> Result<RunSpec, Problem> {
        let Some(game) = self.game.or(cover.game.clone()) else {
            return Err(Problem::wrong_call(format!("name one of its games: {}", library.game_names().join(", "))));
        };
        let read_seed = |seed: String| {
            seed.trim().parse().map_err(|_| Problem::wrong_call(format!("a seed is a whole number, not `{seed}`")))
        };
        let usual_level = if cover.game.is_some() { cover.level() } else { CLASSIC };
        Ok(RunSpec {
            game,
            level: self.level.unwrap_or(usual_level.into()),
            mods: self.mods.unwrap_or(cover.mods.clone()),
            set: self.set,
            seed: self.seed.map(read_seed).transpose()?,
            profile: None,
            daily: None,
        })
    }
}

impl Opening {
    /// `start` starts the run, if it is to be one.
    pub fn wanted(
        cover: &Cover,
        library: &Library,
        wanted: Wanted,
        start: impl FnOnce(&Library, RunSpec) -> Result<Session, Problem>,
    ) -> Result<Self, Problem> {
        let is_plain = wanted == Wanted::default();
        if is_plain && cover.game.is_none() {
            return Ok(Self::Picker);
        }
        let session = Box::new(start(library, wanted.spec(cover, library)?)?);
        Ok(if is_plain { Self::Return(session) } else { Self::Run(session) })
    }
}

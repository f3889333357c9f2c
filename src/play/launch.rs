//! What a person is given first: a choice of games, a run to play, or one to watch.

use serde::{Deserialize, Serialize};

use crate::content::archive::Cover;
use crate::content::library::Library;
use crate::content::source::Source;
use crate::model::limits;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::profile;
use crate::model::run::spec::{CLASSIC, RunSpec};
use crate::session::play_file::PlayFile;
use crate::session::{CommandError, Session, catalog};

pub enum Launch {
    Picker,
    /// A game's page.
    Levels(String),
    Run(Box<Session>),
    /// The run that the game was left in, or failing that this one.
    Return(Box<Session>),
    /// A run that is under way.
    Resume(Box<Session>),
    Replay(Box<Session>, Vec<Command>),
}

/// What a command line or a link asks for. The rest is as an archive's cover says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LaunchOptions {
    pub game: Option<String>,
    pub level: Option<String>,
    pub mods: Option<Vec<String>>,
    pub set: Vec<(String, String)>,
    /// As typed.
    pub seed: Option<String>,
    /// The day of a daily puzzle, as typed. It decides all the rest.
    pub daily: Option<String>,
    /// As JSON. The player's own profile is then left alone.
    pub profile: Option<String>,
    /// The first move, in a game whose board depends on it.
    pub first: Option<String>,
}

impl LaunchOptions {
    /// What gives anyone this run, from the same start.
    pub fn of_run(session: &Session) -> Self {
        let spec = session.spec();
        let game = Some(spec.game.clone());
        if let Some(day) = spec.daily {
            return Self { game, daily: Some(day.to_string()), ..Self::default() };
        }
        let profile = spec.profile.as_ref().map_or_else(|| "{}".to_owned(), ToString::to_string);
        Self {
            game,
            level: Some(spec.level.clone()),
            mods: Some(spec.mods.clone()),
            set: spec.set.clone(),
            seed: Some(session.seed().to_string()),
            daily: None,
            profile: session.manifest().has_profile().then_some(profile),
            first: session.restart_command().ok().flatten().map(|command| command.to_string()),
        }
    }

    pub fn spec(self, cover: &Cover, library: &Library) -> Result<RunSpec, Problem> {
        let Some(game) = self.game.or(cover.game.clone()) else {
            return Err(Problem::wrong_call(format!("name one of its games: {}", library.game_names().join(", "))));
        };
        if let Some(day) = self.daily {
            let wrong = |_| Problem::wrong_call(format!("a day is a whole number, not `{day}`"));
            return catalog::daily(library, &game, day.trim().parse().map_err(wrong)?);
        }
        let profile = self.profile.map(|json| profile::parse(&json)).transpose().map_err(Problem::wrong_call)?;
        let read_seed = |seed: String| {
            seed.trim().parse().map_err(|_| Problem::wrong_call(format!("a seed is a whole number, not `{seed}`")))
        };
        let usual_level = if cover.game.is_some() { cover.level() } else { CLASSIC };
        Ok(RunSpec {
            level: self.level.unwrap_or(usual_level.into()),
            mods: self.mods.unwrap_or(cover.mods.clone()),
            set: self.set,
            seed: self.seed.map(read_seed).transpose()?,
            has_guest_profile: profile.is_some(),
            profile: profile.as_ref().map(profile::to_json),
            ..RunSpec::new(&game)
        })
    }
}

impl Launch {
    /// Plays the play file of a link, so that its reader can go on from there.
    pub fn of_link(library: &Library, play: &str) -> Result<Self, Problem> {
        let mut play = PlayFile::parse(Source::decode("the link".into(), None, play.as_bytes()))?;
        if play.spec.files().next().is_some() {
            return Err(Problem::new("it is damaged"));
        }
        play.spec.has_guest_profile = play.spec.profile.is_some();
        let (mut session, mut steps) = (Box::new(play.start(library)?), 0);
        for command in play.commands() {
            match session.apply(command) {
                Ok(_) => steps += session.rules().latest_steps(),
                Err(CommandError::Refused(_)) => {
                    return Err(Problem::new("its moves are for another version of the game"));
                }
                Err(CommandError::Script(problem)) => return Err(problem),
            }
            if steps > limits::LINK_STEPS {
                return Err(Problem::new("its moves take too long to play"));
            }
        }
        session.take_cues();
        Ok(if play.commands().next().is_some() { Self::Resume(session) } else { Self::Run(session) })
    }

    /// `start` starts the run, if it is to be one.
    pub fn wanted(
        cover: &Cover,
        library: &Library,
        wanted: LaunchOptions,
        start: impl FnOnce(&Library, RunSpec) -> Result<Session, Problem>,
    ) -> Result<Self, Problem> {
        let is_plain = wanted == LaunchOptions::default();
        if is_plain && cover.game.is_none() {
            return Ok(Self::Picker);
        }
        let first = wanted.first.as_deref().map(Command::parse).transpose().map_err(Problem::wrong_call)?;
        let mut session = Box::new(start(library, wanted.spec(cover, library)?)?);
        if let Some(first @ Command::Action { .. }) = first.filter(|_| session.manifest().has_restart_command) {
            session.open_with(&first)?;
        }
        Ok(if is_plain { Self::Return(session) } else { Self::Run(session) })
    }
}

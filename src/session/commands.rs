//! What each command does to a run and its journal. Every one comes in through `apply`.

use super::live::Live;
use super::rules::{CommandError, WaitFault, refused, require_running};
use super::session::Session;
use crate::grid::Cell;
use crate::model::frame::Cues;
use crate::model::manifest::Undo;
use crate::model::manifest::search::PASTED;
use crate::model::run::command::Command;
use crate::model::run::snapshot::Snapshot;
use crate::model::value::Value;

impl Session {
    /// Carries out one command line, such as `dig 3 4`, `wait 0.5` or `undo`, and returns what the
    /// action's function returned.
    pub fn run(&mut self, line: &str) -> Result<serde_json::Value, CommandError> {
        let (command, rules) = (Command::parse(line).map_err(|fault| refused(&fault))?, self.rules.clone());
        let result = rules.program.unseen(|| self.apply(&command));
        self.take_cues();
        result.map(|value| value.to_json())
    }

    /// Carries out all of `command`, or nothing. Only a wait may stop part-way, at a timer that fails.
    pub(crate) fn apply(&mut self, command: &Command) -> Result<Value, CommandError> {
        match command {
            Command::Action { name, args } => return self.act(name, args),
            Command::Wait { ms } => self.wait(*ms)?,
            Command::Pause | Command::Resume => self.set_paused(command)?,
            Command::Undo | Command::Redo => self.step_through_history(command)?,
            Command::Restart => self.restart()?,
            Command::Profile(profile) => self.take_profile(profile)?,
            &Command::Mark { cell, value } => self.mark(cell, value)?,
            Command::New => self.start_anew(self.seed().wrapping_add(1))?,
        }
        Ok(Value::Nil)
    }

    /// Goes back to a moment and forgets what followed.
    pub(crate) fn rewind(&mut self, to: usize) {
        let Some(moment) = self.journal.rewind(to) else { return };
        self.live.now = moment.snapshot.clone();
        self.live.is_paused = moment.is_paused;
        self.mark_unranked("it was rewound");
        // A replay can't stop between two timers that fire at one instant, so neither may this.
        self.wait(0).ok();
        self.take_cues();
    }

    fn act(&mut self, name: &str, args: &[Value]) -> Result<Value, CommandError> {
        let chosen = self.rules.check(&self.live.now, name, args)?;
        if self.live.is_paused {
            return Err(refused("The game is paused"));
        }
        let turn = self.rules.make(&self.live.now, &chosen)?;
        if chosen.joins_undo() || turn.joins_undo {
            self.journal.join();
        } else if !chosen.is_release() && self.manifest().undo != Undo::Never {
            // Letting go of a key is no step for undo to go back over.
            self.journal.remember(self.live.now.clone(), &turn.after);
        }
        if turn.unranked.is_some() && self.manifest().paste.as_deref() == Some(name) {
            self.live.unranked = Some(PASTED.into());
        }
        let result = self.live.commit(turn);
        self.record(chosen.into_command());
        Ok(result)
    }

    fn mark(&mut self, cell: Cell, value: i32) -> Result<(), CommandError> {
        let after = self.rules.mark(&self.live.now, cell, value)?;
        if self.live.is_paused {
            return Err(refused("The game is paused"));
        }
        if self.manifest().undo != Undo::Never {
            self.journal.remember(self.live.now.clone(), &after);
        }
        self.live.now = after;
        self.record(Command::Mark { cell, value });
        Ok(())
    }

    fn wait(&mut self, ms: u64) -> Result<(), CommandError> {
        if self.live.is_paused {
            return Ok(());
        }
        let start = self.live.now.clone();
        let unranked = self.live.unranked.clone();
        let known_seed = self.live.known_seed.clone();
        let position = self.journal.position();
        let waited = self.rules.wait(&start, ms, |tick| {
            self.live.commit(tick.turn);
            self.journal.log_wait(tick.passed_ms, tick.steps);
            if tick.rule.is_some() {
                self.journal.mark(&self.live.now, false, tick.rule);
            }
        });
        match waited {
            Ok(()) => Ok(()),
            Err(WaitFault::Broken(problem)) => Err(problem.into()),
            Err(WaitFault::TooLong(problem)) => {
                self.live = Live { now: start, is_paused: false, unranked, known_seed, cues: Cues::default() };
                self.journal.go_back_to(position);
                Err(problem.into())
            }
        }
    }

    fn set_paused(&mut self, command: &Command) -> Result<(), CommandError> {
        require_running(&self.live.now)?;
        let is_pause = *command == Command::Pause;
        if is_pause == self.live.is_paused {
            return Ok(());
        }
        if is_pause {
            self.release_held();
        }
        self.live.is_paused = is_pause;
        self.record(command.clone());
        Ok(())
    }

    fn step_through_history(&mut self, command: &Command) -> Result<(), CommandError> {
        let (undo, clock_ms) = (self.manifest().undo, self.live.now.clock_ms);
        if undo == Undo::Never {
            return Err(refused("This game has no undo"));
        }
        if *command == Command::Undo {
            self.live.now = self.journal.undo(&self.live.now).ok_or_else(|| refused("There is nothing to undo"))?;
            self.release_held();
        } else {
            self.live.now = self.journal.redo().ok_or_else(|| refused("There is nothing to redo"))?;
        }
        if undo == Undo::Unranked {
            self.mark_unranked("a move was undone");
        } else if self.manifest().scoring.is_time {
            // A time that is ranked must hold the time spent on moves that were taken back.
            self.live.now = Snapshot { has_acted: true, ..self.live.now.clone().moved_to(clock_ms) };
        }
        self.take_cues();
        self.record(command.clone());
        Ok(())
    }

    /// Undo must not bring back a profile from before this one, which would lose what another window added.
    fn take_profile(&mut self, profile: &Value) -> Result<(), CommandError> {
        if !self.manifest().has_profile() {
            return Err(refused("This game has no profile"));
        }
        self.live.now.profile = self.rules.program.whole_profile(profile);
        self.journal.forget_steps();
        self.record(Command::Profile(profile.clone()));
        Ok(())
    }

    fn release_held(&mut self) {
        self.rules.release_held(&self.live.now.clone(), |turn| {
            self.live.commit(turn);
        });
    }

    fn record(&mut self, command: Command) {
        self.journal.log(command);
        self.journal.mark(&self.live.now, self.live.is_paused, None);
    }
}

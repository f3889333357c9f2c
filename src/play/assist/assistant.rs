//! What the host's search does for a run: the computer's moves, hints, a solution played out, and word that a puzzle is
//! lost. All that it knows is of one position under one set of scripts, and goes when either changes.

use std::rc::Rc;

use super::hint::Hint;
use super::prover::{Finding, Prover};
use crate::model::manifest::Manifest;
use crate::model::manifest::search::Strength;
use crate::model::problem::Problem;
use crate::model::run::command::Command;
use crate::model::run::snapshot::{Snapshot, Status};
use crate::search::{Advice, Answer, Pending, Question, Searcher};
use crate::session::Session;

/// A person who walks quickly starts no search at each step.
const SECONDS_BEFORE_OUTLOOK: f64 = 0.2;
/// So that a person can follow what is played.
const SECONDS_BEFORE_TURN: f64 = 0.4;
const SECONDS_BETWEEN_SHOWN_MOVES: f64 = 0.2;
/// A quick answer needs no word that it is coming.
const SECONDS_BEFORE_THINKING_SHOWS: f64 = 0.3;
/// After this, the frames of a still board look for the answer, and leave the processor to the search.
const SECONDS_OF_QUICK_FRAMES: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Want {
    #[default]
    Nothing,
    Hint,
    Solution,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Turn(Strength),
    Help,
    Outlook,
}

/// What the run should do about it.
pub(in crate::play) enum AssistantAction {
    ComputerMoves(Command),
    ShowMove(Command),
    HintGiven,
    Tell(String),
    Fail(Problem),
}

/// How the run stands in this frame.
pub(in crate::play) struct Situation<'a> {
    pub session: &'a Session,
    pub shown: &'a Snapshot,
    /// Whether moves may be made now: the run is in the present, and no program is playing it.
    pub is_live: bool,
    pub is_animating: bool,
    pub is_inspecting: bool,
    pub now: f64,
}

#[derive(Default)]
pub struct Assistant {
    searcher: Option<Rc<dyn Searcher>>,
    /// The manifest stands for the scripts, since a reload makes a new one.
    position: Option<(Rc<Manifest>, Snapshot)>,
    known: Knowledge,
    want: Want,
    /// It stays through further moves until the search says otherwise, so that the notice does not flicker.
    is_hopeless: bool,
    /// What is left of a solution whose first move has just been made.
    rest_of_solution: Option<Vec<Command>>,
}

#[derive(Default)]
struct Knowledge {
    since: f64,
    /// When the latest search began.
    asked_at: f64,
    seat: Option<Strength>,
    asking: Option<(Purpose, Box<dyn Pending>)>,
    /// With what it was asked for.
    advice: Option<(Purpose, Advice)>,
    hint: Option<Hint>,
    prover: Prover,
}

impl Assistant {
    pub(in crate::play) fn use_searcher(&mut self, searcher: Rc<dyn Searcher>) {
        self.searcher = Some(searcher);
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.known.hint.as_ref()
    }

    pub fn is_hopeless(&self) -> bool {
        self.is_hopeless
    }

    pub fn is_showing(&self) -> bool {
        self.want == Want::Solution
    }

    pub fn is_computers_turn(&self) -> bool {
        self.known.seat.is_some()
    }

    /// Whether someone has been waiting for a search long enough to be told so.
    pub fn is_thinking(&self, now: f64) -> bool {
        let is_awaited = self.known.asking.as_ref().is_some_and(|(purpose, _)| *purpose != Purpose::Outlook);
        is_awaited && now >= self.known.asked_at + SECONDS_BEFORE_THINKING_SHOWS
    }

    /// For the inspector, in a game that can be solved.
    pub fn finding(&self) -> Option<&Finding> {
        (!self.known.prover.is_idle()).then(|| self.known.prover.finding())
    }

    /// Whether the next frame should come soon.
    pub(in crate::play) fn is_busy(&self, now: f64) -> bool {
        let is_searching = self.known.asking.is_some() || self.known.prover.is_busy();
        if is_searching { now < self.known.asked_at + SECONDS_OF_QUICK_FRAMES } else { self.is_showing() }
    }

    /// A computer that has no move to make leaves its seat to whoever is there.
    pub(in crate::play) fn holds_seat(&self, session: &Session) -> bool {
        let has_given_up =
            matches!(self.known.advice, Some((_, Advice::None(_)))) && self.is_at(session, session.snapshot());
        self.searcher.is_some() && !has_given_up && matches!(session.computer_to_move(), Ok(Some(_)))
    }

    pub(in crate::play) fn ask_for(&mut self, want: Want) {
        self.want = want;
        // After a fault or a limit, to ask is to try again.
        if want != Want::Nothing && matches!(self.known.advice, Some((_, Advice::None(_)))) {
            self.known.advice = None;
        }
    }

    /// Plays `commands` from where the run stands.
    pub(in crate::play) fn show(&mut self, commands: Vec<Command>) {
        self.position = None;
        self.rest_of_solution = Some(commands);
        self.want = Want::Solution;
    }

    /// A command has been carried out.
    pub(in crate::play) fn note(&mut self, command: &Command, is_own: bool) {
        if matches!(command, Command::Pause | Command::Resume) {
            return;
        }
        match (command, self.known.advice.take()) {
            (_, Some((_, Advice::Solution(commands)))) if commands.first() == Some(command) => {
                self.rest_of_solution = Some(commands[1..].to_vec());
            }
            (Command::Action { .. }, _) => self.rest_of_solution = None,
            _ => self.start_over(),
        }
        self.position = None;
        if !is_own {
            self.want = Want::Nothing;
        }
    }

    pub(in crate::play) fn start_over(&mut self) {
        *self = Self { searcher: self.searcher.take(), ..Self::default() };
    }

    /// Stops every search, for a run that is out of sight.
    pub(in crate::play) fn rest(&mut self) {
        self.known.asking = None;
        self.known.prover = Prover::default();
        self.want = Want::Nothing;
    }

    pub(in crate::play) fn keep_up(&mut self, run: &Situation) -> Option<AssistantAction> {
        let searcher = self.searcher.clone()?;
        if !self.is_at(run.session, run.shown)
            && let Err(problem) = self.come_to(run)
        {
            return Some(AssistantAction::Fail(problem));
        }
        self.prove(&*searcher, run);
        if run.shown.ending.is_some() || !run.is_live {
            self.known.asking = None;
            self.want = Want::Nothing;
            return None;
        }
        self.ask(&*searcher, run);
        self.listen().or_else(|| self.follow_advice(run))
    }

    fn is_at(&self, session: &Session, shown: &Snapshot) -> bool {
        self.position.as_ref().is_some_and(|(manifest, known)| {
            Rc::ptr_eq(manifest, session.manifest())
                && known.state.is_same(&shown.state)
                && known.profile.is_same(&shown.profile)
                && (&known.generator, &known.ending) == (&shown.generator, &shown.ending)
        })
    }

    fn come_to(&mut self, run: &Situation) -> Result<(), Problem> {
        // Only `note` forgets the position, so any other change came from elsewhere: a reload, a timer or the timeline.
        if self.position.is_some() {
            self.start_over();
        }
        self.position = Some((run.session.manifest().clone(), run.shown.clone()));
        let advice = self.rest_of_solution.take().map(|rest| (Purpose::Help, Advice::Solution(rest)));
        self.known = Knowledge { since: run.now, advice, ..Knowledge::default() };
        self.is_hopeless &= run.shown.ending.is_none();
        self.known.seat = run.session.computer_to_move()?;
        Ok(())
    }

    fn prove(&mut self, searcher: &dyn Searcher, run: &Situation) {
        let is_wanted = run.is_inspecting && run.shown.ending.is_none() && run.session.may_be_solved(run.shown);
        if !is_wanted || self.is_showing() {
            self.known.prover = Prover::default();
        } else if self.known.prover.is_idle() {
            self.known.prover.ask(searcher, run.session.checkpoint().at(run.shown));
            self.known.asked_at = run.now;
        }
        self.known.prover.poll();
    }

    fn ask(&mut self, searcher: &dyn Searcher, run: &Situation) {
        let (search, known) = (&run.session.manifest().search, &mut self.known);
        // To say that a logic puzzle can no longer be won would give away each mistake.
        let is_logic = run.session.manifest().logic.is_some();
        let is_watched = match is_logic {
            true => run.session.is_at_givens(),
            false => search.is_declared && search.is_puzzle() && run.session.may_be_solved(run.shown),
        };
        let purpose = match known.seat {
            Some(strength) => Purpose::Turn(strength),
            None if self.want != Want::Nothing => Purpose::Help,
            None if is_watched && run.now >= known.since + SECONDS_BEFORE_OUTLOOK => Purpose::Outlook,
            None => {
                known.asking = None;
                return;
            }
        };
        if known.advice.is_some() || known.asking.as_ref().is_some_and(|asking| asking.0 == purpose) {
            return;
        }
        let from = run.session.checkpoint();
        let question = match purpose {
            Purpose::Turn(strength) => Question::Turn(from, strength),
            Purpose::Help => Question::Hint(from),
            Purpose::Outlook if is_logic => Question::Flaw(from),
            Purpose::Outlook => Question::Outlook(from),
        };
        known.asking = Some((purpose, searcher.begin(question)));
        known.asked_at = run.now;
    }

    fn listen(&mut self) -> Option<AssistantAction> {
        let (purpose, pending) = self.known.asking.as_mut()?;
        let (purpose, answer) = (*purpose, pending.poll()?);
        self.known.asking = None;
        let (advice, action) = match answer {
            Answer::Advice(Advice::None(why)) if matches!(purpose, Purpose::Turn(_)) => {
                (Advice::None(why.clone()), Some(AssistantAction::Tell(why.message)))
            }
            Answer::Advice(advice) => (advice, None),
            Answer::Flaw(flaw) => {
                (Advice::None(Problem::new(flaw.as_deref().unwrap_or_default())), flaw.map(AssistantAction::Tell))
            }
            Answer::Fault(problem) => {
                self.want = Want::Nothing;
                (Advice::None(problem.clone()), Some(AssistantAction::Fail(problem)))
            }
            Answer::Proof(..) | Answer::HarderMap(_) => return None,
        };
        self.is_hopeless = advice == Advice::Hopeless;
        self.known.advice = Some((purpose, advice));
        action
    }

    fn follow_advice(&mut self, run: &Situation) -> Option<AssistantAction> {
        let (purpose, advice) = self.known.advice.as_ref()?;
        let can_move = run.session.status() == Status::Playing;
        let has_waited = |seconds| can_move && !run.is_animating && run.now >= self.known.since + seconds;
        if matches!(purpose, Purpose::Turn(_)) {
            self.want = Want::Nothing;
            let command = advice.clone().into_move().ok()?;
            return has_waited(SECONDS_BEFORE_TURN).then_some(AssistantAction::ComputerMoves(command));
        }
        match (self.want, advice.clone().into_move()) {
            (Want::Nothing, _) => None,
            (Want::Solution, Ok(command)) => {
                has_waited(SECONDS_BETWEEN_SHOWN_MOVES).then_some(AssistantAction::ShowMove(command))
            }
            (Want::Hint, Ok(command)) => {
                self.want = Want::Nothing;
                self.known.hint = Some(Hint::new(run.session, command, advice.reasons().to_vec()));
                Some(AssistantAction::HintGiven)
            }
            (_, Err(why)) => {
                self.want = Want::Nothing;
                Some(AssistantAction::Tell(why.message))
            }
        }
    }
}

//! The threads of one choice of move, and what they have learnt of the rules between them.

use super::known_calls::{KnownCalls, Notes};
use super::simulator::{Engine, Simulator};
use crate::model::manifest::search::Search;
use crate::search::error::SearchError;
use crate::search::pool::{Pool, Round};
use crate::search::task::TaskContext;
use crate::session::{Checkpoint, Session};

/// The most jobs in a round. It is fixed, so that the choice does not depend on the number of threads.
pub const JOBS: usize = 16;

/// Jobs that only read what they share.
pub trait Jobs: Send + Sync + 'static {
    type Output: Send + 'static;

    fn count(&self) -> usize;

    /// The work after which one halts.
    fn steps_each(&self) -> u64;

    async fn run(&self, job: usize, simulator: &mut Simulator<'_>) -> Self::Output;
}

struct Informed<J>(J, KnownCalls);

impl<J: Jobs> Round<Engine> for Informed<J> {
    type Output = (J::Output, Notes);

    fn jobs(&self) -> usize {
        self.0.count()
    }

    async fn run(&self, job: usize, engine: &mut Engine, context: &TaskContext) -> Self::Output {
        let mut simulator = Simulator::new(engine, &self.1, context, self.0.steps_each());
        (self.0.run(job, &mut simulator).await, simulator.notes)
    }
}

pub struct Thinker<'a> {
    pool: Pool<Engine>,
    known: KnownCalls,
    pub context: &'a TaskContext,
}

impl<'a> Thinker<'a> {
    /// `session` is `from`, opened.
    pub fn new(from: &Checkpoint, session: Session, threads: usize, context: &'a TaskContext) -> Self {
        let from = from.clone();
        let pool = Pool::new(Engine::new(session), threads, move || from.open().map(Engine::new));
        Self { pool, known: KnownCalls::default(), context }
    }

    pub fn session(&self) -> &Session {
        &self.pool.local.session
    }

    pub fn declared(&self) -> &Search {
        &self.session().manifest().search
    }

    pub fn work(&self) -> u64 {
        self.context.work()
    }

    /// Does `work` on this thread, until the choice as a whole has done `until`.
    pub async fn alone<T>(&mut self, until: u64, work: impl AsyncFnOnce(&mut Simulator<'_>) -> T) -> T {
        let steps = until.saturating_sub(self.work());
        let mut simulator = Simulator::new(&mut self.pool.local, &self.known, self.context, steps);
        let (result, notes) = (work(&mut simulator).await, simulator.notes);
        self.known.learn(notes);
        result
    }

    /// Gives the jobs back, with their results in order.
    pub async fn share<J: Jobs>(&mut self, jobs: J) -> Result<(J, Vec<J::Output>), SearchError> {
        let round = Informed(jobs, std::mem::take(&mut self.known));
        let (Informed(jobs, known), done) = self.pool.run(round, self.context).await?;
        self.known = known;
        let learn = |(result, notes)| {
            self.known.learn(notes);
            result
        };
        Ok((jobs, done.into_iter().map(learn).collect()))
    }
}

/// `None` if the work ran out. What was learnt before then still stands.
pub fn unless_spent<T>(result: Result<T, SearchError>) -> Result<Option<T>, SearchError> {
    if matches!(result, Err(SearchError::Spent)) { Ok(None) } else { result.map(Some) }
}

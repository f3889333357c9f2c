//! Alpha-beta from the position in hand, on all threads, one move deeper at a time.

use super::alpha_beta::{AlphaBeta, Findings, Judge, Line, Scan, Subtree};
use super::simulator::{Move, Simulator};
use super::tables::{DEEPEST, Tables, WIN, Window, is_loss, is_win};
use super::thinker::{Jobs, Thinker, unless_spent};
use crate::model::run::snapshot::Snapshot;
use crate::search::error::SearchError;

/// A subtree that needs more is split, so that no thread waits long for another.
const STEPS_PER_SUBTREE: u64 = 1_000_000;
/// Where no game ends within this much looking, the work is better spent in other ways.
const STEPS_TO_MEET_ENDING: u64 = 4_000_000;
/// Where it could look this far ahead, the lines are few.
const NARROW_DEPTH: usize = 8;

/// The choice that is to be made.
pub struct Root {
    pub run: Snapshot,
    pub player: u32,
    pub luck: u64,
    /// Those that are still in question, the best so far first.
    pub moves: Vec<Move>,
}

impl Root {
    /// Puts the move with this key at `place`, if it is further back.
    fn promote(&mut self, key: u64, place: usize) {
        if let Some(at) = self.moves.iter().skip(place).position(|listed| listed.key == key) {
            self.moves[place..=place + at].rotate_right(1);
        }
    }
}

pub struct Deepening {
    judge: Judge,
    pub found: Findings,
}

/// One depth, as far as the work reached.
struct Pass {
    scan: Scan,
    /// How many moves it has been through.
    settled: usize,
    is_whole: bool,
}

struct Subtrees {
    subtrees: Vec<Subtree>,
    player: u32,
    judge: Judge,
    known: Tables,
}

impl Jobs for Subtrees {
    type Output = Result<Findings, SearchError>;

    fn count(&self) -> usize {
        self.subtrees.len()
    }

    fn steps_each(&self) -> u64 {
        STEPS_PER_SUBTREE
    }

    async fn run(&self, job: usize, simulator: &mut Simulator<'_>) -> Self::Output {
        let (player, judge, found) = (self.player, self.judge, Findings::default());
        let mut search = AlphaBeta { simulator, player, judge, known: &self.known, found, subtrees: None };
        search.search_subtree(&self.subtrees[job]).await?;
        Ok(search.found)
    }
}

impl Deepening {
    pub fn new(judge: Judge) -> Self {
        Self { judge, found: Findings::default() }
    }

    /// Brings the best move by `value` to the front. Each depth starts with the best move of the one before, so one
    /// that is left unfinished still counts.
    pub async fn rank(
        &mut self,
        thinker: &mut Thinker<'_>,
        root: &mut Root,
        deepest: usize,
        until: u64,
    ) -> Result<(), SearchError> {
        for depth in 1..=deepest {
            let Pass { scan, is_whole, .. } = self.pass(thinker, root, depth, Window::ALL, until).await?;
            let Some((best, worth)) = scan.best else { break };
            root.promote(best, 0);
            if !is_whole || !scan.is_cut || is_win(worth.abs()) && WIN - worth.abs() <= depth as f64 {
                break;
            }
        }
        Ok(())
    }

    /// Brings the quickest forced win to the front, and returns whether there is one. `when_narrow` is the limit on
    /// work once the lines prove few.
    pub async fn find_win(
        &mut self,
        thinker: &mut Thinker<'_>,
        root: &mut Root,
        deepest: usize,
        (mut until, when_narrow): (u64, u64),
    ) -> Result<bool, SearchError> {
        let began = thinker.work();
        for depth in 1..=deepest {
            let window = Window::below(WIN - depth as f64);
            let Pass { scan, is_whole, .. } = self.pass(thinker, root, depth, window, until).await?;
            let Some((best, worth)) = scan.best else { break };
            if scan.is_refuted() {
                root.promote(best, 0);
                return Ok(true);
            }
            if !is_whole || !(scan.is_cut || is_win(worth)) || self.is_end_far(thinker.work() - began) {
                break;
            }
            if depth == NARROW_DEPTH {
                until = until.max(when_narrow);
            }
        }
        Ok(false)
    }

    /// Drops the moves at the front that lose by force, but for the one that holds out longest.
    pub async fn avoid_losses(
        &mut self,
        thinker: &mut Thinker<'_>,
        root: &mut Root,
        deepest: usize,
        until: u64,
    ) -> Result<(), SearchError> {
        let began = thinker.work();
        for depth in 2..=deepest {
            let Pass { scan, settled, is_whole } = self.pass(thinker, root, depth, Window::below(0.0), until).await?;
            if is_whole && !scan.is_refuted() {
                break;
            }
            root.moves.drain(..settled - usize::from(scan.is_refuted()));
            if !is_whole || !scan.is_cut || root.moves.len() == 1 || self.is_end_far(thinker.work() - began) {
                break;
            }
        }
        Ok(())
    }

    /// Looks to the end of a game of about `length` more moves. It brings a move that wins or ties to the front, and
    /// returns its worth. If the work runs out, it drops the moves that it has seen to lose.
    pub async fn solve(
        &mut self,
        thinker: &mut Thinker<'_>,
        root: &mut Root,
        length: usize,
        until: u64,
    ) -> Result<Option<f64>, SearchError> {
        let judge = std::mem::replace(&mut self.judge, Judge::Endgame { length });
        let mut result = None;
        for window in [Window::above(0.0), Window::below(0.0)] {
            let Pass { scan, settled, is_whole } = self.pass(thinker, root, DEEPEST, window, until).await?;
            let Some((best, worth)) = scan.best else { break };
            if scan.is_refuted() && (is_win(worth) || !scan.is_cut) {
                root.promote(best, 0);
                result = Some(worth);
            } else if !is_whole && is_loss(worth) {
                root.moves.drain(..settled);
            }
            if scan.is_refuted() || !is_whole {
                break;
            }
        }
        self.judge = judge;
        Ok(result)
    }

    fn is_end_far(&self, work: u64) -> bool {
        !self.found.has_met_ending && work > STEPS_TO_MEET_ENDING
    }

    async fn pass(
        &mut self,
        thinker: &mut Thinker<'_>,
        root: &mut Root,
        depth: usize,
        window: Window,
        until: u64,
    ) -> Result<Pass, SearchError> {
        let (player, judge) = (root.player, self.judge);
        let seeks_safety = window.high == 0.0;
        let line = Line::new(depth, root.luck, seeks_safety || depth == DEEPEST);
        let mut pass = Pass { scan: Scan::new(true, window), settled: 0, is_whole: false };
        loop {
            let (known, settled) = (&self.found.tables, pass.settled);
            let walk = async |simulator: &mut Simulator<'_>| {
                let (found, subtrees) = (Findings::default(), Some(Vec::new()));
                let mut search = AlphaBeta { simulator, player, judge, known, found, subtrees };
                let result = pass.go_on(&mut search, root, line).await;
                (result, search.found, search.subtrees.unwrap_or_default())
            };
            let (result, found, subtrees) = thinker.alone(until, walk).await;
            self.add(found);
            if unless_spent(result)?.is_none() || pass.is_whole {
                return Ok(pass);
            }
            // What refutes a move is often the very move to make instead.
            if let Some([reply, _]) =
                self.found.tables.killers.get(&1).filter(|_| seeks_safety && pass.settled > settled)
            {
                root.promote(*reply, pass.settled);
            }
            let jobs = Subtrees { subtrees, player, judge, known: std::mem::take(&mut self.found.tables) };
            let (jobs, results) = thinker.share(jobs).await?;
            self.found.tables = jobs.known;
            results.into_iter().try_for_each(|found| found.map(|found| self.add(found)))?;
        }
    }

    fn add(&mut self, found: Findings) {
        self.found.tables.add(found.tables);
        self.found.has_sampled |= found.has_sampled;
        self.found.has_met_ending |= found.has_met_ending;
    }
}

impl Pass {
    /// Takes in the moves whose worth is known, up to the first that is pending.
    async fn go_on(&mut self, search: &mut AlphaBeta<'_, '_>, root: &Root, line: Line) -> Result<(), SearchError> {
        let mut scan = self.scan;
        for (tried, count) in root.moves.iter().zip(1..).skip(self.settled) {
            let goes_on = search.scan(&mut scan, &root.run, tried, line).await?;
            // A later move that would do must wait for the earlier ones, which are preferred.
            if !scan.is_pending && count == self.settled + 1 {
                (self.scan, self.settled) = (scan, count);
            }
            if !goes_on {
                break;
            }
        }
        self.is_whole = self.scan.is_refuted() || self.settled == root.moves.len();
        Ok(())
    }
}

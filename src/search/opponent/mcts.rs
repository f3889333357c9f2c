//! Choosing a move with nothing but the rules: Monte Carlo tree search. Games are played out at random, and more of
//! them go through the moves that have done well.

use super::simulator::{Simulator, Trial, mix, winner};
use crate::grid::Dice;
use crate::model::run::command::Command;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::{Snapshot, Status};
use crate::search::error::SearchError;

/// A game that has not ended by then counts as a tie.
const LONGEST_PLAYOUT: usize = 200;
/// How much a move gains from having been tried seldom.
const CURIOSITY: f64 = 0.35;
/// In a game for one, the best score without a win is worth this part of a win.
const WORTH_OF_SCORE: f64 = 0.5;
/// In a game for one, a win is worth this much less for each move that it takes.
const COST_OF_MOVE: f64 = 0.002;

struct Node {
    run: Snapshot,
    player: u32,
    untried: Vec<Command>,
    branches: Vec<Branch>,
    visits: f64,
}

struct Branch {
    command: Command,
    is_chance: bool,
    /// The nodes that it has led to, each with its fingerprint.
    results: Vec<(u64, usize)>,
    visits: f64,
    /// For the player who makes the move.
    rewards: f64,
}

pub struct Mcts<'a, 'b> {
    simulator: &'b mut Simulator<'a>,
    dice: RunRng,
    luck: u64,
    nodes: Vec<Node>,
    /// The lowest and the highest score that a playout has ended with.
    scores: Option<(f64, f64)>,
}

impl<'a, 'b> Mcts<'a, 'b> {
    /// The place among `moves` of the best, once the work that `simulator` allows is spent.
    pub async fn choose(
        simulator: &'b mut Simulator<'a>,
        run: &Snapshot,
        moves: &[Command],
        luck: u64,
    ) -> Result<usize, SearchError> {
        let untried = moves.iter().rev().cloned().collect();
        let root =
            Node { run: run.clone(), player: simulator.rules.turn(run)?, untried, branches: Vec::new(), visits: 0.0 };
        let mut tree = Self { simulator, dice: RunRng::new(luck), luck, nodes: vec![root], scores: None };
        loop {
            match tree.play_once().await {
                Ok(()) => {}
                Err(SearchError::Spent) => break,
                Err(error) => return Err(error),
            }
        }
        let trust = |branch: &&Branch| (branch.visits + branch.rewards).to_bits();
        let best = tree.nodes[0].branches.iter().rev().max_by_key(trust);
        Ok(best.and_then(|best| moves.iter().position(|command| *command == best.command)).unwrap_or(0))
    }

    async fn play_once(&mut self) -> Result<(), SearchError> {
        let (mut at, mut path) = (0, Vec::new());
        while path.len() < LONGEST_PLAYOUT {
            let nodes = self.nodes.len();
            let Some((branch, next)) = self.descend(at).await? else { break };
            path.push((at, branch));
            at = next;
            if self.nodes.len() > nodes {
                break;
            }
        }
        self.simulator.rest().await?;
        let (end, moves) = self.play_out(self.nodes[at].run.clone(), path.len()).await?;
        for (node, branch) in path {
            let reward = self.reward(&end, moves, self.nodes[node].player);
            let node = &mut self.nodes[node];
            node.visits += 1.0;
            node.branches[branch].visits += 1.0;
            node.branches[branch].rewards += reward;
        }
        Ok(())
    }

    /// The branch to take from a node, and the node that it leads to this time.
    async fn descend(&mut self, at: usize) -> Result<Option<(usize, usize)>, SearchError> {
        while let Some(command) = self.nodes[at].untried.pop() {
            if let Some(trial) = self.make(&self.nodes[at].run.clone(), &command).await? {
                let branch =
                    Branch { command, is_chance: trial.was_chance, results: Vec::new(), visits: 0.0, rewards: 0.0 };
                self.nodes[at].branches.push(branch);
                let branch = self.nodes[at].branches.len() - 1;
                return Ok(Some((branch, self.node_after(at, branch, trial.after)?)));
            }
        }
        let node = &self.nodes[at];
        // Roots stand in for the usual logarithm, which may differ in its last bit between machines.
        let promise =
            |branch: &Branch| branch.rewards / branch.visits + CURIOSITY * (node.visits.sqrt() / branch.visits).sqrt();
        let best =
            node.branches.iter().enumerate().rev().max_by(|one, other| promise(one.1).total_cmp(&promise(other.1)));
        let Some((branch, chosen)) = best else { return Ok(None) };
        let first_result = chosen.results[0].1;
        if !chosen.is_chance {
            return Ok(Some((branch, first_result)));
        }
        Ok(Some(match self.make(&node.run.clone(), &chosen.command.clone()).await? {
            Some(trial) => (branch, self.node_after(at, branch, trial.after)?),
            None => (branch, first_result),
        }))
    }

    fn node_after(&mut self, at: usize, branch: usize, run: Snapshot) -> Result<usize, SearchError> {
        let (fingerprint, next) = (self.simulator.fingerprint(&run), self.nodes.len());
        let results = &mut self.nodes[at].branches[branch].results;
        if let Some(known) = results.iter().find(|result| result.0 == fingerprint) {
            return Ok(known.1);
        }
        results.push((fingerprint, next));
        let rules = self.simulator.rules;
        let (player, mut untried) =
            (if run.ending.is_some() { 0 } else { rules.turn(&run)? }, rules.likely_candidates(&run)?);
        self.dice.shuffle(&mut untried);
        self.nodes.push(Node { run, player, untried, branches: Vec::new(), visits: 0.0 });
        Ok(next)
    }

    /// Returns where it ends, and after how many moves in all.
    async fn play_out(&mut self, mut run: Snapshot, mut moves: usize) -> Result<(Snapshot, usize), SearchError> {
        'playing: while moves < LONGEST_PLAYOUT {
            let mut candidates = self.simulator.rules.likely_candidates(&run)?;
            while !candidates.is_empty() {
                let command = candidates.swap_remove(self.dice.below(candidates.len()));
                if let Some(trial) = self.make(&run, &command).await? {
                    run = trial.after;
                    moves += 1;
                    continue 'playing;
                }
            }
            break;
        }
        Ok((run, moves))
    }

    async fn make(&mut self, run: &Snapshot, command: &Command) -> Result<Option<Trial>, SearchError> {
        self.luck = mix(self.luck, 1);
        self.simulator.make(run, command, self.luck).await
    }

    /// From 0 to 1.
    fn reward(&mut self, end: &Snapshot, moves: usize, player: u32) -> f64 {
        let manifest = self.simulator.rules.manifest();
        if manifest.search.has_turns() {
            return end.ending.as_ref().and_then(winner).map_or(0.5, |winner| f64::from(winner == player));
        }
        if end.status() == Status::Won {
            return 1.0 - COST_OF_MOVE * moves as f64;
        }
        if manifest.scoring.needs_win {
            return 0.0;
        }
        let score = if manifest.scoring.lowest_is_best { -end.score() } else { end.score() };
        let (low, high) = self.scores.map_or((score, score), |(low, high)| (low.min(score), high.max(score)));
        self.scores = Some((low, high));
        if high > low { WORTH_OF_SCORE * (score - low) / (high - low) } else { 0.0 }
    }
}

//! Choosing a move with nothing but the rules: Monte Carlo tree search. Games are played out in rounds, and more of
//! them go through the moves that have done well. Each game also counts for every later move of the same player (RAVE),
//! and wins and losses that are certain are carried up the tree.

use rustc_hash::FxHashSet;

use super::deepening::Root;
use super::playout::{Edge, LONGEST_PLAYOUT, Player, Playout, Proof, Start, Tree, VISITS_TO_JOIN};
use super::simulator::{Simulator, mix, winner};
use super::thinker::{JOBS, Jobs, Thinker, unless_spent};
use crate::model::manifest::Manifest;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::Status;
use crate::search::error::SearchError;

/// A job plays games until it has done this much, so that sharing it out is worth while.
const STEPS_PER_JOB: u64 = 80_000;
/// In a game for one, the best score without a win is worth this part of a win.
const WORTH_OF_SCORE: f64 = 0.5;
/// In a game for one, the longest win is worth this much less than the quickest.
const COST_OF_LENGTH: f64 = 0.4;

struct Games {
    start: Start,
    tree: Tree,
    luck: u64,
    steps_each: u64,
}

impl Jobs for Games {
    type Output = Result<Vec<Playout>, SearchError>;

    fn count(&self) -> usize {
        JOBS
    }

    fn steps_each(&self) -> u64 {
        self.steps_each
    }

    async fn run(&self, job: usize, simulator: &mut Simulator<'_>) -> Self::Output {
        let (luck, until) = (mix(self.luck, job as u64), simulator.context.work() + STEPS_PER_JOB);
        let mut player = Player { simulator, tree: &self.tree, dice: RunRng::new(luck), luck, order: Vec::new() };
        let mut games = Vec::new();
        while player.simulator.context.work() < until && games.len() < JOBS {
            games.extend(unless_spent(player.play(&self.start).await)?);
            if games.is_empty() || player.simulator.rest().await.is_err() {
                break;
            }
        }
        Ok(games)
    }
}

/// Sorts the moves, the best first. Returns what it has learnt.
pub async fn rank(thinker: &mut Thinker<'_>, root: &mut Root, until: u64) -> Result<Tree, SearchError> {
    let (player, began) = (root.player, thinker.work());
    let start = Start { run: root.run.clone(), player, moves: root.moves[..].into(), key: root.luck };
    let steps_each = until.saturating_sub(began) / 4;
    let mut games = Games { start, tree: Tree::default(), luck: root.luck, steps_each };
    let mut rewards = Rewards { scores: None };
    let edge_of = |tree: &Tree, key: u64| -> Edge {
        tree.nodes.get(&root.luck).and_then(|node| node.edges.get(&key)).copied().unwrap_or_default()
    };
    let mut is_settled = false;
    while thinker.work() < until && !is_settled {
        let played;
        (games, played) = thinker.share(Games { luck: mix(games.luck, 1), ..games }).await?;
        for game in played.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            is_settled |= game.steps.is_empty();
            learn(&mut games.tree, &game, |player| rewards.of(thinker.session().manifest(), &game, player));
        }
        let mut visits: Vec<f32> = root.moves.iter().map(|listed| edge_of(&games.tree, listed.key).own.games).collect();
        visits.sort_by(|one, other| other.total_cmp(one));
        let share_left = until.saturating_sub(thinker.work()) as f32 / (thinker.work() - began) as f32;
        is_settled |= visits[0] - visits[1] > share_left * visits.iter().sum::<f32>();
    }
    let trust = |key: u64| {
        let edge = edge_of(&games.tree, key);
        let proved = if let Proof::Winner(Some(winner)) = edge.proof { 2 * u8::from(winner == player) } else { 1 };
        (proved, (edge.own.games + 2.0 * games.tree.mean(&edge, player, key)).to_bits())
    };
    root.moves.sort_by_cached_key(|listed| std::cmp::Reverse(trust(listed.key)));
    Ok(games.tree)
}

fn learn(tree: &mut Tree, game: &Playout, mut reward_of: impl FnMut(u32) -> f32) {
    for &(node, key, proof) in &game.proofs {
        tree.nodes.entry(node).or_default().edges.entry(key).or_default().proof = proof;
    }
    let won_by = game.end.ending.as_ref().and_then(winner);
    for (back, step) in game.steps.iter().rev().enumerate() {
        let made = (step.player, step.key);
        if back > 0 || won_by != Some(step.player) {
            tree.decisive.remove(&made);
        } else if !tree.overall.contains_key(&made) {
            tree.decisive.insert(made);
        }
    }
    // From the end backwards: each player's moves from here on, each once.
    let (mut later, mut seen) = (Vec::new(), FxHashSet::default());
    for step in game.steps.iter().rev() {
        let reward = reward_of(step.player);
        if seen.insert((step.player, step.key)) {
            later.push((step.player, step.key));
            tree.overall.entry((step.player, step.key)).or_default().add(reward);
        }
        let Some(node) = step.node.map(|node| tree.nodes.entry(node).or_default()) else { continue };
        node.visits += 1;
        node.edges.entry(step.key).or_default().own.add(reward);
        if node.visits > VISITS_TO_JOIN {
            for (_, key) in later.iter().filter(|later| later.0 == step.player) {
                node.edges.entry(*key).or_default().later.add(reward);
            }
        }
    }
}

struct Rewards {
    /// The lowest and the highest score that a game has ended with.
    scores: Option<(f64, f64)>,
}

impl Rewards {
    /// From 0 to 1.
    fn of(&mut self, manifest: &Manifest, game: &Playout, player: u32) -> f32 {
        let end = &game.end;
        if manifest.search.has_turns() {
            let winner = game.proved.unwrap_or_else(|| end.ending.as_ref().and_then(winner));
            return winner.map_or(0.5, |winner| f32::from(winner == player));
        }
        if end.status() == Status::Won {
            return (1.0 - COST_OF_LENGTH * (game.steps.len() as f64 / LONGEST_PLAYOUT as f64).sqrt()) as f32;
        }
        if manifest.scoring.needs_win {
            return 0.0;
        }
        let score = if manifest.scoring.lowest_is_best { -end.score() } else { end.score() };
        let (low, high) = self.scores.map_or((score, score), |(low, high)| (low.min(score), high.max(score)));
        self.scores = Some((low, high));
        if high > low { (WORTH_OF_SCORE * (score - low) / (high - low)) as f32 } else { 0.0 }
    }
}

//! One game of Monte Carlo tree search, and the tree that guides it. Within the tree it takes the moves that have done
//! best there, and beyond it random ones, leaning to those that have done well anywhere.

use rustc_hash::{FxHashMap, FxHashSet};

use super::simulator::{Move, Moves, Simulator, Trial, mix, winner};
use crate::grid::Dice;
use crate::model::run::rng::RunRng;
use crate::model::run::snapshot::Snapshot;
use crate::search::error::SearchError;

/// A game that has not ended by then counts as a tie.
pub const LONGEST_PLAYOUT: usize = 400;
/// A position joins the tree once this many games have reached it.
pub const VISITS_TO_JOIN: u32 = 3;
/// How much a move gains from having been tried seldom.
const EXPLORATION: f32 = 1.5;
/// After about this many games through a move, its own results count for more than those of the same move made later.
const RAVE_EQUIVALENCE: f32 = 300.0;
/// A guess counts as this many games.
const PRIOR_GAMES: f32 = 6.0;
/// The games of one round see the same tree, so a little noise keeps them apart.
const NOISE: f32 = 0.04;
/// Beyond the tree, it tries the best of this many random moves.
const TOURNAMENT: usize = 3;
const STEPS_PER_SCORED_MOVE: u64 = 10;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub games: f32,
    /// For the player who makes the move.
    rewards: f32,
}

impl Tally {
    pub fn add(&mut self, reward: f32) {
        *self = Self { games: self.games + 1.0, rewards: self.rewards + reward };
    }

    pub fn mean(self, guess: f32) -> f32 {
        (self.rewards + PRIOR_GAMES * guess) / (self.games + PRIOR_GAMES)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Proof {
    #[default]
    None,
    NoMove,
    /// With best play, this player wins. `None` is a tie.
    Winner(Option<u32>),
}

#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub own: Tally,
    /// The games in which the same player made this move, now or later.
    pub later: Tally,
    pub proof: Proof,
}

#[derive(Default)]
pub struct Node {
    pub visits: u32,
    pub edges: FxHashMap<u64, Edge>,
}

/// A node's key is its position's fingerprint; or where something is hidden, that of the moves which lead to it.
#[derive(Default)]
pub struct Tree {
    pub nodes: FxHashMap<u64, Node>,
    /// By player and move, wherever it was made.
    pub overall: FxHashMap<(u32, u64), Tally>,
    /// Those that have won at once every time that they were made, such as a step onto the last row.
    pub decisive: FxHashSet<(u32, u64)>,
}

impl Tree {
    pub fn overall_mean(&self, player: u32, key: u64) -> f32 {
        self.overall.get(&(player, key)).map_or(0.5, |tally| tally.mean(0.5))
    }

    /// What a move seems to be worth, from 0 to 1.
    pub fn mean(&self, edge: &Edge, player: u32, key: u64) -> f32 {
        let (own, later) = (edge.own, edge.later.games + PRIOR_GAMES);
        let weight = later / (later + own.games + later * own.games / RAVE_EQUIVALENCE);
        weight * edge.later.mean(self.overall_mean(player, key)) + (1.0 - weight) * own.rewards / own.games.max(1.0)
    }
}

pub struct Step {
    /// The key of its position, within the tree.
    pub node: Option<u64>,
    pub player: u32,
    pub key: u64,
}

pub struct Playout {
    pub steps: Vec<Step>,
    pub end: Snapshot,
    /// The result, if it stopped at a position that is proved.
    pub proved: Option<Option<u32>>,
    /// By node and move.
    pub proofs: Vec<(u64, u64, Proof)>,
}

/// Where every game starts.
pub struct Start {
    pub run: Snapshot,
    pub player: u32,
    pub moves: Moves,
    pub key: u64,
}

enum Choice {
    Made(u64, Trial),
    Proved(Option<u32>),
    Stuck,
}

pub struct Player<'a, 'b> {
    pub simulator: &'b mut Simulator<'a>,
    pub tree: &'b Tree,
    pub dice: RunRng,
    pub luck: u64,
    /// Places in a list of moves, in any order.
    pub order: Vec<u32>,
}

impl Player<'_, '_> {
    pub async fn play(&mut self, start: &Start) -> Result<Playout, SearchError> {
        let search = &self.simulator.rules().manifest().search;
        let (is_hidden, proves) = (search.has_redeal, search.has_turns() && !search.has_redeal);
        let mut game = Playout { steps: Vec::new(), end: start.run.clone(), proved: None, proofs: Vec::new() };
        if is_hidden {
            self.luck = mix(self.luck, 1);
            game.end = self.simulator.call(|rules| rules.redeal(&start.run, start.player, self.luck))?;
        }
        // The latest move, if it is in the tree and always leads here.
        let (mut node, mut sure_move) = (Some(start.key), None);
        while game.end.ending.is_none() && game.steps.len() < LONGEST_PLAYOUT {
            let (run, tree) = (&game.end, self.tree);
            let player = self.simulator.turn(run)?;
            let moves = if game.steps.is_empty() { start.moves.clone() } else { self.simulator.candidates(run)? };
            let grown = node.and_then(|key| tree.nodes.get(&key)).filter(|node| node.visits >= VISITS_TO_JOIN);
            let mut refused = Vec::new();
            let choice = match grown {
                Some(grown) => self.choose_in_tree(run, grown, player, &moves, &mut refused).await?,
                None => self.choose_at_random(run, player, &moves).await?,
            };
            if let Some(node) = node.filter(|_| !is_hidden) {
                game.proofs.extend(refused.into_iter().map(|key| (node, key, Proof::NoMove)));
            }
            let (key, trial) = match choice {
                Choice::Made(key, trial) => (key, trial),
                Choice::Proved(winner) => {
                    game.proved = Some(winner);
                    break;
                }
                Choice::Stuck => break,
            };
            game.steps.push(Step { node, player, key });
            sure_move = node.filter(|_| proves && !trial.was_chance).map(|node| (node, key));
            game.end = trial.after;
            let next = |node| if is_hidden { mix(node, key) } else { self.simulator.fingerprint(&game.end) };
            node = node.filter(|_| grown.is_some()).map(next);
        }
        if let Some(((node, key), winner)) = sure_move.zip(game.proved.or(game.end.ending.as_ref().map(winner))) {
            game.proofs.push((node, key, Proof::Winner(winner)));
        }
        Ok(game)
    }

    async fn choose_in_tree(
        &mut self,
        run: &Snapshot,
        node: &Node,
        player: u32,
        moves: &[Move],
        refused: &mut Vec<u64>,
    ) -> Result<Choice, SearchError> {
        self.simulator.context.spend(STEPS_PER_SCORED_MOVE * moves.len() as u64);
        self.luck = mix(self.luck, 1);
        let (mut open, mut settled) = (Vec::with_capacity(moves.len()), None);
        for listed in moves {
            let edge = node.edges.get(&listed.key).copied().unwrap_or_default();
            match edge.proof {
                Proof::NoMove => {}
                Proof::Winner(Some(winner)) if winner == player => return Ok(Choice::Proved(Some(player))),
                Proof::Winner(Some(winner)) => settled = settled.or(Some(Some(winner))),
                Proof::Winner(None) | Proof::None => open.push((0.0, edge, listed)),
            }
        }
        // Roots stand in for the usual logarithm, which may differ in its last bit between machines.
        let exploration = EXPLORATION * (node.visits as f32).sqrt() / open.len() as f32;
        for (score, edge, listed) in &mut open {
            let noise = NOISE * (mix(self.luck, listed.key) as u16) as f32 / f32::from(u16::MAX);
            let mean = if edge.proof == Proof::None { self.tree.mean(edge, player, listed.key) } else { 0.5 };
            *score = mean + exploration / (edge.own.games + 1.0) + noise;
        }
        if !open.is_empty() && open.iter().all(|(_, edge, _)| edge.proof == Proof::Winner(None)) {
            return Ok(Choice::Proved(None));
        }
        while let Some(best) = (0..open.len()).max_by(|&one, &other| open[one].0.total_cmp(&open[other].0)) {
            let tried = open.swap_remove(best).2;
            match self.make(run, tried).await? {
                Some(trial) => return Ok(Choice::Made(tried.key, trial)),
                None => refused.push(tried.key),
            }
        }
        Ok(settled.map_or(Choice::Stuck, Choice::Proved))
    }

    async fn choose_at_random(&mut self, run: &Snapshot, player: u32, moves: &[Move]) -> Result<Choice, SearchError> {
        let decisive = &self.tree.decisive;
        for tried in moves.iter().filter(|listed| !decisive.is_empty() && decisive.contains(&(player, listed.key))) {
            if let Some(trial) = self.make(run, tried).await? {
                return Ok(Choice::Made(tried.key, trial));
            }
        }
        if self.order.len() != moves.len() {
            self.order = (0..moves.len() as u32).collect();
        }
        for left in (1..=moves.len()).rev() {
            let mut best = (f32::NEG_INFINITY, 0);
            for _ in 0..TOURNAMENT.min(left.div_ceil(4)) {
                let at = self.dice.below(left);
                let mean = self.tree.overall_mean(player, moves[self.order[at] as usize].key);
                best = if mean > best.0 { (mean, at) } else { best };
            }
            self.order.swap(best.1, left - 1);
            let tried = &moves[self.order[left - 1] as usize];
            if let Some(trial) = self.make(run, tried).await? {
                return Ok(Choice::Made(tried.key, trial));
            }
        }
        Ok(Choice::Stuck)
    }

    async fn make(&mut self, run: &Snapshot, tried: &Move) -> Result<Option<Trial>, SearchError> {
        self.luck = mix(self.luck, 1);
        self.simulator.make(run, tried, self.luck).await
    }
}

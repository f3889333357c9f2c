//! Makes a puzzle with one solution: a random solution, its clues, and then as few of those as will do.
//!
//! It chooses at random, and asks only what the rules deduce, so a seed deals the same puzzle in every version.

use super::deduce::Difficulty;
use super::network::Network;
use super::rule::{Mask, bits};
use super::solver::{ASSUMED, Solver};
use super::statement::{Amount, Compiler, Statement, TooLarge};
use crate::grid::Dice;

/// For each unknown, how many dead ends a random solution may meet.
const DEAD_ENDS: usize = 4;
/// Where no clue may be left out, one layout gets this many solutions.
const SOLUTIONS_PER_LAYOUT: usize = 12;
/// After so many puzzles that are too easy, the hardest of them will do. One with many clues to try counts for more.
const PATIENCE: usize = 200;
const TRIED_CLUES_PER_PATIENCE: usize = 16;
/// With few values, easy steps may find nearly all that normal ones do. After so many such puzzles, normal looks a
/// step further. A large one counts for more.
const PATIENCE_BEFORE_WIDENING: usize = 30;
const UNKNOWNS_PER_PATIENCE: usize = 64;

/// What a layout leaves to the dealer.
pub struct Plan<'a> {
    pub statement: &'a Statement,
    /// A solution, or a part of one, to start from if the rules allow it.
    pub suggestion: &'a [Mask],
    /// Each clue's number. A blank clue gets its number from the solution.
    pub numbers: &'a [Option<i64>],
    /// The clues that may be left out.
    pub optional_clues: Vec<usize>,
    /// The unknowns that may be given. Those of a group are given together.
    pub givens: Vec<Vec<usize>>,
}

#[derive(Clone)]
pub struct Dealt {
    pub givens: Vec<Mask>,
    pub numbers: Vec<Option<i64>>,
}

pub enum Outcome {
    /// This layout gave nothing worth keeping.
    Nothing,
    /// It is too easy, but the hardest so far.
    Fallback(Dealt),
    Done(Dealt),
}

/// All that could be deduced of a puzzle that can't be solved even with every clue.
struct Stuck(Vec<Mask>);

pub struct Dealer {
    difficulty: Difficulty,
    /// The difficulty of the hardest fallback so far.
    hardest: Option<Difficulty>,
    tried: usize,
    is_normal_widened: bool,
    work: u64,
    most_work: u64,
}

/// A puzzle whose clues are being taken away.
struct Thinning<'a> {
    solver: Solver<'a>,
    solution: &'a [Mask],
    dealt: Dealt,
    rules_of_clues: Vec<Vec<usize>>,
    difficulty: Difficulty,
    work_left: u64,
}

#[derive(Clone, Copy)]
enum Removal<'a> {
    Givens(&'a [usize]),
    Clue(usize),
}

impl Dealer {
    pub fn new(difficulty: Difficulty, most_work: u64) -> Self {
        Self { difficulty, hardest: None, tried: 0, is_normal_widened: false, work: 0, most_work }
    }

    pub fn is_out_of_patience(&self) -> bool {
        self.tried >= PATIENCE
    }

    /// Past the limit, fallbacks must be discarded: a faster version could deal another puzzle from the same seed.
    pub fn is_out_of_work(&self) -> bool {
        self.work > self.most_work
    }

    pub fn try_layout(
        &mut self,
        plan: &Plan,
        compiler: &mut Compiler,
        dice: &mut impl Dice,
    ) -> Result<Outcome, TooLarge> {
        let open = compiler.network(plan.statement, plan.numbers)?;
        let (mut solver, empty) = (Solver::new(&open), vec![open.full; plan.suggestion.len()]);
        let has_choice = plan.optional_clues.is_empty() && plan.givens.is_empty() && plan.numbers.contains(&None);
        let (mut outcome, mut start) = (Outcome::Nothing, plan.suggestion.to_vec());
        for _ in 0..if has_choice { SOLUTIONS_PER_LAYOUT } else { 1 } {
            let solution = random_solution(&mut solver, &start, dice)
                .or_else(|| (start != empty).then(|| random_solution(&mut solver, &empty, dice))?);
            self.work += solver.take_work();
            let Some(solution) = solution else { break };
            let mut dealt = Dealt { givens: empty.clone(), numbers: plan.numbers.to_vec() };
            plan.givens.iter().flatten().for_each(|&unknown| dealt.givens[unknown] = solution[unknown]);
            for rule in &plan.statement.rules {
                if let Amount::Clue(clue) = rule.amount {
                    dealt.numbers[clue].get_or_insert_with(|| plan.statement.measure(rule, &solution));
                }
            }
            let clued = (dealt.numbers != plan.numbers).then(|| compiler.network(plan.statement, &dealt.numbers));
            start = plan.suggestion.to_vec();
            match self.thin(plan, clued.transpose()?.as_ref().unwrap_or(&open), &solution, dealt, dice) {
                Ok(Outcome::Nothing) => {}
                Ok(Outcome::Done(dealt)) => return Ok(Outcome::Done(dealt)),
                Ok(fallback) => outcome = fallback,
                // A large board is seldom sound all over at once, so only the undecided part is chosen again.
                Err(Stuck(deduced)) => {
                    let keep = |domain: Mask| if domain.is_power_of_two() { domain } else { open.full };
                    start = deduced.into_iter().map(keep).collect();
                }
            }
        }
        Ok(outcome)
    }

    fn thin(
        &mut self,
        plan: &Plan,
        network: &Network,
        solution: &[Mask],
        dealt: Dealt,
        dice: &mut impl Dice,
    ) -> Result<Outcome, Stuck> {
        let mut rules_of_clues = vec![Vec::new(); plan.numbers.len()];
        for (at, rule) in plan.statement.rules.iter().enumerate() {
            if let Amount::Clue(clue) = rule.amount {
                rules_of_clues[clue].push(at);
            }
        }
        let (difficulty, work_left) = (self.difficulty, self.most_work.saturating_sub(self.work));
        let mut puzzle =
            Thinning { solver: Solver::new(network), solution, dealt, rules_of_clues, difficulty, work_left };
        puzzle.solver.waves_of_normal += usize::from(self.is_normal_widened);
        let mut givens: Vec<Removal> = plan.givens.iter().map(|group| Removal::Givens(group)).collect();
        let mut clues: Vec<Removal> = plan.optional_clues.iter().map(|&clue| Removal::Clue(clue)).collect();
        dice.shuffle(&mut givens);
        dice.shuffle(&mut clues);
        // Two rules may share a clue, and disagree about it.
        if network.broken(solution).next().is_some() {
            return Ok(Outcome::Nothing);
        }
        let is_sound = puzzle.is_solved_at(difficulty);
        let removals = [givens, clues].concat();
        if is_sound && !removals.is_empty() {
            removals.iter().for_each(|&removal| puzzle.set(removal, false));
            puzzle.restore_needed(&removals, &vec![network.full; solution.len()]);
        }
        self.work += puzzle.solver.take_work();
        if self.is_out_of_work() {
            return Ok(Outcome::Nothing);
        }
        if !is_sound {
            return Err(Stuck(puzzle.solver.domains));
        }
        for (clue, rules) in puzzle.rules_of_clues.iter().enumerate() {
            if rules.iter().any(|&rule| !puzzle.solver.is_enabled[rule]) {
                puzzle.dealt.numbers[clue] = None;
            }
        }
        self.tried += 1 + removals.len() / TRIED_CLUES_PER_PATIENCE;
        let may_widen = difficulty == Difficulty::Normal && puzzle.solver.has_few_values() && !self.is_normal_widened;
        if may_widen && self.tried * (1 + solution.len() / UNKNOWNS_PER_PATIENCE) >= PATIENCE_BEFORE_WIDENING {
            (self.tried, self.is_normal_widened) = (0, true);
        }
        let easier = Difficulty::ALL.into_iter().rev().filter(|&level| level < self.difficulty);
        let mut level = None;
        for easier in easier {
            // Only a fallback needs to know more than that it is too easy.
            if level.is_some_and(|level| Some(level) <= self.hardest) || !puzzle.is_solved_at(easier) {
                break;
            }
            level = Some(easier);
        }
        self.work += puzzle.solver.take_work();
        Ok(match level {
            None => Outcome::Done(puzzle.dealt),
            Some(_) if level <= self.hardest => Outcome::Nothing,
            Some(_) => {
                self.hardest = level;
                Outcome::Fallback(puzzle.dealt)
            }
        })
    }
}

impl Thinning<'_> {
    fn is_solved_at(&mut self, difficulty: Difficulty) -> bool {
        self.solver.deduces(&self.dealt.givens, self.solution, difficulty)
    }

    fn set(&mut self, removal: Removal, is_kept: bool) {
        match removal {
            Removal::Givens(group) => {
                for &unknown in group {
                    self.dealt.givens[unknown] =
                        if is_kept { self.solution[unknown] } else { self.solver.network.full };
                }
            }
            Removal::Clue(clue) => {
                self.rules_of_clues[clue].iter().for_each(|&rule| self.solver.is_enabled[rule] = is_kept)
            }
        }
    }

    /// All of `removals` are out, and `known` follows without them. It keeps the same ones as trying to do without each
    /// in turn would. By halves, the tries share what they deduce.
    fn restore_needed(&mut self, removals: &[Removal], known: &[Mask]) {
        let known: Vec<Mask> = known.iter().zip(&self.dealt.givens).map(|(known, given)| known & given).collect();
        if self.solver.scratch.work > self.work_left {
            return;
        }
        // With many values and many clues out, assuming each value costs more than sharing it saves.
        let is_solved = if removals.len() > 1 && self.difficulty > Difficulty::Easy && !self.solver.has_few_values() {
            self.solver.reset(&known);
            self.solver.propagate() && self.solver.is_solved()
        } else {
            self.solver.deduces(&known, self.solution, self.difficulty)
        };
        if is_solved {
            return;
        }
        if let [only] = removals {
            return self.set(*only, true);
        }
        let (known, (earlier, later)) = (self.solver.domains.clone(), removals.split_at(removals.len() / 2));
        later.iter().for_each(|&removal| self.set(removal, true));
        self.restore_needed(earlier, &known);
        later.iter().for_each(|&removal| self.set(removal, false));
        self.restore_needed(later, &known);
    }
}

/// Gives a random value to an unknown with the fewest left, again and again, and goes back from a dead end.
fn random_solution(solver: &mut Solver, start: &[Mask], dice: &mut impl Dice) -> Option<Vec<Mask>> {
    let mut order: Vec<usize> = (0..start.len()).collect();
    dice.shuffle(&mut order);
    solver.reset(start);
    let (mut untried, mut dead_ends) = (Vec::new(), 0);
    loop {
        solver.scratch.work += start.len() as u64;
        if solver.propagate() {
            let open = order.iter().copied().filter(|&unknown| !solver.is_decided(unknown));
            let Some(unknown) = open.min_by_key(|&unknown| solver.domains[unknown].count_ones()) else {
                return Some(solver.domains.clone());
            };
            let domain = solver.domains[unknown];
            let value: Mask = 1 << bits(domain).nth(dice.below(domain.count_ones() as usize))?;
            untried.push((solver.trail.len(), unknown, !value));
            solver.narrow(unknown, value, ASSUMED);
            continue;
        }
        dead_ends += 1;
        let (mark, unknown, others) = untried.pop().filter(|_| dead_ends <= DEAD_ENDS * start.len())?;
        solver.undo(mark);
        solver.narrow(unknown, others, ASSUMED);
    }
}

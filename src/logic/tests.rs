//! Holds every kind of rule to a brute force, which reads each from its definition.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::rule::Scratch;
use super::solver::Solver;
use super::*;
use crate::grid::Dice;

const KINDS: usize = 12;
/// The edges of two squares side by side.
const EDGES: [(u32, u32); 7] = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)];

fn finish<T>(work: impl Future<Output = T>) -> T {
    let Poll::Ready(result) = pin!(work).poll(&mut Context::from_waker(Waker::noop())) else { panic!("it yielded") };
    result
}

fn random_rule(kind: usize, statement: &Statement, rng: &mut Rng) -> Stated {
    let mut below = |bound: usize| rng.random_range(0..bound);
    let (values, mut scope) = (statement.worths.len(), Vec::from_iter(0..statement.unknowns));
    below.shuffle(&mut scope);
    scope.truncate(match kind {
        8 => 2 + 2 * below(3),
        9..=11 => 7,
        _ => 1 + below(values + 1),
    });
    let (length, of) = (scope.len(), 1 + below((1 << values) - 2) as Mask);
    let sequence = |below: &mut dyn FnMut(usize) -> usize| Vec::from_iter((0..length).map(|_| below(values) as u8));
    let test = match kind {
        0 => Test::Different,
        1 => Test::Count(of),
        2 | 3 => Test::Sum { are_different: kind == 3 },
        4 => Test::Visible,
        5 => Test::Runs(of, (0..below(3)).map(|_| 1 + below(2)).collect()),
        6 => Test::Allowed(Vec::from_iter(std::collections::BTreeSet::from_iter(
            (0..below(12)).map(|_| sequence(&mut below)),
        ))),
        7 => Test::Avoid(sequence(&mut below)),
        8 => Test::Differ,
        9 => {
            let nodes = length + below(3);
            Test::Connected { of, nodes, links: (0..10).map(|_| (below(nodes), below(nodes))).collect() }
        }
        10 => Test::Loop(of, EDGES.into()),
        _ => Test::Matching(of, (0..1 + below(3)).map(|_| (0..length).filter(|_| below(2) == 0).collect()).collect()),
    };
    let ranges = (0..1 + below(2)).map(|_| (below(if kind == 1 || kind == 4 { 4 } else { 7 }) as i64, below(2) as i64));
    Stated {
        test,
        scope: scope.into(),
        amount: Amount::Within(ranges.map(|(least, more)| (least, least + more)).collect()),
    }
}

fn are_joined(nodes: &[usize], links: &[(usize, usize)]) -> bool {
    let mut reached = Vec::from_iter(nodes.first().copied());
    for _ in nodes {
        let onward = links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let new = onward.filter(|(a, b)| reached.contains(a) && nodes.contains(b) && !reached.contains(b)).take(1);
        reached.extend(Vec::from_iter(new.map(|link| link.1)));
    }
    reached.len() == nodes.len()
}

fn can_match(groups: &[Vec<usize>], chosen: &[usize]) -> bool {
    let Some((group, rest)) = groups.split_first() else { return chosen.is_empty() };
    let without = |taken: &usize| Vec::from_iter(chosen.iter().copied().filter(|other| other != taken));
    chosen.iter().any(|taken| group.contains(taken) && can_match(rest, &without(taken)))
}

fn holds(statement: &Statement, rule: &Stated, all: &[u8]) -> bool {
    let values: Vec<u8> = rule.scope.iter().map(|&unknown| all[unknown]).collect();
    let Amount::Within(ranges) = &rule.amount else { unreachable!() };
    let allows = |amount: i64| ranges.iter().any(|range| (range.0..=range.1).contains(&amount));
    let chosen = |of: &Mask| Vec::from_iter((0..values.len()).filter(|&at| of >> values[at] & 1 == 1));
    let differ = (0..values.len()).all(|at| !values[..at].contains(&values[at]));
    match &rule.test {
        Test::Different => differ,
        Test::Count(of) => allows(chosen(of).len() as i64),
        Test::Sum { are_different } => {
            (differ || !are_different) && allows(values.iter().map(|&value| statement.worths[usize::from(value)]).sum())
        }
        Test::Visible => {
            differ
                && allows(
                    (0..values.len()).filter(|&at| values[..at].iter().all(|&low| low < values[at])).count() as i64
                )
        }
        Test::Runs(of, lengths) => values
            .split(|value| of >> value & 1 == 0)
            .map(<[u8]>::len)
            .filter(|&run| run > 0)
            .eq(lengths.iter().copied()),
        Test::Allowed(all) => all.contains(&values),
        Test::Avoid(one) => *one != values,
        Test::Differ => values.chunks(2).any(|pair| pair[0] != pair[1]),
        Test::Connected { of, nodes, links } => {
            are_joined(&[chosen(of), (values.len()..*nodes).collect()].concat(), links)
        }
        Test::Loop(of, ends) => {
            let links = Vec::from_iter(chosen(of).into_iter().map(|at| (ends[at].0 as usize, ends[at].1 as usize)));
            let degree = |corner: &usize| links.iter().filter(|link| link.0 == *corner || link.1 == *corner).count();
            let corners = Vec::from_iter((0..6).filter(|corner| degree(corner) > 0));
            !links.is_empty() && corners.iter().all(|corner| degree(corner) == 2) && are_joined(&corners, &links)
        }
        Test::Matching(of, groups) => can_match(groups, &chosen(of)),
    }
}

fn brute_force(statement: &Statement, rules: &[usize], domains: &[Mask]) -> Vec<Vec<Mask>> {
    let mut all: Vec<Vec<u8>> = vec![Vec::new()];
    for &domain in domains {
        all = all
            .iter()
            .flat_map(|start| rule::bits(domain).map(move |value| [start, &[value as u8][..]].concat()))
            .collect();
    }
    all.retain(|values| rules.iter().all(|&rule| holds(statement, &statement.rules[rule], values)));
    all.iter().map(|values| values.iter().map(|value| 1 << value).collect()).collect()
}

fn random_puzzle(kinds: &[usize], rng: &mut Rng) -> (Statement, Network, Vec<Mask>) {
    let worths = [-1, 1, 2, 4][..rng.random_range(2..=4)].to_vec();
    let mut statement = Statement {
        unknowns: 7,
        drafts: Vec::from_iter((worths.len() > 2).then_some(3)),
        worths,
        ..Default::default()
    };
    statement.rules = kinds.iter().map(|&kind| random_rule(kind, &statement, rng)).collect();
    let network = Compiler::default().network(&statement, &[]).unwrap();
    let domains =
        (0..7).map(|_| if rng.random_bool(0.5) { network.full } else { rng.random_range(1..=network.full) }).collect();
    (statement, network, domains)
}

#[test]
fn each_kind_of_rule_strikes_out_just_what_is_in_none_of_its_solutions() {
    let mut rng = Rng::seed_from_u64(1);
    for kind in 0..KINDS {
        let mut strikes_made = 0;
        for _ in 0..250 {
            let (statement, network, domains) = random_puzzle(&[kind], &mut rng);
            let solutions = brute_force(&statement, &[0], &domains);
            let possible = Vec::from_iter((0..7).map(|at| solutions.iter().fold(0, |all, one| all | one[at])));
            let (mut strikes, mut left) = (Vec::new(), domains.clone());
            let can_hold = network.rules[0].prune(&domains, &mut Scratch::default(), &mut strikes);
            strikes.iter().for_each(|&(unknown, keep)| left[unknown] &= keep);
            let left = if can_hold { left } else { vec![0; 7] };
            let is_right = match statement.rules[0].test {
                Test::Loop(..) => left.iter().zip(&possible).all(|(left, possible)| possible & !left == 0),
                _ => left == possible,
            };
            assert!(is_right, "{statement:?} on {domains:?} leaves {left:?}, not {possible:?}");
            strikes_made += strikes.len();
        }
        assert!(strikes_made > 0, "kind {kind}");
    }
}

#[test]
fn verdicts_hints_and_deductions_agree_with_a_brute_force() {
    let (mut rng, mut verdicts, mut steps) = (Rng::seed_from_u64(2), [0; 3], [0; 2]);
    for round in 0..1500 {
        let kinds = Vec::from_iter(
            [round % KINDS].into_iter().chain((0..4).map(|_| [0, 1, 7, 7, 8, 2, 9][rng.random_range(0..7)])),
        );
        let (statement, network, _) = random_puzzle(&kinds, &mut rng);
        let (board, every_rule) = (vec![network.full; 7], Vec::from_iter(0..kinds.len()));
        let truth = brute_force(&statement, &every_rule, &board);
        let Solutions { found, .. } = finish(find_solutions(&network, &board, 2, &mut async |_| true));
        assert!(found.len() == truth.len().min(2) && found.iter().all(|one| truth.contains(one)), "{statement:?}");
        assert!(found.len() < 2 || found[0] != found[1]);
        verdicts[found.len()] += 1;
        let Some(solution) = found.first() else { continue };
        let solved = Difficulty::ALL.map(|level| Solver::new(&network).deduces(&board, solution, level));
        assert!(solved.is_sorted() && (truth.len() == 1 || !solved[2]), "{statement:?}: {solved:?}");
        let mut board = board;
        while let Some(step) = finish(next_step(&network, &board, solution, &mut async |_| true)) {
            let by_its_rules = brute_force(&statement, &step.rules, &board);
            assert!(by_its_rules.iter().all(|one| one[step.unknown] & step.entry != 0), "{statement:?}: {step:?}");
            assert!(!solved[0] || step.rules.len() <= 3, "{statement:?}: {step:?}");
            steps[usize::from(step.rules.len() > 2)] += 1;
            board[step.unknown] = step.entry;
        }
        assert!(!solved[2] || board == *solution, "{statement:?}");
    }
    assert!(verdicts.iter().chain(&steps).all(|&count| count >= 10), "{verdicts:?} {steps:?}");
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let rules = vec![Stated { test: Test::Different, scope: [0, 1, 2].into(), amount: Amount::None }];
    let statement = Statement { unknowns: 3, worths: vec![1, 2, 3], rules, ..Default::default() };
    let network = Compiler::default().network(&statement, &[]).unwrap();
    assert!(!finish(find_solutions(&network, &[7; 3], 2, &mut async |_| false)).is_complete);
}

//! Gathers the rules that `game.rules` states, and turns their places into unknowns.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Cell, Grid};
use crate::logic::{Amount, Mask, Stated, Statement, Test};
use crate::model::limits;
use crate::model::manifest::logic::{ClueStyle, Givens, Logic};
use crate::model::manifest::site::{Place, Site, Size};
use crate::model::text::Text;

#[derive(Clone)]
pub struct Label {
    pub text: Text,
    /// Where the rule shows, if it has a place of its own.
    pub at: Option<Place>,
    /// The cells that a rule of links joins.
    pub nodes: Vec<Cell>,
}

pub struct Clue {
    pub style: ClueStyle,
    pub cell: Cell,
    pub number: Option<i64>,
}

pub struct Stating {
    pub logic: Logic,
    pub board: Size,
    /// The decided layer, as the puzzle began.
    pub givens: Grid,
    pub statement: Statement,
    /// Of each unknown.
    pub places: Vec<Cell>,
    /// Of each rule.
    pub labels: Vec<Label>,
    pub clues: Vec<Clue>,
    unknowns: FxHashMap<Cell, usize>,
}

impl Stating {
    pub fn new(logic: Logic, board: Size, givens: Grid) -> Self {
        let statement = Statement {
            worths: logic
                .values
                .iter()
                .map(|&value| if Some(value) == logic.blank { 0 } else { value.into() })
                .collect(),
            drafts: logic.drafts.iter().map(|draft| draft.1).collect(),
            blank: logic.read(0).1,
            ..Statement::default()
        };
        let (places, labels, clues, unknowns) = Default::default();
        Self { logic, board, givens, statement, places, labels, clues, unknowns }
    }

    /// Whether it holds one of the values, or can. A wall does not.
    pub fn is_open(&self, at: Cell) -> bool {
        self.givens.get(at).is_some_and(|given| given == 0 || self.logic.mask_of(given).is_some())
    }

    /// Of the places that are open.
    pub fn scope(&mut self, places: &[Cell]) -> Result<Vec<usize>, String> {
        let mut scope = Vec::with_capacity(places.len());
        for &at in places {
            if !self.is_open(at) {
                continue;
            }
            let unknown = *self.unknowns.entry(at).or_insert(self.places.len());
            if unknown == self.places.len() {
                self.places.push(at);
            }
            scope.push(unknown);
        }
        self.statement.unknowns = self.places.len();
        if self.places.len() > limits::UNKNOWNS {
            return Err(format!("the puzzle has more than the limit of {} unknowns", limits::UNKNOWNS));
        }
        Ok(scope)
    }

    /// Where order does not matter, a place that is named twice counts once.
    pub fn add(&mut self, test: Test, mut scope: Vec<usize>, amount: Amount, mut label: Label) -> Result<(), String> {
        let length = scope.len();
        if (1..length.min(33)).any(|at| scope[..at].contains(&scope[at])) || length > 33 {
            let mut seen = FxHashSet::default();
            scope.retain(|&unknown| seen.insert(unknown));
        }
        if scope.len() < length && !matches!(test, Test::Different | Test::Count(_)) {
            return Err("names a place twice".into());
        }
        if let (Amount::Clue(clue), None) = (&amount, label.at) {
            label.at = Some((Site::Cell, self.clues[*clue].cell));
        }
        if self.labels.len() >= limits::PUZZLE_RULES {
            return Err(format!("the puzzle has more than the limit of {} rules", limits::PUZZLE_RULES));
        }
        self.statement.rules.push(Stated { test, scope: scope.into(), amount });
        self.labels.push(label);
        Ok(())
    }

    /// A rule for each set of groups that compete, so that a hint lights up no more than it must.
    pub fn add_matching(&mut self, of: Mask, groups: Vec<Vec<usize>>, label: &Label) -> Result<(), String> {
        let mut groups_of: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (at, group) in groups.iter().enumerate() {
            group.iter().for_each(|&unknown| groups_of.entry(unknown).or_default().push(at));
        }
        let mut left: Vec<Option<Vec<usize>>> = groups.into_iter().map(Some).collect();
        for first in 0..left.len() {
            let (mut scope, mut own, mut waiting) = (indexmap::IndexSet::new(), Vec::new(), vec![first]);
            while let Some(at) = waiting.pop() {
                let Some(group) = left[at].take() else { continue };
                waiting.extend(group.iter().filter_map(|unknown| groups_of.remove(unknown)).flatten());
                own.push(group.into_iter().map(|unknown| scope.insert_full(unknown).0).collect());
            }
            if !own.is_empty() {
                self.add(Test::Matching(of, own), scope.into_iter().collect(), Amount::None, label.clone())?;
            }
        }
        Ok(())
    }

    pub fn numbers(&self) -> Vec<Option<i64>> {
        self.clues.iter().map(|clue| clue.number).collect()
    }

    /// What [`Logic::read`] makes of each unknown's entry.
    pub fn entries<'a>(&'a self, layer: &'a Grid) -> impl Iterator<Item = (Mask, Mask)> + 'a {
        self.places.iter().map(|&at| self.logic.read(layer.get(at).unwrap_or(0)))
    }

    /// The unknowns that a new puzzle may give, in groups that come and go together.
    pub fn groups_of_givens(&self) -> Vec<Vec<usize>> {
        let (rows, cols) = (self.givens.rows() as i32, self.givens.cols() as i32);
        let group = |(unknown, &(row, col)): (usize, &Cell)| match (
            self.logic.givens,
            self.unknowns.get(&(rows + 1 - row, cols + 1 - col)),
        ) {
            (Givens::None, _) => None,
            (Givens::Symmetric, Some(&other)) if other != unknown => (unknown < other).then(|| vec![unknown, other]),
            _ => Some(vec![unknown]),
        };
        self.places.iter().enumerate().filter_map(group).collect()
    }

    pub fn too_large(&self, rule: usize) -> String {
        format!("the rule \"{}\" has too many cases; state it over fewer places", self.labels[rule].text.english)
    }
}

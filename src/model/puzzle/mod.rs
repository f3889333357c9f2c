//! A logic puzzle on a board: which place each unknown is, and what each rule says.

mod stating;

use crate::grid::Grid;
use crate::logic::{Amount, Compiler, Mask, Network, TooLarge};
use crate::model::manifest::logic::Logic;
use crate::model::manifest::site::{Place, Site, Size};
use crate::model::text::Text;
pub use stating::{Clue, Label, Stating};

/// To light up more would show nothing.
const MOST_PLACES_SHOWN: usize = 40;

/// A rule, as a hint or a warning gives it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Reason {
    pub text: Text,
    pub places: Vec<Place>,
}

pub struct Puzzle {
    pub network: Network,
    stated: Stating,
}

impl Puzzle {
    pub fn new(stated: Stating, compiler: &mut Compiler) -> Result<Self, String> {
        let network = compiler.network(&stated.statement, &stated.numbers());
        Ok(Self { network: network.map_err(|TooLarge(rule)| stated.too_large(rule))?, stated })
    }

    pub fn logic(&self) -> &Logic {
        &self.stated.logic
    }

    pub fn board_size(&self) -> Size {
        self.stated.board
    }

    pub fn place(&self, unknown: usize) -> Place {
        (self.logic().site, self.stated.places[unknown])
    }

    /// What each unknown may be before the player's first entry.
    pub fn givens(&self) -> Vec<Mask> {
        self.domains(&self.stated.givens)
    }

    /// The same, with the entries in `layer`.
    pub fn domains(&self, layer: &Grid) -> Vec<Mask> {
        self.stated.entries(layer).map(|entry| entry.0).collect()
    }

    /// What each counts as for the win.
    pub fn finals(&self, layer: &Grid) -> Vec<Mask> {
        self.stated.entries(layer).map(|entry| entry.1).collect()
    }

    pub fn is_solved(&self, layer: &Grid) -> bool {
        let finals = self.finals(layer);
        !finals.contains(&0) && self.network.broken(&finals).next().is_none()
    }

    /// Each rule that the entries in `layer` break, with the places at fault.
    pub fn broken(&self, layer: &Grid) -> Vec<Reason> {
        let domains = self.domains(layer);
        let reason = |rule: usize| {
            let (scope, label) = (&self.stated.statement.rules[rule].scope, &self.stated.labels[rule]);
            let place = |at: usize| {
                scope
                    .get(at)
                    .map_or_else(|| (Site::Cell, label.nodes[at - scope.len()]), |&unknown| self.place(unknown))
            };
            let places = match label.at {
                Some(at) => vec![at],
                None => self.network.culprits(rule, &domains).into_iter().map(place).collect(),
            };
            Reason { text: self.sentence(rule), places }
        };
        self.network.broken(&domains).map(reason).collect()
    }

    /// A rule behind a step at `unknown`.
    pub fn reason(&self, rule: usize, unknown: usize) -> Reason {
        let scope = &self.stated.statement.rules[rule].scope;
        let shown = if scope.len() > MOST_PLACES_SHOWN { &[unknown] } else { &scope[..] };
        let places = self.stated.labels[rule].at.into_iter().chain(shown.iter().map(|&unknown| self.place(unknown)));
        let places: indexmap::IndexSet<Place> = places.collect();
        Reason { text: self.sentence(rule), places: places.into_iter().collect() }
    }

    /// With the clue's number in place of `{}`.
    fn sentence(&self, rule: usize) -> Text {
        let mut text = self.stated.labels[rule].text.clone();
        let number = match &self.stated.statement.rules[rule].amount {
            Amount::Clue(clue) => self.stated.clues[*clue].number,
            Amount::Within(ranges) => ranges.first().map(|range| range.0),
            Amount::None => None,
        };
        if let Some(number) = number {
            let in_every_language = text.others.values_mut().chain([&mut text.english]);
            in_every_language.for_each(|words| *words = words.replace("{}", &number.to_string()));
        }
        text
    }
}

//! What `game.search` declares, and who plays each side in a game of turns.

use super::options::{Kind, OptionSpec};
use crate::model::text::Text;
use crate::model::value::{Key, Value};

/// The most players that a game of turns may have.
pub const MOST_PLAYERS: usize = 16;

/// Why a run that the host has helped is not ranked.
pub const HELPED: &str = "the computer helped";
/// Why one that the host has played some of is not. Its win is not the player's either.
pub const SHOWN: &str = "the solution was shown";
/// The same for one whose moves came from the clipboard.
pub const PASTED: &str = "moves were pasted";

const PERSON: &str = "person";

/// How well the computer plays. Each is an amount of work, so it plays alike on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Strength {
    /// It takes a win that is in front of it, and often slips.
    Easy,
    /// It looks a few moves ahead.
    Normal,
    /// About a second's thought.
    Hard,
}

impl Strength {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The word that the console and the options use.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|strength| strength.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn label(self) -> &'static str {
        ["Easy", "Normal", "Hard"][self as usize]
    }
}

/// With no declaration, this is the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Search {
    pub is_declared: bool,
    pub has_moves: bool,
    pub has_estimate: bool,
    pub has_value: bool,
    /// Whether some of `state` is hidden from the players.
    pub has_redeal: bool,
    /// Only the keys that are not stale.
    pub ignore: Vec<Key>,
    pub stale: Stale,
    /// From player 1 on. A game for one has none.
    pub seats: Vec<Seat>,
}

/// The parts of the declaration that were written for rules that a level or a mod has changed since. They may guide a
/// search, but no proof rests on them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stale {
    pub moves: bool,
    /// The actions that came after `moves`.
    pub new_actions: Vec<String>,
    pub estimate: bool,
    pub ignore: Vec<Key>,
    /// The one key of `ignore`, if the rules can tell only some of its values apart.
    pub counter: Option<Counter>,
}

/// A key of `state`. Above `bound`, the rules do the same for values that are `period` apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    pub key: Key,
    pub bound: i64,
    pub period: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub name: Text,
    /// `None` for a person.
    pub computer: Option<Strength>,
}

impl Search {
    /// Whether `moves` lists every move that there is.
    pub fn lists_all_moves(&self) -> bool {
        self.has_moves && !self.stale.moves
    }

    pub fn has_true_estimate(&self) -> bool {
        self.has_estimate && !self.stale.estimate
    }

    pub fn has_turns(&self) -> bool {
        !self.seats.is_empty()
    }

    /// Whether it has a solution to look for, rather than only better and worse moves.
    pub fn is_puzzle(&self) -> bool {
        !self.has_turns() && !self.has_value && !self.has_redeal
    }

    pub fn seat(&self, player: u32) -> Option<&Seat> {
        self.seats.get((player as usize).checked_sub(1)?)
    }

    pub fn computer_at(&self, player: u32) -> Option<Strength> {
        self.seat(player)?.computer
    }

    pub fn name_of(&self, player: u32) -> Text {
        self.seat(player).map_or_else(|| plain_name(player as usize), |seat| seat.name.clone())
    }

    /// The first seat that a person has.
    pub fn first_person(&self) -> Option<u32> {
        self.seats.iter().zip(1..).find(|(seat, _)| seat.computer.is_none()).map(|(_, player)| player)
    }

    pub fn count_of_people(&self) -> usize {
        self.seats.iter().filter(|seat| seat.computer.is_none()).count()
    }
}

pub fn plain_name(player: usize) -> Text {
    format!("Player {player}").as_str().into()
}

/// Seats are options, so levels, play files, saves, links and score tables all carry them.
pub fn seat_option_name(player: usize) -> String {
    format!("seat{player}")
}

impl Seat {
    pub fn option(&self, player: usize) -> OptionSpec {
        let computers = Strength::ALL.map(|strength| (strength.label(), strength.name()));
        let presets: Vec<(Text, Value)> = [("Person", PERSON)]
            .into_iter()
            .chain(computers)
            .map(|(label, name)| (label.into(), name.into()))
            .collect();
        OptionSpec {
            name: seat_option_name(player),
            kind: Kind::Text,
            default: self.computer.map_or(PERSON, Strength::name).into(),
            min: None,
            max: None,
            choices: presets.iter().map(|preset| preset.1.clone()).collect(),
            presets,
            help: "A person, or how well the computer plays".into(),
            label: self.name.clone(),
            order: f64::MAX,
            is_live: false,
            is_of_map: false,
            is_personal: false,
        }
    }
}

//! What `game.logic` declares: where a player decides, and among which values.

use super::options::{Kind, OptionSpec};
use super::site::Site;
use crate::logic::{Difficulty, Mask};
use crate::model::text::Text;
use crate::model::value::Value;

/// The field of `state` that has the decided layer as the puzzle began.
pub const GIVENS: &str = "givens";
pub const DIFFICULTY: &str = "difficulty";
/// The option that stands in for the seed while a puzzle is dealt.
pub const DEAL: &str = "deal";

#[derive(Clone, Debug, PartialEq)]
pub struct Logic {
    pub layer: String,
    pub site: Site,
    /// From the lowest. A [`Mask`] has a bit for each.
    pub values: Vec<i32>,
    /// What an undecided place counts as for the win.
    pub blank: Option<i32>,
    /// Each entry that stands for several values, with the one that it counts as for the win.
    pub drafts: Vec<(i32, Mask, Mask)>,
    /// The action that writes a value.
    pub action: String,
    pub givens: Givens,
    pub clues: ClueStyle,
}

/// Whether a new puzzle shows parts of its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Givens {
    None,
    Anywhere,
    /// They look the same when the board is turned upside down.
    Symmetric,
}

/// How a grid holds the numbers of clues.
#[derive(Clone, Debug, PartialEq)]
pub struct ClueStyle {
    /// A field of `state`.
    pub layer: String,
    /// The value that means 0.
    pub zero: i32,
    /// The value that means no number.
    pub none: i32,
    /// Whether a new puzzle keeps them all.
    pub is_kept: bool,
}

impl ClueStyle {
    pub const FIELDS: [&str; 4] = ["layer", "zero", "none", "keep"];
}

impl Logic {
    pub fn full(&self) -> Mask {
        Mask::MAX >> (Mask::BITS as usize - self.values.len())
    }

    pub fn mask_of(&self, value: i32) -> Option<Mask> {
        self.values.iter().position(|&own| own == value).map(|at| 1 << at)
    }

    /// The values that an entry allows, and what it counts as for the win, which is 0 if it is undecided.
    pub fn read(&self, entry: i32) -> (Mask, Mask) {
        let draft = || self.drafts.iter().find(|draft| draft.0 == entry).map(|draft| (draft.1, draft.2));
        let undecided = || (self.full(), self.blank.and_then(|blank| self.mask_of(blank)).unwrap_or(0));
        self.mask_of(entry).map(|mask| (mask, mask)).or_else(draft).unwrap_or_else(undecided)
    }

    /// What a player writes for these values.
    pub fn entry_for(&self, mask: Mask) -> i32 {
        match self.drafts.iter().find(|draft| draft.1 == mask) {
            _ if mask.is_power_of_two() => self.values[mask.trailing_zeros() as usize],
            draft => draft.map_or(0, |draft| draft.0),
        }
    }
}

/// Those that the host adds to a logic puzzle.
pub fn options() -> [OptionSpec; 2] {
    let labels = ["Easy", "Normal", "Hard"].map(Text::from);
    let presets: Vec<(Text, Value)> =
        labels.into_iter().zip(Difficulty::ALL.map(|level| level.name().into())).collect();
    let deal = OptionSpec {
        name: DEAL.into(),
        kind: Kind::of([Value::Int(0)].iter()),
        default: Value::Nil,
        min: Some(0.0),
        max: None,
        choices: Vec::new(),
        presets: Vec::new(),
        help: "The number of the puzzle to deal, whatever the seed".into(),
        label: "Deal".into(),
        order: f64::MAX,
        is_live: false,
        is_of_map: true,
        is_personal: false,
    };
    let difficulty = OptionSpec {
        name: DIFFICULTY.into(),
        kind: Kind::Text,
        default: Difficulty::Normal.name().into(),
        min: None,
        choices: presets.iter().map(|preset| preset.1.clone()).collect(),
        presets,
        help: "How much reasoning a new puzzle needs".into(),
        label: "Difficulty".into(),
        is_of_map: false,
        ..deal.clone()
    };
    [difficulty, deal]
}

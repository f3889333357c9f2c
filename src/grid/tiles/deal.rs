//! Dealing tiles so that the board can be cleared to its last pair.

use super::link::Reach;
use super::{EMPTY, Tiles};
use crate::grid::{Budget, Cell, Dice, Direction, Grid, LinkRules, OverBudget};

/// A plain shuffle is the fairest deal, so it is tried first where playing one out is cheap.
const SHUFFLES: usize = 12;
const LARGEST_SHUFFLED: usize = 400;
const CONSTRUCTIONS: usize = 40;
/// Tiles to look at for a pair that is not side by side, before any pair will do.
const CHOOSY_TRIES: usize = 8;

/// The rules that a deal must be clearable under.
#[derive(Clone, Copy, Debug, Default)]
pub struct DealRules {
    /// What links.
    pub link: LinkRules,
    /// Where tiles slide after each match.
    pub gravity: Option<Direction>,
}

/// How a dealt board can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// Pairs to match in turn, each where it stands by then.
    pub moves: Vec<(Cell, Cell)>,
    /// Whether those moves clear the board. Walls can make that impossible.
    pub clears: bool,
}

struct Dealer<'a, D> {
    /// Tiles with a kind are fixed; each slot holds a placeholder tile.
    board: Tiles,
    slots: Vec<usize>,
    rules: DealRules,
    dice: &'a mut D,
    budget: &'a mut Budget,
}

/// A full board, and the moves that were found on it.
struct Attempt {
    board: Tiles,
    moves: Vec<(usize, usize)>,
}

impl Grid {
    /// Deals tiles into `slots`, a pair for each of `kinds`, which must be positive. Tiles
    /// elsewhere stay, and a slot may take the kind of one that has no other partner in reach.
    /// Slots outside the grid are ignored, and `kinds` is repeated if it is too short.
    pub fn deal(
        &mut self,
        slots: &[Cell],
        kinds: &[i32],
        rules: DealRules,
        dice: &mut impl Dice,
        budget: &mut Budget,
    ) -> Result<Deal, OverBudget> {
        let mut board = Tiles::new(self, rules.link.outside);
        let slots: Vec<usize> =
            slots.iter().filter(|&&cell| self.contains(cell)).map(|&cell| board.index(cell)).collect();
        slots.iter().for_each(|&slot| board.cells[slot] = 1);
        let tiles = board.occupied().len();
        let mut kinds: Vec<i32> =
            kinds.iter().copied().cycle().chain(std::iter::repeat(1)).take(slots.len().div_ceil(2)).collect();
        let shuffles = if board.cells.len() <= LARGEST_SHUFFLED { SHUFFLES } else { 0 };
        let mut dealer = Dealer { board, slots, rules, dice, budget };
        let mut best = Attempt { board: dealer.shuffled(&kinds), moves: Vec::new() };
        for attempt in 0..shuffles + CONSTRUCTIONS {
            dealer.dice.shuffle(&mut kinds);
            let found = if attempt < shuffles { dealer.shuffle_and_play(&kinds)? } else { dealer.construct(&kinds)? };
            if found.moves.len() > best.moves.len() {
                best = found;
            }
            if best.moves.len() == tiles / 2 {
                break;
            }
        }
        best.board.write_to(self);
        let moves: Vec<_> =
            best.moves.iter().map(|&(first, second)| (best.board.cell(first), best.board.cell(second))).collect();
        Ok(Deal { clears: 2 * moves.len() == tiles, moves })
    }

    /// Where the tiles are and a kind for each pair, as [`deal`](Self::deal) takes them to deal the
    /// same tiles again. `None` if some kind has an odd number.
    pub fn tiles_in_pairs(&self) -> Option<(Vec<Cell>, Vec<i32>)> {
        let tiles = self.values().into_iter().enumerate().filter(|&(_, value)| value > EMPTY);
        let (slots, mut kinds): (Vec<Cell>, Vec<i32>) =
            tiles.map(|(index, value)| (self.cell_at(index), value)).unzip();
        kinds.sort_unstable();
        Some((
            slots,
            kinds.chunks(2).map(|pair| (pair.get(1) == pair.first()).then_some(pair[0])).collect::<Option<_>>()?,
        ))
    }
}

impl<D: Dice> Dealer<'_, D> {
    fn shuffled(&mut self, kinds: &[i32]) -> Tiles {
        let mut board = self.board.clone();
        self.dice.shuffle(&mut self.slots);
        self.slots.iter().enumerate().for_each(|(at, &slot)| board.cells[slot] = kinds[at / 2]);
        board
    }

    fn shuffle_and_play(&mut self, kinds: &[i32]) -> Result<Attempt, OverBudget> {
        let board = self.shuffled(kinds);
        let (mut playing, mut moves) = (board.clone(), Vec::new());
        loop {
            let pairs = playing.pairs(self.rules.link.turns, self.budget)?;
            if pairs.is_empty() {
                return Ok(Attempt { board, moves });
            }
            let (first, second) = pairs[self.dice.below(pairs.len())];
            let pair = (playing.index(first), playing.index(second));
            self.remove(&mut playing, pair)?;
            moves.push(pair);
        }
    }

    /// Plays the board with its slots blank, and gives each pair its kind as it leaves.
    fn construct(&mut self, kinds: &[i32]) -> Result<Attempt, OverBudget> {
        let mut board = self.board.clone();
        // Each playing tile holds the place where it was dealt, so that it is known after sliding.
        let mut playing = board.clone();
        board.occupied().into_iter().for_each(|index| playing.cells[index] = index as i32);
        self.slots.iter().for_each(|&slot| board.cells[slot] = EMPTY);
        let mut reach = Reach::new(&playing);
        let mut undealt = kinds.iter().copied();
        let mut moves = Vec::new();
        while let Some(pair) = self.choose_pair(&playing, &board, &mut reach)? {
            let origins = [pair.0, pair.1].map(|index| playing.cells[index] as usize);
            let fixed = origins.iter().map(|&origin| board.cells[origin]).find(|&kind| kind != EMPTY);
            let kind = fixed.or_else(|| undealt.next()).unwrap_or(1);
            origins.into_iter().for_each(|origin| board.cells[origin] = kind);
            self.remove(&mut playing, pair)?;
            moves.push(pair);
        }
        let stranded: Vec<usize> = self.slots.iter().copied().filter(|&slot| board.cells[slot] == EMPTY).collect();
        for (pair, kind) in stranded.chunks(2).zip(undealt.chain(std::iter::repeat(1))) {
            pair.iter().for_each(|&slot| board.cells[slot] = kind);
        }
        Ok(Attempt { board, moves })
    }

    /// A random pair that links and could be of one kind. Pairs side by side make a dull board, and
    /// a fixed tile with a slot strands its own partner, so both come last.
    fn choose_pair(
        &mut self,
        playing: &Tiles,
        dealt: &Tiles,
        reach: &mut Reach,
    ) -> Result<Option<(usize, usize)>, OverBudget> {
        let kind = |index: usize| dealt.cells[playing.cells[index] as usize];
        let mut tiles = playing.occupied();
        self.budget.spend(playing.cells.len() / 4)?;
        let (mut adjacent, mut mixed) = (None, None);
        for tried in 0..tiles.len() {
            if tried >= CHOOSY_TRIES && adjacent.is_some() {
                break;
            }
            let chosen = tried + self.dice.below(tiles.len() - tried);
            tiles.swap(tried, chosen);
            let first = tiles[tried];
            let reached = reach.search(playing, first, self.rules.link.turns, self.budget)?;
            let turn = self.dice.below(reached.len().max(1));
            for &second in reached[turn..].iter().chain(&reached[..turn]) {
                if kind(first) != kind(second) {
                    mixed = mixed.or((kind(first) == EMPTY).then_some((first, second)));
                } else if [1, playing.stride].contains(&first.abs_diff(second)) {
                    adjacent = adjacent.or(Some((first, second)));
                } else {
                    return Ok(Some((first, second)));
                }
            }
        }
        Ok(adjacent.or(mixed))
    }

    fn remove(&mut self, playing: &mut Tiles, (first, second): (usize, usize)) -> Result<(), OverBudget> {
        playing.cells[first] = EMPTY;
        playing.cells[second] = EMPTY;
        let Some(direction) = self.rules.gravity else { return Ok(()) };
        playing.collapse(direction, |_, _| ());
        self.budget.spend(playing.cells.len() / 4)
    }
}

//! What a front end asks of a run that is a logic puzzle.

use super::session::Session;
use crate::model::manifest::map;
use crate::model::puzzle::Reason;

impl Session {
    /// Whether the player has written nothing yet.
    pub(crate) fn is_at_givens(&self) -> bool {
        self.rules.puzzle(self.snapshot()).is_ok_and(|(puzzle, layer)| puzzle.domains(&layer) == puzzle.givens())
    }

    /// The rules of a logic puzzle that its entries break.
    pub(crate) fn broken_rules(&self) -> Vec<Reason> {
        let puzzle = self.manifest().logic.as_ref().and_then(|_| self.rules.puzzle(self.snapshot()).ok());
        puzzle.map(|(puzzle, layer)| puzzle.broken(&layer)).unwrap_or_default()
    }

    /// A logic puzzle's board as it began, in the characters of the console. A map may mean just that.
    pub(crate) fn puzzle_as_map(&self) -> Option<Vec<String>> {
        self.manifest().logic.as_ref()?;
        Some(map::board_text(&self.manifest().cells, self.origin.board()?))
    }
}

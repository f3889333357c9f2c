//! What a script is running for, which decides what it may do.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Loading,
    Rule,
    Draw,
    Text,
    /// `game.rules`, or a function of `game.search`, `game.clipboard` or `game.restart`. What it changes is thrown away.
    Search,
}

//! A file of many levels, and what a level or a mod says of itself.

use std::collections::BTreeMap;

use crate::model::text::Text;
use crate::model::value::Value;

// The keys of a level that are not options, unless the game has an option of that name.
pub const TITLE: &str = "title";
pub const ABOUT: &str = "about";
pub const AUTHOR: &str = "author";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub title: Option<Text>,
    /// One line.
    pub about: Option<Text>,
    pub author: Option<Text>,
}

pub const MESSAGE: &str = "message";
pub const AFTER: &str = "after";
pub const ENDING: &str = "ending";
pub const LOCKED: &str = "locked";

/// A level's part in a campaign.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    /// Shown until the level is won.
    pub message: Option<Text>,
    pub after: Option<Text>,
    /// Shown after that, as the end of the campaign.
    pub ending: Option<Text>,
}

#[derive(Debug, Default)]
pub struct Pack {
    pub label: Label,
    /// Each level's options, and its title.
    pub levels: Vec<(BTreeMap<String, Value>, Option<Text>)>,
}

//! The parts that screens are made of.

pub mod board;
pub mod findings;
pub mod form;
pub mod icon;
pub mod input;
pub mod notices;
pub mod page;
pub mod presentation;
pub mod status;
pub mod theme;
pub mod widgets;

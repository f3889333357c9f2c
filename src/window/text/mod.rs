//! Fonts and translations.

pub mod fallback;
pub mod fonts;
pub mod language;
pub mod translation;

//! The window's screens. Each gets only what it uses, and asks for another by returning a route.

mod choices;
mod custom;
mod export;
mod finding;
mod help;
mod levels;
mod licences;
pub mod painter;
mod picker;
mod play;
mod rebinding;
mod replay;
mod saved_runs;
mod scores;
mod settings;
mod statistics;

pub use choices::spec_with_choices;
pub use custom::CustomGame;
pub use export::Export;
pub use help::Help;
pub use levels::Levels;
pub use licences::Licences;
pub use painter::screen::MapPainter;
pub use picker::Picker;
pub use play::PlayScreen;
pub use replay::ReplayScreen;
pub use saved_runs::SavedRuns;
pub use scores::ScorePage;
pub use settings::show_settings;

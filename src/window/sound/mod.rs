//! Sound effects and music. kira mixes them, and a platform's device plays them.

mod mixer;
mod speaker;
mod synth;

pub use mixer::{Fill, RATE, SoundDevice};
pub use speaker::{Speaker, Tune};

//! Sound effects and music. symphonia decodes them, kira mixes them, and a platform's device plays them.

mod decode;
mod mixer;
mod speaker;
mod synth;

pub use decode::decode;
pub use mixer::{Fill, RATE, SoundDevice};
pub use speaker::{Speaker, Tune};

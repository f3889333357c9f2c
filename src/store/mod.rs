//! Settings, scores, saved runs and profiles, kept through one `Storage` interface. It does not know how they
//! are shown.

pub mod backup;
pub mod error;
pub mod file;
pub mod keeper;
pub mod memory;
mod naming;
pub mod outputs;
mod packing;
pub mod profiles;
mod repair;
mod replays;
pub mod saves;
pub mod scores;
pub mod settings;
mod settings_file;
pub mod statistics;
pub mod storage;
#[cfg(test)]
mod tests;

pub use error::StoreError;
pub use file::Store;

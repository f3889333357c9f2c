//! Settings, scores, saved runs and profiles, kept through one `Storage` interface. It does not know how they
//! are shown.

pub mod error;
pub mod file;
pub mod keeper;
pub mod memory;
mod profiles;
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

//! Settings, scores, saved runs and profiles, kept through one `Storage` interface. It does not know how they
//! are shown.

pub mod backup;
pub mod error;
pub mod file;
pub mod memory;
mod naming;
pub mod outputs;
mod parts;
pub mod profiles;
pub mod saves;
pub mod scores;
pub mod settings;
pub mod storage;
#[cfg(test)]
mod tests;
pub mod write_queue;

pub use error::StoreError;
pub use file::Store;

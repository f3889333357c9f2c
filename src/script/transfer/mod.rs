//! Copies plain data into and out of Lua. What a rule left alone comes back as the same `Arc`.
//!
//! A large table of `state` goes in lazily: it starts empty, and its metatable fetches each entry that is asked for.
//! So a call costs what it touches. Whatever could tell a lazy table from another, such as `rawget` or
//! `getmetatable`, fills it first. A table that stands in two places is fetched at both before the call begins.

mod call_scope;
mod classes;
mod error;
mod filling;
mod from_lua;
mod lazy;
mod to_lua;
mod values;
mod watching;
mod weigh;

pub use call_scope::lend;
pub use filling::{collect, fill, first_entry, index, length, new_index, push_key};
pub use from_lua::FromLua;
pub use to_lua::ToLua;
pub use values::{fill_table, filled, give, take};
pub use watching::{is_watched, unwatch, watch};
pub use weigh::weigh;

//! Tests of the whole product, through the binary and the public library. Rule tests are the play
//! files in `tests/plays`.

mod api;
mod architecture;
mod authoring;
mod boards;
mod cases;
mod checking;
mod command_line;
mod compatibility;
mod confinement;
mod declarations;
mod delve;
mod embedding;
mod files;
mod fuzz;
mod games;
mod generating;
mod guessing;
mod jewels;
mod laws;
mod libraries;
mod limits;
mod logic;
mod lua;
mod manual;
mod memo;
mod memory;
mod nonogram;
mod opponents;
mod overwriting;
mod packs;
mod reference;
mod reload;
mod routines;
mod rules;
mod sharing;
mod solving;
mod stock;
mod stored;
mod support;
mod twin;
mod verdicts;
mod walks;
#[cfg(feature = "window")]
mod window;

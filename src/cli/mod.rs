//! The command line: reads the arguments, calls one front end, and reports once at the edge.

use std::process::ExitCode;

use crate::platform::desktop;

mod exported;
mod failure;
mod flags;
mod searching;
mod whole;

/// Runs the `gridling` program on this process's arguments.
pub fn main() -> ExitCode {
    let outcome = match desktop::own_archive() {
        Ok(Some(archive)) => exported::carry_out(&archive).map(|()| true),
        Ok(None) => whole::carry_out(),
        Err(problem) => Err(problem.into()),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(failure) => failure.report(),
    }
}

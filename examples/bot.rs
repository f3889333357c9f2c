//! A bot that plays Minesweeper through a session, with no window: `cargo run --example bot`.

use gridling::grid::{Budget, Neighbourhood};
use gridling::{Library, RunSpec, Session, Status};

const MINES: usize = 40;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let spec = RunSpec::new("mines").level("intermediate-no-guess").seed(7);
    let mut session = Session::start(&Library::built_in(), spec)?;
    let mut safe = vec![(8, 8)];
    while let (Some((row, col)), Status::Playing) = (safe.pop(), session.status()) {
        session.run(&format!("dig {row} {col}"))?;
        // The board is what a player sees, so the bot does not peek.
        let board = session.board().ok_or("the game has no board")?;
        safe = board.deduce(MINES, &Neighbourhood::EIGHT, &mut Budget::unlimited())?.safe;
    }
    println!("{}\n{}", session.text()?.join("\n"), session.status().name());
    Ok(())
}

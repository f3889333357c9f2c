//! Plays a game that is only in memory, saves it to a file, and goes on from there: `cargo run --example save_and_load`.

use gridling::search::{self, Limits};
use gridling::{Command, Library, RunSpec, Session, Status};

const GAME: &str = r#"
game.title = "Count to ten"
game.actions = { add = { args = { "amount" }, on = { ["1"] = 1, ["3"] = 3 }, help = "Add to the total" } }

function game.start()
  state.total = 0
end

function game.add(amount)
  state.total = state.total + amount
  if state.total == 10 then
    run.win()
  elseif state.total > 10 then
    run.lose()
  end
end
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let library = Library::built_in().with_files([("scripts/ten/game.lua", GAME)]);
    let mut session = Session::start(&library, RunSpec::new("ten"))?;
    for action in session.rules().info().actions {
        println!("{}: {}", action.name, action.help);
    }
    session.play(&Command::action("add").arg(3))?;

    let file = std::env::temp_dir().join(format!("ten-{}.json", std::process::id()));
    std::fs::write(&file, session.save()?)?;
    let (mut loaded, _) = Session::load(&library, &std::fs::read_to_string(&file)?)?;
    std::fs::remove_file(file)?;

    for command in search::solve(&loaded, Limits::default())?.commands() {
        println!("{command}");
        loaded.play(&command)?;
    }
    assert_eq!(loaded.status(), Status::Won);
    Ok(())
}

//! Every example in the manual runs.
//!
//! A page's blocks are taken in order, in an empty folder. One whose first line is a comment that
//! names a file is written to that file, or added to it after `(continued)`. Each `gridling` line of
//! an `sh` block is run; one that would open the window is run as the console.

use crate::support::{BUNDLED, Project, files_under, repository};

fn run_line(project: &Project, line: &str) {
    let line = line.split(" #").next().unwrap().trim();
    let (input, call) = line.strip_prefix("printf '").and_then(|rest| rest.split_once("' | ")).unwrap_or(("", line));
    let Some(call) = call.strip_prefix("gridling ") else { return };
    let mut args: Vec<&str> =
        call.split(" > ").next().unwrap().split_whitespace().map(|word| word.trim_matches('\'')).collect();
    args[0] = match args[0] {
        "play" => "console",
        "replay" => "test",
        other => other,
    };
    let finished = project.run_with(&args, input.replace("\\n", "\n")).passes();
    assert!(
        !finished.err.contains("error:") && !finished.out.contains("\"ok\":false"),
        "{line}: {}{}",
        finished.out,
        finished.err
    );
}

#[test]
fn every_example_runs() {
    let mut examples = 0;
    for page in files_under(&repository().join("docs"), "md").into_iter().chain([repository().join("README.md")]) {
        let (project, text) = (Project::empty(), std::fs::read_to_string(&page).unwrap());
        for (language, block) in text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()) {
            examples += 1;
            let file = block.lines().next().unwrap().trim_start_matches(['-', '#', ' ']);
            match (language, file.strip_suffix(" (continued)")) {
                ("sh", _) => block.lines().for_each(|line| run_line(&project, line)),
                ("lua" | "toml" | "text", Some(file)) => project.write(file, project.read(file) + block),
                ("lua" | "toml" | "text", None) if file.contains('/') && !file.contains(' ') => {
                    project.write(file, block)
                }
                ("json", _) => assert!(serde_json::from_str::<serde_json::Value>(block).is_ok()),
                _ => panic!("{}: this block is never run:\n{block}", page.display()),
            }
        }
    }
    assert!(examples > 20);
}

#[test]
fn every_option_and_rule_of_every_game_is_in_the_manual() {
    let project = Project::empty();
    project.write("tell.lua", "function game.text() local names = {} for name, value in pairs(game) do names[#names + 1] = type(value) == 'function' and name or nil end
        for name in pairs(game.options) do names[#names + 1] = name end return names end");
    for game in BUNDLED {
        let section = std::fs::read_to_string(repository().join(format!("docs/games/{game}.md"))).unwrap();
        let names =
            project.run(&["console", game, "--mod", "tell.lua", "--json"]).passes().replies()[0]["board"].clone();
        for name in names
            .as_array()
            .unwrap()
            .iter()
            .map(|name| name.as_str().unwrap())
            .filter(|name| !["start", "draw", "text"].contains(name))
        {
            assert!(section.contains(&format!("`{name}`")) || section.contains(&format!("`{name}(")), "{game}: {name}");
        }
    }
}

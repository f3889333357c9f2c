//! Outside data with known answers.

use gridling::grid::{Grid, LinkRules};
use gridling::{RunSpec, Status};
use serde_json::Value as Json;

use crate::support::{Project, case, case_path, start};

fn list(json: &Json) -> &[Json] {
    json.as_array().filter(|list| !list.is_empty()).unwrap()
}

fn rows(json: &Json) -> Vec<&str> {
    list(json).iter().map(|row| row.as_str().unwrap()).collect()
}

fn mapped_mines(board: &Json) -> gridling::Session {
    start(RunSpec::new("mines").set("map", rows(&board["rows"]).join("\n")))
}

#[test]
fn published_link_queries_agree() {
    let Some(cases) = case("link_paths.json") else { return };
    for case in list(&cases["cases"]) {
        let rows = rows(&case["rows"]);
        let values: Vec<i32> = rows.concat().bytes().map(|byte| if byte == b'.' { 0 } else { byte.into() }).collect();
        let (grid, outside) = (Grid::from_values(rows.len(), rows[0].len(), &values).unwrap(), case["outside"] == true);
        for query in list(&case["queries"]) {
            let [from, to] = ["from", "to"].map(|end| serde_json::from_value(query[end].clone()).unwrap());
            let pairs = grid
                .links(
                    LinkRules { turns: case["turns"].as_u64().unwrap() as u32, outside },
                    &mut gridling::grid::Budget::unlimited(),
                )
                .unwrap();
            assert_eq!(pairs.contains(&(from, to)) || pairs.contains(&(to, from)), query["links"], "{query}");
            let turns = grid.link(from, to, LinkRules { turns: 99, outside }).unwrap().map(|corners| corners.len() - 2);
            assert!(query.get("min_turns").is_none_or(|published| *published == Json::from(turns)), "{query}");
        }
    }
}

#[test]
fn every_published_3bv_agrees() {
    let Some(cases) = case("mines_3bv.json") else { return };
    list(&cases["boards"]).iter().for_each(|board| assert_eq!(mapped_mines(board).state()["bbbv"], board["bbbv"]));
}

#[test]
fn games_that_people_won_replay_to_the_millisecond() {
    let Some(cases) = case("mines_wins.json") else { return };
    for game in list(&cases["games"]) {
        let (mut session, mut clock) = (mapped_mines(game), 0.0);
        for step in list(&game["moves"]) {
            let ms = step[0].as_f64().unwrap();
            session.run(&format!("wait {}", (ms - clock) / 1000.0)).unwrap();
            clock = ms;
            session.run(step[1].as_str().unwrap()).unwrap();
        }
        assert_eq!((session.status(), session.score()), (Status::Won, game["published_ms"].as_f64().unwrap() / 1000.0));
        assert_eq!(session.state()["bbbv"], game["bbbv"]);
    }
}

#[test]
fn hints_alone_win_a_dense_board_that_needs_no_guess() {
    let Some(board) = case("mines_no_guess.json") else { return };
    let mut session = mapped_mines(&board);
    session.run("dig 5 5").unwrap();
    while session.status() == Status::Playing {
        let cell = session.run("hint").unwrap();
        session.run(&format!("dig {} {}", cell[0], cell[1])).unwrap();
    }
    assert_eq!(session.status(), Status::Won);
}

fn unindented<'a>(rows: impl Iterator<Item = &'a str>) -> String {
    rows.map(str::trim).collect::<Vec<_>>().join("\n")
}

fn sokoban(pack: &std::path::Path, number: impl std::fmt::Display) -> gridling::Session {
    start(RunSpec::new("sokoban").level(&format!("{}:{number}", pack.display())))
}

#[test]
fn both_microban_files_give_the_same_155_levels() {
    let Some((text, xsb)) = case_path("Microban.txt").zip(case_path("Microban.xsb")) else { return };
    let file = std::fs::read_to_string(&text).unwrap();
    for number in 1..=155 {
        let rows = sokoban(&text, number).text().unwrap();
        assert_eq!(rows, sokoban(&xsb, number).text().unwrap(), "level {number}");
        assert!(unindented(file.lines()).contains(&unindented(rows.iter().map(String::as_str))), "level {number}");
    }
    let project = Project::empty();
    project.write("Microban.txt", file);
    project.run(&["console", "sokoban", "--level", "Microban.txt:156"]).fails(2, "has levels 1 to 155");
    assert!(project.run(&["console", "sokoban", "--level", "Microban.txt:44"]).passes().out.contains("44 'Duh!'"));
}

#[test]
fn every_microban_solution_wins_on_its_last_move() {
    let Some((pack, cases)) = case_path("Microban.xsb").zip(case("microban_solutions.json")) else { return };
    for solution in list(&cases["solutions"]) {
        let mut session = sokoban(&pack, &solution["level"]);
        for step in solution["lurd"].as_str().unwrap().to_lowercase().chars() {
            session
                .run(["left", "up", "right", "down"].into_iter().find(|name| name.starts_with(step)).unwrap())
                .unwrap();
        }
        assert_eq!(
            (session.status(), &session.state()["score"], &session.state()["pushes"]),
            (Status::Won, &solution["moves"], &solution["pushes"])
        );
    }
}

#[test]
fn run_length_levels_expand_to_their_plain_rows() {
    let (Some(cases), project) = (case("sokoban_rle.json"), Project::empty()) else { return };
    for case in list(&cases["cases"]) {
        project.write("one.sok", case["rle"].as_str().unwrap());
        let shown = sokoban(&project.path("one.sok"), 1).text().unwrap();
        assert_eq!(shown.iter().map(|row| row.trim_end()).collect::<Vec<_>>(), rows(&case["rows"]));
    }
}

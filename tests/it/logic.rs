//! Logic puzzles: verdicts, grades, hints and new puzzles, from the rules alone.

use gridling::search::{self, Limits, Solution};
use gridling::{RunSpec, Session, Status};

use crate::support::{Project, assert_has, case_path, case_rows, start};

const GAMES: [&str; 8] = ["sudoku", "akari", "tents", "skyscrapers", "binary", "hitori", "slitherlink", "bridges"];
const MODS: [&str; 3] = ["diagonal", "anti-knight", "killer"];

fn solve(session: &Session) -> Solution {
    search::solve(session, Limits::default()).unwrap()
}

fn finish_by_hints(mut session: Session) {
    while session.status() == Status::Playing {
        session.run(&search::hint(&session).unwrap()).unwrap();
    }
    assert_eq!(session.status(), Status::Won);
}

/// Each game, and Sudoku under each mod.
fn small_puzzles() -> impl Iterator<Item = RunSpec> {
    let sudokus = MODS.map(|name| RunSpec::new("sudoku").with_mod(name));
    GAMES.map(RunSpec::new).into_iter().chain(sudokus).map(|spec| spec.set("size", 6))
}

#[test]
fn published_puzzles_have_one_solution_and_are_graded_in_order() {
    let Some(rows) = case_rows("logic_puzzles.tsv") else { return };
    for game in GAMES {
        let graded = |row: &Vec<String>| {
            let mut session = start(RunSpec::new(game).set("id", row[4].as_str()));
            let solution = solve(&session);
            assert_eq!(solution.is_unique(), Some(true), "{row:?}");
            solution.moves().iter().for_each(|line| _ = session.run(line).unwrap());
            assert_eq!(session.status(), Status::Won, "{row:?}");
            (row[3].clone(), solution.grade().unwrap())
        };
        let all: Vec<(String, f64)> = rows.iter().filter(|row| row[0] == game).map(graded).collect();
        let pairs = all.iter().flat_map(|one| all.iter().filter(|other| one.0 < other.0).map(|other| one.1 < other.1));
        let (in_order, count) = (pairs.clone().filter(|is_so| *is_so).count(), pairs.count());
        assert!(count > 0 && 4 * in_order >= 3 * count, "{game}: {in_order} of {count}");
    }
}

#[test]
fn hints_alone_finish_published_puzzles_of_every_level() {
    let Some(rows) = case_rows("logic_puzzles.tsv") else { return };
    for level in rows.chunk_by(|one, other| one[..4] == other[..4]) {
        finish_by_hints(start(RunSpec::new(&level[0][0]).set("id", level[0][4].as_str())));
    }
}

#[test]
fn a_published_pack_of_sudokus_plays() {
    let Some(pack) = case_path("sudoku_exchange.txt") else { return };
    let level = format!("{}:3", pack.display());
    assert_has(&Project::empty().run(&["solve", "sudoku", "--level", &level]).passes().out, "One solution");
}

#[test]
fn a_sudoku_reads_the_same_however_it_is_typed() {
    let rows = [
        "12.......",
        ".........",
        "...3.....",
        "4........",
        ".5.......",
        "..6......",
        "....7....",
        ".....8...",
        "........9",
    ];
    let spaced = |text: &str| text.chars().flat_map(|cell| [cell, ' ']).collect::<String>();
    let barred = rows.map(|row| format!(" |{}|{}|{}|", &row[..3], &row[3..6], &row[6..]));
    let boxes: Vec<String> = barred.chunks(3).map(|three| three.join("\n")).collect();
    for text in [
        rows.concat() + " # easy",
        spaced(&rows.concat()),
        rows.join("\n").replace('.', "-"),
        format!("Grid 01\r\n{}", rows.join("\r\n").replace('.', "0")),
        format!(" *-----------*\n{}\n *-----------*", boxes.join("\n |---+---+---|\n")),
    ] {
        let project = Project::empty();
        project.write("levels/sudoku/pack.txt", &text);
        let from_pack = Session::start(&project.library(), RunSpec::new("sudoku").level("pack:1")).unwrap();
        assert_eq!(from_pack.text().unwrap(), rows, "{text}");
        assert_eq!(start(RunSpec::new("sudoku").set("id", text.as_str())).text().unwrap(), rows, "{text}");
    }
}

#[test]
fn a_sudoku_row_of_dashes_is_empty_whatever_a_comment_holds() {
    let project = Project::empty();
    project.write("levels/sudoku/pack.txt", format!("# daily.txt\n12-------\n{}", "---------\n".repeat(8)));
    let session = Session::start(&project.library(), RunSpec::new("sudoku").level("pack:1")).unwrap();
    assert_eq!(session.text().unwrap().concat(), format!("12{}", ".".repeat(79)));
}

#[test]
fn a_dealt_puzzle_has_one_solution_that_hints_find() {
    for spec in small_puzzles() {
        for (seed, difficulty) in [(1, "easy"), (2, "normal"), (3, "hard")] {
            let session = start(spec.clone().set("difficulty", difficulty).seed(seed));
            assert_eq!(solve(&session).is_unique(), Some(true), "{spec:?} {difficulty}");
            finish_by_hints(session);
        }
    }
}

#[test]
fn a_hint_on_an_easy_puzzle_cites_at_most_three_rules() {
    for game in GAMES {
        let project = Project::empty();
        let mut console = project.console(&[game, "--set", "difficulty=easy"]);
        loop {
            let hint = console.ok(":hint");
            assert!((1..=3).contains(&hint["because"].as_array().unwrap().len()), "{game}: {hint}");
            if console.ok(hint["result"].as_str().unwrap())["status"] == "won" {
                break;
            }
        }
    }
}

#[test]
fn a_normal_puzzle_with_few_values_needs_more_than_easy_steps() {
    for seed in [1, 2] {
        let project = Project::empty();
        let mut console = project.console_on(seed, &["binary", "--set", "difficulty=normal"]);
        loop {
            let hint = console.ok(":hint");
            if hint["because"].as_array().unwrap().len() > 2 {
                break;
            }
            assert_ne!(console.ok(hint["result"].as_str().unwrap())["status"], "won", "seed {seed}");
        }
    }
}

#[test]
fn the_largest_levels_are_dealt_from_few_layouts() {
    // `print` is muted during a deal, so the mod itself must count.
    let counting = "local lay_out, count = game.lay_out, 0
function game.lay_out()
  count = count + 1
  assert(count <= MOST, 'too many layouts')
  return lay_out()
end";
    for (game, difficulty, most) in [("akari", "easy", 60), ("akari", "hard", 60), ("bridges", "normal", 300)] {
        let (project, set) = (Project::empty(), format!("difficulty={difficulty}"));
        project.write(&format!("scripts/{game}/mods/counting.lua"), counting.replace("MOST", &most.to_string()));
        project.run(&["console", game, "--level", "20x20", "--mod", "counting", "--set", &set, "--seed", "1"]).passes();
    }
}

#[test]
fn a_mistake_is_marked_and_pointed_out_first() {
    let project = Project::empty();
    let mut console = project.console(&["sudoku", "--set", "id=2x2:4a3j2a1"]);
    assert_has(&console.error("write 1 1 1"), "part of the puzzle");
    assert_eq!(console.ok("write 1 4 4")["broken"][0]["rule"], "A row holds each digit once");
    assert_eq!(console.ok(":hint")["result"], "write 1 4 0");
}

#[test]
fn a_puzzle_with_several_solutions_or_none_is_said_to_be_so() {
    let solve = |id: &str| Project::empty().run(&["solve", "sudoku", "--set", &format!("id={id}")]);
    assert_has(&solve("2x2:p").out, "Several solutions");
    assert_has(&solve("2x2:1_1n").out, "No solution");
    assert_has(&solve("3x3:zz").err, "describes 52 cells, but its size has 81");
}

#[test]
fn a_copied_id_is_the_same_puzzle() {
    let project = Project::empty();
    project.write("copy.lua", "game.actions.id = {} function game.id() return game.clipboard.copy() end");
    for game in GAMES {
        let mut dealt = project.console(&[game, "--mod", "copy.lua"]);
        let copied = dealt.ok("id");
        let id = format!("id={}", copied["result"].as_str().unwrap());
        assert_eq!(project.console(&[game, "--set", &id]).ok("wait 0")["board"], copied["board"], "{id}");
    }
}

#[test]
fn generate_writes_a_pack_of_puzzles() {
    let project = Project::empty();
    for run in [&["sudoku", "--set", "size=6"][..], &["sudoku", "--mod", "killer", "--set", "size=4"], &["tents"]] {
        let pack = format!("levels/{}/made.lua", run[0]);
        project.run(&[&["generate"], run, &["--levels", "3", "--seed", "1", "--output", &pack]].concat()).passes();
        assert_has(&project.run(&[&["solve"], run, &["--level", "made:3"]].concat()).passes().out, "One solution");
    }
}

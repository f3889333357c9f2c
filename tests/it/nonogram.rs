//! Nonograms, solved from their clues alone by a solver that shares nothing with the game's.

use gridling::{Library, RunSpec, Session, Status};

use crate::support::{Project, assert_has, start};

type Known = Option<bool>;

/// Whether the blocks of `clue` can be laid in `line`.
fn fits(clue: &[usize], line: &[Known]) -> bool {
    // Each place at which the next block may start.
    let mut starts = vec![false; line.len() + 2];
    starts[0] = true;
    let pass_gaps = |starts: &mut [bool]| {
        for at in 0..=line.len() {
            starts[at + 1] |= starts[at] && line.get(at) != Some(&Some(true));
        }
    };
    for &size in clue {
        pass_gaps(&mut starts);
        let mut next = vec![false; starts.len()];
        for at in (0..line.len()).filter(|at| starts[*at] && at + size <= line.len()) {
            next[at + size + 1] =
                !line[at..at + size].contains(&Some(false)) && line.get(at + size) != Some(&Some(true));
        }
        starts = next;
    }
    pass_gaps(&mut starts);
    starts[line.len() + 1]
}

fn solve(row_clues: &[Vec<usize>], col_clues: &[Vec<usize>]) -> Vec<Vec<Known>> {
    let (rows, cols) = (row_clues.len(), col_clues.len());
    let across = (0..rows).map(|row| (0..cols).map(|col| (row, col)).collect::<Vec<_>>());
    let down = (0..cols).map(|col| (0..rows).map(|row| (row, col)).collect());
    let lines: Vec<_> = across.chain(down).zip(row_clues.iter().chain(col_clues)).collect();
    let mut board = vec![vec![None; cols]; rows];
    loop {
        let before = board.clone();
        for (cells, clue) in &lines {
            for (at, &(row, col)) in cells.iter().enumerate() {
                for guess in [false, true] {
                    let mut line: Vec<Known> = cells.iter().map(|&(row, col)| board[row][col]).collect();
                    line[at] = Some(guess);
                    if board[row][col].is_none() && !fits(clue, &line) {
                        board[row][col] = Some(!guess);
                    }
                }
            }
        }
        if board == before {
            return board;
        }
    }
}

fn solved(spec: RunSpec) -> (Session, Vec<Vec<Known>>) {
    let session = start(spec.clone());
    let clues = |name: &str| serde_json::from_value::<Vec<Vec<usize>>>(session.state()[name].take()).unwrap();
    let board = solve(&clues("row_clues"), &clues("col_clues"));
    let picture: Vec<Vec<u8>> = serde_json::from_value(session.state()["picture"].take()).unwrap();
    assert_eq!(board.concat(), picture.concat().iter().map(|&cell| Some(cell == 1)).collect::<Vec<_>>(), "{spec:?}");
    (session, board)
}

#[test]
fn logic_alone_solves_every_level() {
    let listing = Project::empty().run(&["list", "--json"]).passes().replies().remove(0);
    let game = listing["games"].as_array().unwrap().iter().find(|game| game["name"] == "nonogram").unwrap();
    let levels = game["levels"].as_array().unwrap();
    assert!(levels.len() >= 40);
    for level in levels {
        solved(RunSpec::new("nonogram").level(level["name"].as_str().unwrap()).seed(1));
    }
}

#[test]
fn logic_alone_wins_random_puzzles_of_any_shape() {
    for seed in 0..24 {
        let spec =
            RunSpec::new("nonogram").set("rows", 1 + seed % 12).set("cols", 1 + seed * 5 % 13).set("density", 40);
        let (mut session, board) = solved(spec.seed(seed as u64));
        for (row, cells) in board.iter().enumerate() {
            for col in (0..cells.len()).filter(|&col| cells[col] == Some(true)) {
                session.run(&format!("fill {} {}", row + 1, col + 1)).unwrap();
            }
        }
        assert_eq!(session.status(), Status::Won, "seed {seed}");
    }
}

#[test]
fn a_picture_that_shares_its_clues_is_refused() {
    let refusal = Session::start(&Library::built_in(), RunSpec::new("nonogram").set("map", "#.\n.#"));
    assert_has(&refusal.err().unwrap().to_string(), "row 1, column 1");
}

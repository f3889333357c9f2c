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

/// A hook, with an empty row through it.
const HOOK: [&str; 3] = ["###", "...", "#.."];

fn picture_of(project: &Project, level: &str) -> Result<Vec<String>, String> {
    let spec = RunSpec::new("nonogram").level(level);
    let session = Session::start(&project.library(), spec).map_err(|problem| problem.to_string())?;
    let rows: Vec<Vec<usize>> = serde_json::from_value(session.state()["picture"].clone()).unwrap();
    Ok(rows.iter().map(|row| row.iter().map(|&cell| ['.', '#'][cell]).collect()).collect())
}

#[test]
fn every_format_gives_the_same_picture() {
    let clues = |kind, lines: [&[u8]; 3]| {
        let counts = |line: &[u8]| line.iter().map(|size| format!("<count>{size}</count>")).collect::<String>();
        format!("<clues type='{kind}'>{}</clues>", lines.map(|line| format!("<line>{}</line>", counts(line))).concat())
    };
    let xml = format!(
        "<puzzleset><puzzle>{}{}</puzzle></puzzleset>",
        clues("columns", [&[1, 1], &[1], &[1]]),
        clues("rows", [&[3], &[], &[1]])
    );
    let files = [
        ("a.non", "title \"A &amp; B\"\nwidth 3\nheight 3\n\nrows\n3\n0\n1\n\ncolumns\n1,1\n1\n1\n"),
        ("b.non", "width 3\r\nheight 3\r\ncolumns\r\n1 1\r\n1\r\n1\r\nrows\r\n3\r\n\r\n1"),
        ("c.nonpack", "rows\n3a\n0\n1a\ncolumns\n1a,1a\n1a\n1a\n====\nrows\n1\ncolumns\n1\n"),
        ("d.g", "A hook\n: rows\n3\n\n1\n: columns\n1 1\n1\n1\n: end\n"),
        ("e.xml", &xml),
        ("f.xml", "<puzzle><solution><image>\n|XXX|\n|...|\n|X..|\n</image></solution></puzzle>"),
    ];
    let project = Project::empty();
    for (file, text) in files {
        project.write(&format!("levels/nonogram/{file}"), text);
        assert_eq!(picture_of(&project, &format!("{}:1", &file[..1])), Ok(HOOK.map(String::from).to_vec()), "{file}");
    }
}

#[test]
fn a_file_that_cannot_be_played_is_refused_with_its_cause() {
    let project = Project::empty();
    for (file, text, cause) in [
        ("a.non", "width 1\nheight 3\nrows\n1\ncolumns\n1", "a.non:3: `height` says 3, but `rows` has 1"),
        ("b.non", "rows\n1\n1\ncolumns\n1\n1", "Several pictures fit"),
        ("c.non", "rows\n2\n0\ncolumns\n1\n0", "No picture fits"),
        ("d.non", "rows\n1a,1b\ncolumns\n1a\n1b", "`1a` and `1b` differ in colour"),
        ("e.non", "rows\n1\n-2\ncolumns\n1", "e.non:3: a clue is numbers"),
        ("f.g", ":\n1\n:\n1\n", "the columns must end"),
        ("j.non", "rows\n2\n1\ncolumns\n2\n1\ngoal \"1101\"", "`goal` does not have the clue of column 1"),
        ("k.non", "rows\n3\n0\ncolumns\n1\n1", "The clue of row 1 is too long"),
        ("g.xml", "<puzzleset>\n<puzzle></puzzleset>", "g.xml:2"),
        ("h.non", &format!("rows\n{}columns\n101", "1\n".repeat(101)), "at most 100 cells a side"),
        ("i.png", "words", "not a PNG"),
    ] {
        project.write(&format!("levels/nonogram/{file}"), text);
        assert_has(&picture_of(&project, &format!("{}:1", &file[..1])).unwrap_err(), cause);
    }
}

#[test]
fn hints_lead_through_a_puzzle_that_no_single_line_begins() {
    let mut session = start(RunSpec::new("nonogram").set("clues", "1/1/1,1/2 | 1/1/2/2"));
    session.run("hint").unwrap();
    assert_eq!(session.state()["tip"]["needs_trial"], true);
    while session.status() == Status::Playing {
        session.run("hint").unwrap();
        let tip = session.state()["tip"].clone();
        let (mut cell, mark) = ([&tip["line"]["number"], &tip["cells"][0]["place"]], &tip["cells"][0]["mark"]);
        cell.rotate_left(usize::from(tip["line"]["axis"] == "col"));
        session.run(&format!("{} {} {}", if mark == 1 { "fill" } else { "cross" }, cell[0], cell[1])).unwrap();
    }
    assert_eq!(session.status(), Status::Won);
}

#[test]
fn the_count_of_solutions_agrees_with_trying_every_picture() {
    let project = Project::with_game(
        "function game.start() end
game.actions = { compare = {} }
local function runs(bits, first, step, length)
  local text = ''
  for place = 0, length - 1 do text = text .. (bits >> (first + place * step) & 1) end
  local found = {}
  for run in text:gmatch('1+') do found[#found + 1] = #run end
  return found
end
function game.compare()
  local seen, counts = {}, { one = 0, several = 0 }
  for bits = 0, (1 << 12) - 1 do
    local rows, cols, key = {}, {}, ''
    for row = 1, 3 do rows[row] = runs(bits, (row - 1) * 4, 1, 4) key = key .. table.concat(rows[row]) .. '/' end
    for col = 1, 4 do cols[col] = runs(bits, col - 1, 4, 3) key = key .. table.concat(cols[col]) .. '/' end
    seen[key] = seen[key] or { count = 0, said = select(2, Grid.new(3, 4):solve_runs(rows, cols)) }
    seen[key].count = seen[key].count + 1
  end
  for key, found in pairs(seen) do
    assert(found.said == (found.count == 1 and 'one' or 'several'), key)
    counts[found.said] = counts[found.said] + 1
  end
  return counts.one > 1000 and counts.several > 100
end",
    );
    assert_eq!(project.console(&["g"]).ok("compare")["result"], true);
}

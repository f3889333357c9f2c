//! Level files as other programs and people write them.

use gridling::{Library, RunSpec, Session};

use crate::support::{Project, assert_has, repository};

const SMALLEST: &str = "#####|#@$.#|#####";

/// Each level of a pack in `tests/samples/packs`, as its title and its rows, or its fault.
fn levels_of(file: &str) -> Vec<(String, String)> {
    let project = Project::empty();
    project.write(
        &format!("levels/sokoban/{file}"),
        std::fs::read(repository().join("tests/samples/packs").join(file)).unwrap(),
    );
    let listing = project.run(&["list", "--json"]).replies().remove(0);
    let sokoban = listing["games"].as_array().unwrap().iter().find(|game| game["name"] == "sokoban").unwrap();
    let own = sokoban["levels"].as_array().unwrap().iter().filter(|level| level["source"] == "project");
    own.map(|level| {
        let started =
            Session::start(&project.library(), RunSpec::new("sokoban").level(level["name"].as_str().unwrap()));
        let rows = started.map_or_else(|fault| fault.to_string(), |session| session.text().unwrap().join("|"));
        (level["title"].as_str().unwrap().to_owned(), rows)
    })
    .collect()
}

#[track_caller]
fn assert_levels(file: &str, expected: &[(&str, &str)]) {
    let levels = levels_of(file);
    assert_eq!(Vec::from_iter(levels.iter().map(|(title, rows)| (&**title, &**rows))), expected);
}

#[test]
fn titles_come_before_or_after_the_boards() {
    let both = [("One", SMALLEST), ("Two", "######|#@ $.#|######")];
    assert_levels("after.sok", &both);
    assert_levels("before.txt", &both);
    assert_levels("under.txt", &[("1", SMALLEST), ("2", SMALLEST)]);
}

#[test]
fn a_diagram_in_a_comment_is_no_level_and_a_closing_line_no_title() {
    let titles = Vec::from_iter(levels_of("comment.sok").into_iter().map(|level| level.0));
    assert_eq!((titles.len(), &titles[..3]), (4, &["One", "Two", "Level 3: x"].map(String::from)[..]));
    assert_levels("thanks.txt", &[("One", SMALLEST), ("Two", SMALLEST)]);
}

#[test]
fn letters_and_run_lengths_spell_the_same_pieces() {
    let levels = levels_of("letters.sok");
    assert_eq!((&*levels[0].1, &*levels[1].1), ("*****|*@$.*|*****", "  ### |### # |#+$$.#|##### "));
}

#[test]
fn a_row_that_is_not_understood_is_refused_and_never_dropped() {
    let levels = levels_of("odd.xsb");
    assert_has(&levels[0].1, "the map has `x` at row 3, column 3");
    assert_has(&levels[1].1, "the map has `o` at row 3, column 2");
    assert_eq!((levels.len(), &*levels[4].1), (9, "#####|#@$.#|#   #|#####"));
    assert_has(&levels[7].1, "the map has `x` at row 1, column 5");
    assert_has(&levels[8].1, "the map has `x` at row 3, column 1");
}

#[test]
fn an_xml_pack_is_read_with_its_entities() {
    let levels = levels_of("entities.slc");
    assert_eq!((levels.len(), &*levels[0].0), (1, "1"));
    assert_has(&levels[0].1, " #####| #@$.#| #####|");
}

#[test]
fn a_pack_of_twelve_thousand_levels_opens() {
    let project = Project::empty();
    project.write("levels/sokoban/many.xsb", "; A level\n#####\n#@$.#\n#####\n\n".repeat(12_000));
    let last = Session::start(&project.library(), RunSpec::new("sokoban").level("many:12000")).unwrap();
    assert_eq!(last.text().unwrap().join("|"), SMALLEST);
}

#[test]
fn a_rawvf_board_is_a_level_of_mines_unless_its_header_disagrees() {
    let project = Project::empty();
    let start = |text: &str| {
        project.write("a.rawvf", text);
        Session::start(&Library::built_in(), RunSpec::new("mines").level(project.path("a.rawvf").to_str().unwrap()))
    };
    let mut session =
        start("Width: 4\nHeight: 3\nMines: 2\nBoard:\n*000\n0000\n00*0\nEvents:\n0.0 lc (24 24)\n").unwrap();
    session.run("dig 2 2").unwrap();
    assert_eq!(session.text().unwrap(), ["####", "#2##", "####"]);
    let fault = start("Width: 2\r\nHeight: 3\r\n\r\nBoard:\r\n*0\r\n00\r\n\r\nEvents:\r\n").err().unwrap();
    assert_has(&fault.to_string(), "a.rawvf: the file says `Height: 3`, but its board has 2");
    let fault = start("Board:\n\n*0\n0x\n").err().unwrap();
    assert_has(&fault.to_string(), "a.rawvf:4: a row of the board may hold only * and 0");
}

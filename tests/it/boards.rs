//! Layers, sprites, edges, written values, campaigns and actions for people only.

use gridling::search::{self, Limits, Verdict};
use gridling::{Library, RunSpec, Session, Status};
use serde_json::json;

use crate::support::{Project, assert_has, start};

const CRATES: &str = "game.options = { map = { default = '#######\\n#@$.~o#\\n#.....#\\n#######' } }
game.cells = {
  [0] = { char = '.' }, { char = '#' }, { char = '~' }, { char = 'o' },
  { char = 'k', layer = 'items' },
  { char = '$', name = 'Crate', layer = 'things' }, { char = '@', layer = 'things' },
}
game.actions = { step = { args = { 'rows', 'cols' }, on = { up = { -1, 0 }, down = { 1, 0 }, left = { 0, -1 }, right = { 0, 1 } } } }
function game.start() end
local function is_free(row, col) return state.board:get(row, col) ~= 1 and state.things:get(row, col) == 0 end
function game.step(rows, cols)
  local row, col = table.unpack(state.things:find(6)[1])
  if state.things:get(row + rows, col + cols) == 5 and is_free(row + 2 * rows, col + 2 * cols) then
    state.things:move(row + rows, col + cols, row + 2 * rows, col + 2 * cols)
    if state.board:get(row + 2 * rows, col + 2 * cols) == 3 then run.win() end
  end
  if is_free(row + rows, col + cols) then state.things:move(row, col, row + rows, col + cols) end
end
";

const FENCES: &str = "game.options = { map = { default = '+-+-+\\n|@ .|\\n+ +-+' } }
game.cells = { [0] = { char = '.' }, { char = '@', layer = 'things' }, { char = '-', layer = 'edges' }, { char = 'o', layer = 'corners' } }
game.actions = { fence = { edge = true, on = 'click' }, post = { corner = true, on = 'right_click' } }
function game.start() end
function game.fence(row, col, side)
  state.edges:set_edge(row, col, side, 2)
  if state.edges:around(1, 1) == 4 then run.win() end
  return { row, col, side }
end
function game.post(row, col) state.corners:set(row, col, 3) return state.edges:meeting(row, col) end
";

const DIGITS: &str = "game.actions = { put = { values = { 1, 2, 3 } } }
function game.start() state.board = Grid.new(1, 2) end
function game.put(row, col, value)
  state.board:set(row, col, value)
  run.unmark(1, 3 - col, value)
  if state.board:get(1, 1) == 3 and state.board:get(1, 2) == 2 then run.win() end
end
";

fn with_map(project: &Project, map: &str) -> Result<Session, String> {
    Session::start(&project.library(), RunSpec::new("g").set("map", map)).map_err(|problem| problem.to_string())
}

#[test]
fn a_map_fills_each_layer_and_reads_back_as_it_is_shown() {
    let project = Project::with_game(CRATES);
    let session = with_map(&project, "  #$@.  &.k~ & .o\n####").unwrap();
    let state = session.state();
    assert_eq!(
        [&state["board"][0], &state["items"][0], &state["things"][0]],
        [&json!([1, 3, 2, 0]), &json!([0, 4, 0, 0]), &json!([0, 5, 6, 0])]
    );
    assert_eq!(
        with_map(&project, "@. & ..~").err().unwrap(),
        "row 1 of the map has 3 cells after `&`, but only 2 before it"
    );
    let rows = session.text().unwrap();
    assert_eq!(rows, ["#$@. & .k~ & .o", "####"]);
    assert_eq!(with_map(&project, &rows.join("\n")).unwrap().state(), state);
}

#[test]
fn two_things_on_one_layer_of_a_cell_are_an_error_at_their_line() {
    let project = Project::with_game(CRATES);
    project.write("levels/g/bad.toml", "title = 'Bad'\nmap = \"\"\"\n####\n#@.# & .$\n####\n\"\"\"");
    project.run(&["check", "g"]).fails(1, "bad.toml:4: the map has both `@` and `$` at row 2, column 2");
    project.write("scripts/g/mods/ram.lua", "function game.step()\nstate.things:move(2, 2, 2, 3)\nend");
    let mut session = Session::start(&project.library(), RunSpec::new("g").with_mod("ram")).unwrap();
    assert_has(
        &session.run("step 0 1").unwrap_err().to_string(),
        "ram.lua:2: Grid:move: `@` can't go to (2, 3), where Crate is",
    );
}

#[test]
fn check_finds_a_thing_on_the_wrong_layer_and_a_missing_layer() {
    for (body, fault) in [
        ("state.board:set(1, 1, 5)", "state.board holds 5, which game.cells puts on the layer `things`"),
        ("state.items = nil", "state.items does not fit the board; that layer needs Grid.new(4, 7)"),
    ] {
        let project = Project::with_game(&format!("{CRATES}function game.start() {body} end"));
        project.run(&["check", "g"]).fails(1, &format!("game.lua:18: after game.start, {fault}"));
    }
}

#[test]
fn generate_keeps_every_thing_and_stands_none_on_a_wall() {
    let project = Project::with_game(CRATES);
    let levels = search::generate(&project.session(), 4, 3, Limits::default()).unwrap().levels;
    assert_eq!(levels.len(), 3);
    for level in levels {
        let (map, session) = (level.rows.join("\n"), with_map(&project, &level.rows.join("\n")).unwrap());
        assert_eq!(["@", "$", "o", "~", "#"].map(|thing| map.matches(thing).count()), [1, 1, 1, 1, 18], "{map}");
        assert_eq!(search::solve(&session, Limits::default()).unwrap().moves().len(), level.moves);
    }
}

#[test]
fn a_bad_sprite_is_an_error_at_its_row() {
    for (rows, fault) in [
        ("aa a.\naa a", "game.lua:4: game.cells[1]: the sprite has ragged rows: `a` is 1 pixels wide"),
        (
            "aa aa\naa",
            "game.lua:4: game.cells[1]: the sprite has ragged rows: the first line of its band has 2 frames, and this one 1",
        ),
        ("aa\nax", "game.lua:4: game.cells[1]: the sprite has the colour `x`, which its palette lacks"),
        ("aa\n\naa\naa", "game.lua:5: game.cells[1]: the sprite has frames of 2 rows here"),
        ("aa", "there is no frame 2"),
    ] {
        let script = format!(
            "function game.start() end\nlocal ART = [[\n{rows}\n]]\ngame.cells = {{ palette = {{ a = 'red' }}, {{ sprite = ART, frame = 2 }} }}"
        );
        Project::with_game(&script).run(&["check", "g"]).fails(1, fault);
    }
}

#[test]
fn an_export_has_the_last_sprite_as_its_icon() {
    let project = Project::with_game(
        "function game.start() end game.cells = { palette = { a = '#123456' }, { sprite = 'aa' }, { sprite = '.a' } }",
    );
    project.run(&["export", "g", "g.gridling"]).passes();
    let mut archive = zip::ZipArchive::new(std::fs::File::open(project.path("g.gridling")).unwrap()).unwrap();
    let icon = std::io::read_to_string(archive.by_name("icon.svg").unwrap()).unwrap();
    assert_eq!(icon.matches("#123456ff").count(), 1, "{icon}");
}

#[test]
fn an_edge_has_one_name_for_a_rule_and_a_place_in_the_map() {
    let project = Project::with_game(FENCES);
    let mut session = project.session();
    assert_eq!(session.text().unwrap(), ["+-+-+", "|@ .|", "+ +-+"]);
    assert_eq!(session.moves().unwrap().iter().filter(|line| line.starts_with("fence")).count(), 2);
    assert_eq!([session.run("post 1 2").unwrap(), session.run("post 2 1").unwrap()], [2, 1]);
    assert_eq!(session.run("fence 1 1 right").unwrap(), json!([1, 2, "left"]));
    for (line, fault) in [
        ("fence 2 1 up", "an edge is named by a cell beside it, and (2, 1) is outside the board"),
        ("fence 1 1 north", "a side is up, down, left or right"),
        ("fence 1 1", "`fence ROW COL SIDE`"),
        ("post 3 1", "the corner (3, 1) is outside the board"),
    ] {
        assert_has(&session.run(line).unwrap_err().to_string(), fault);
    }
    assert_eq!(search::solve(&session, Limits::default()).unwrap().moves(), ["fence 1 1 down"]);
    assert_eq!(session.text().unwrap(), ["+-o-+", "|@|.|", "o +-+"]);
}

#[test]
fn an_edge_outside_the_board_or_out_of_its_place_is_an_error_at_its_line() {
    let project = Project::with_game(&format!("{FENCES}function game.post() state.edges:set_edge(1, 3, 'up', 2) end"));
    let fault = project.session().run("post 1 1").unwrap_err().to_string();
    assert_has(
        &fault,
        "game.lua:11: Grid:set_edge: an edge is named by a cell beside it, and (1, 3) is outside the board",
    );
    assert_has(&with_map(&project, "+-+\n|-|\n+-+").err().unwrap(), "`-` is of the layer `edges`");
    assert_has(&with_map(&project, "+-+\n|.|").err().unwrap(), "the map is 2 by 3");
}

#[test]
fn pencil_marks_are_outside_state_and_are_undone_saved_and_replayed() {
    let project = Project::with_game(DIGITS);
    let marks_after = |lines: &str| {
        let out = project.run_with(&["console", "g"], lines).passes().out;
        out.rsplit("[playing]").next().unwrap().lines().find(|line| line.starts_with("Marks")).map(str::to_owned)
    };
    let marking = ":mark 1 1 1\n:mark 1 1 3\n:mark 1 2 3\n:mark 1 2 3\n";
    assert_eq!(marks_after(marking).unwrap(), "Marks: (1, 1) 1 3");
    assert_eq!(marks_after(&format!("{marking}put 1 2 3\n")).unwrap(), "Marks: (1, 1) 1");
    assert_eq!(marks_after(&format!("{marking}undo\nsave s.json\n")).unwrap(), "Marks: (1, 1) 1 3; (1, 2) 3");
    assert_eq!(marks_after("load s.json\nresume\n:mark 1 1 0\n").unwrap(), "Marks: (1, 2) 3");

    project.write("a.play", format!("game g\n{marking}expect marks 1 2\nexpect marks 1 1 3 1\nexpect marks 1 1 3"));
    project.run(&["test", "a.play"]).fails(1, "a.play:8: expected the marks of (1, 1) to be [3], but it is [1,3]");

    let mut session = project.session();
    let before = session.state();
    session.run(":mark 1 1 2").unwrap();
    assert_eq!(session.state(), before);
    assert_has(&session.play_file(), ":mark 1 1 2");
    assert_has(&session.run("put 1 1 4").unwrap_err().to_string(), "can't write 4");
    assert_eq!(search::solve(&session, Limits::default()).unwrap().moves().len(), 2);
}

#[test]
fn the_solver_leaves_alone_an_action_for_people_even_if_moves_lists_it() {
    for search in ["", "game.search = { moves = function() return { 'skip' } end }"] {
        let script =
            "game.actions = { skip = { on = 's', people_only = true } } function game.start() end game.skip = run.win";
        let project = Project::with_game(&format!("{script} {search}"));
        let mut session = project.session();
        assert_eq!(search::solve(&session, Limits::default()).unwrap().verdict, Verdict::Unsolvable);
        session.run("skip").unwrap();
        assert_eq!(session.status(), Status::Won);
    }
}

#[test]
fn a_level_speaks_before_and_after_unless_the_game_has_such_an_option() {
    let project = Project::with_game(CRATES);
    project.write(
        "levels/g/tale.lua",
        "return { { message = 'Go.', after = 'Done.', map = '#@$.o#' } }, { ending = 'Fin.' }",
    );
    let messages = || {
        let replies =
            project.run_with(&["console", "g", "--level", "tale", "--json"], "step 0 1\nstep 0 1\n").passes().replies();
        replies.iter().map(|reply| reply["message"].clone()).collect::<serde_json::Value>()
    };
    assert_eq!(messages(), json!(["Go.", null, "Done. Fin."]));
    project.write("scripts/g/game.lua", format!("{CRATES}game.options.message = {{ default = '' }}"));
    assert_eq!(messages(), json!([null, null, "Done. Fin."]));
}

#[test]
fn every_level_of_thaw_is_won_in_its_par_and_no_fewer() {
    let levels = Library::built_in().level_names("thaw").unwrap();
    assert!(levels.len() >= 20);
    for level in levels {
        let session = start(RunSpec::new("thaw").level(&level));
        let par = session.rules().info().options.into_iter().find(|option| option.name == "par").unwrap().value;
        let found = search::solve(&session, Limits::default()).unwrap();
        assert_eq!((found.is_shortest, json!(found.moves().len())), (true, par), "{level}");
    }
}

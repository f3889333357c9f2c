//! `generate`, and the campaign that was made with it.

use gridling::search::{self, Limits};
use gridling::{RunSpec, Session};

use crate::support::{Project, assert_has, files_under, repository, start};

const ROOM: &str = "map=#######\n#@$ . #\n#     #\n#  ## #\n#######";

/// A frog hops along a row, as far as its stone says.
const FROG: &str = r#"game.options = { map = { default = '1231x' }, name = { default = 'plain' } }
game.cells = { [0] = { char = 'x' }, {}, {}, {} }
game.actions = { on = {}, back = {} }
function game.start() state.board, state.at = Grid.from_map(level.map), 1 end
local function hop(way)
  state.at = state.at + way * state.board:get(1, state.at)
  if (state.board:get(1, state.at) or run.refuse('Water')) == 0 then run.win() end
end
function game.on() hop(1) end
function game.back() hop(-1) end
function game.text() return { level.name } end"#;

fn sorted(text: &str) -> Vec<char> {
    let mut cells: Vec<char> = text.chars().filter(|&c| c != '\n').collect();
    cells.sort();
    cells
}

#[test]
fn levels_are_rearrangements_inside_the_wall_that_need_their_moves() {
    let session = start(RunSpec::new("sokoban").set("map", &ROOM[4..]).seed(3));
    let levels = search::generate(&session, 9, 3, Limits::default()).unwrap().levels;
    assert_eq!(levels.len(), 3);
    for (level, others) in levels.iter().zip([1, 2, 0].map(|at| &levels[at])) {
        let map = level.rows.join("\n");
        assert_eq!(sorted(&map), sorted(&ROOM[4..]));
        assert!(
            level.rows[0] == "#######" && level.rows.iter().all(|row| row.starts_with('#') && row.ends_with('#')),
            "{map}"
        );
        let found = search::solve(&start(RunSpec::new("sokoban").set("map", map)), Limits::default()).unwrap();
        assert!(found.is_shortest && found.moves().len() == level.moves && level.moves >= 9 && level != others);
    }
}

#[test]
fn the_seed_fixes_the_file_in_each_format() {
    let project = Project::empty();
    let generate = |file: &str, levels: &str, seed: &str| {
        let flags = ["--moves", "7", "--levels", levels, "--seed", seed, "--output", file];
        project.run(&[&["generate", "sokoban", "--set", ROOM], &flags[..]].concat()).passes();
        let solved = project.run(&["solve", "sokoban", "--level", file, "--json"]).passes().replies();
        assert_eq!(solved.len().to_string(), levels);
        assert!(solved.iter().all(|reply| reply["moves"].as_array().unwrap().len() >= 7));
        project.read(file)
    };
    assert_eq!(generate("a.lua", "2", "1"), generate("b.lua", "2", "1"));
    assert_ne!(generate("a.toml", "1", "1"), generate("b.toml", "1", "2"));
    generate("a.xsb", "2", "1");
    let first = project.read("a.lua");
    assert!(generate("a.lua", "1", "2") != first && project.read("a.lua.replaced-1") == first);
}

#[test]
fn any_game_with_a_map_will_do_and_its_other_options_are_kept_as_text() {
    let (project, name) = (Project::with_game(FROG), "]] \"关\" \\");
    for file in ["levels/g/pack.lua", "levels/g/one.toml"] {
        project.run(&["generate", "g", "--set", &format!("name={name}"), "--moves", "3", "--output", file]).passes();
        let spec = RunSpec::new("g").level(project.path(file).to_str().unwrap());
        assert_eq!(Session::start(&project.library(), spec).unwrap().text().unwrap(), [name]);
    }
    let too_many =
        project.run(&["generate", "g", "--moves", "9", "--output", "none.lua"]).fails(1, "found 0 of 1 level");
    assert_has(&too_many.err, "no map was proved to need more than 4 moves");
    assert!(!project.path("none.lua").exists());
}

#[test]
fn a_call_that_cannot_work_is_refused_at_once() {
    let project = Project::with_game(FROG);
    project.write("levels/g/own.toml", "map = '1x'");
    let generate = |args: &[&str]| project.run(&[&["generate", "--moves", "2"], args].concat());
    generate(&["g", "--output", "a.txt"]).fails(2, "name a .toml file for one level");
    generate(&["g", "--levels", "2", "--output", "a.toml"]).fails(2, "holds one level");
    generate(&["g", "--level", "own", "--output", "levels/g/own.toml"]).fails(2, "name another file");
    generate(&["2048", "--output", "a.lua"]).fails(2, "this level has none");
    generate(&["snake", "--level", "02-hedges", "--output", "a.lua"]).fails(1, "on timers");
}

#[test]
fn sokobans_campaign_has_forty_levels_of_rising_length_with_true_pars() {
    let replies = Project::empty().run(&["solve", "sokoban", "--level", "campaign", "--json"]).passes().replies();
    let lengths: Vec<usize> = replies.iter().map(|reply| reply["moves"].as_array().unwrap().len()).collect();
    assert!(lengths.len() >= 40 && lengths.is_sorted(), "{lengths:?}");
    let pack = std::fs::read_to_string(repository().join("levels/sokoban/campaign.lua")).unwrap();
    let pars = pack.lines().filter_map(|line| line.trim().strip_prefix("par = ")?.trim_end_matches(',').parse().ok());
    assert_eq!(pars.collect::<Vec<usize>>(), lengths);
}

#[test]
fn a_fact_about_a_map_does_not_outlive_it() {
    let project = Project::with_game(&format!(
        "{FROG} game.options.par = {{ of_map = true }} function game.text() return {{ tostring(level.par) }} end"
    ));
    project.write("levels/g/own.toml", "map = '1231x'\npar = 2");
    project.run(&["generate", "g", "--level", "own", "--moves", "3", "--output", "levels/g/new.toml"]).passes();
    let par = |spec: RunSpec| Session::start(&project.library(), spec).unwrap().text().unwrap().remove(0);
    let own = RunSpec::new("g").level("own");
    assert_eq!([own.clone(), own.clone().set("map", "1x"), own.level("new")].map(par), ["2", "nil", "nil"]);
}

#[test]
fn each_short_par_of_huarong_dao_is_its_shortest_solution() {
    let mut solved = 0;
    for file in files_under(&repository().join("levels/klotski"), "toml") {
        let par = toml::from_str::<toml::Table>(&std::fs::read_to_string(&file).unwrap()).unwrap()["par"]
            .as_integer()
            .unwrap();
        if par <= 32 {
            let session = start(RunSpec::new("klotski").level(file.to_str().unwrap()));
            assert_eq!(search::solve(&session, Limits::default()).unwrap().moves().len() as i64, par, "{file:?}");
            solved += 1;
        }
    }
    assert!(solved > 0);
}

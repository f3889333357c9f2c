//! Painting packs and layers, and levels that open in turn.

use super::*;

const PACK: &str = "-- A tale.
return {
  -- The first.
  { title = 'One }', par = 3, map = [[
    ..
    ..
  ]] },
  { title = 'Two', map = 'x.' }, -- The last.
}, { title = 'Tale', ending = 'Fin' }
";

fn painter(project: &Project, spec: RunSpec) -> TestApp {
    TestApp::playing(project.library(), &crate::platform::desktop::store_at(project.0.path()), spec, "f3")
}

fn read(project: &Project, file: &str) -> String {
    std::fs::read_to_string(project.0.path().join(file)).unwrap()
}

#[test]
fn a_lua_pack_is_saved_in_place_added_to_and_reordered() {
    let project = Project::new(&format!("{PAINTER}game.options.par = {{ min = 1, of_map = true }}"));
    project.write("levels/g/tale.lua", PACK);
    let mut window = painter(&project, RunSpec::new("g").level("tale:1"));
    window.keys("space ctrl+s");
    assert_eq!(read(&project, "levels/g/tale.lua"), PACK.replace("par = 3, ", "").replacen("    ..", "    x.", 1));
    window.keys("page_down ctrl+n right space ctrl+s f5");
    let wanted = "-- A tale.
return {
  { title = 'Two', map = 'x.' },
  -- The first.
  { title = 'One }', map = [[
    x.
    ..
  ]] },
  {
    map = [[
    xx
    ..
  ]],
  }, -- The last.
}, { title = 'Tale', ending = 'Fin' }
";
    assert_eq!((&*read(&project, "levels/g/tale.lua"), &*window.session().spec().level), (wanted, "tale:3"));
}

#[test]
fn a_pack_in_a_games_own_format_keeps_each_title_with_its_map() {
    let [a, b] = ["#####\n#@$.#\n#####", "######\n#@ $.#\n######"];
    let layouts: [fn(&str, &str) -> String; 3] = [
        |title, map| format!("; {title}\n{map}\n"),
        |title, map| format!("; {title}\n\n{map}\n"),
        |title, map| format!("{map}\nTitle: {title}\n"),
    ];
    for level in layouts {
        let project = Project::new(PAINTER);
        project.write("levels/sokoban/mine.xsb", &[level("A", a), level("B", b)].join("\n"));
        let mut window = painter(&project, RunSpec::new("sokoban").level("mine:2"));
        window.keys("page_up");
        assert_eq!(read(&project, "levels/sokoban/mine.xsb"), [level("B", b), level("A", a)].join("\n"));
    }
}

#[test]
fn a_painter_follows_its_level_when_another_has_moved_it() {
    let project = Project::new(PAINTER);
    project.write("levels/g/tale.lua", &PACK.replace("par = 3, ", ""));
    let [mut first, mut second] = ["tale:1", "tale:2"].map(|level| painter(&project, RunSpec::new("g").level(level)));
    first.keys("page_down");
    second.keys("right space ctrl+s");
    let level = |name| Session::start(&project.library(), RunSpec::new("g").level(name)).unwrap().text().unwrap();
    assert_eq!([level("tale:1"), level("tale:2")], [vec!["xx"], vec!["..", ".."]]);
}

#[test]
fn a_brush_changes_only_its_layer_and_erasing_takes_the_top_thing() {
    let layers = "game.cells[2], game.cells[3] = { char = '$', layer = 'things' }, { char = '-', layer = 'edges' }
        game.options.map.default = '+ + +\\n . .\\n+ + +' function game.start() end";
    let project = Project::new(&format!("{PAINTER}{layers}"));
    let mut window = painter(&project, RunSpec::new("g"));
    window.keys("space down right space right right space ] space left left space ] space left space");
    window.keys("right right right delete f5");
    assert_eq!(window.session().text().unwrap(), ["+ + +", "|$ x  &  x", "+ + +"]);
}

#[test]
fn a_locked_level_opens_once_the_one_before_it_is_won() {
    let project = Project::new(&format!("{PAINTER}game.levels, game.a = {{ 'tale' }}, run.win"));
    project.write("levels/g/tale.lua", "return { { map = '.' }, { map = '..' }, { map = '...' } }, { locked = true }");
    let mut window = TestApp::playing(project.library(), &empty_store(), RunSpec::new("g"), "a");
    window.rest();
    window.keys("escape");
    window.rest();
    window.keys("down enter");
    assert!(window.app.navigator.play().is_none());
    window.keys("up right enter");
    assert_eq!(window.session().spec().level, "tale:2");
}

#[test]
fn a_level_script_is_known_to_change_the_game_however_it_is_written() {
    let project = Project::new(PAINTER);
    for (script, has_changed) in [
        ("level.map = '..' -- No function game.paint here.", false),
        ("level.map = [[\n..\n]]\nlocal unused = game.paint", false),
        ("level.map = '..' local rules = game rules.paint = function() end", true),
        ("level.map = '..' game.cells[1].fill = 'red'", true),
    ] {
        project.write("levels/g/odd.lua", script);
        let session = Session::start(&project.library(), RunSpec::new("g").level("odd")).unwrap();
        assert_eq!(session.rules().has_level_changed_game(), has_changed, "{script}");
    }
}

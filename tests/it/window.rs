//! The wiring of the real window: real clicks and keys, judged by its pixels and by what it stores. What
//! they mean is tested with no display, in `src/play/tests` and `src/window/tests`.

use gridling::RunSpec;
use gridling::grid::{Budget, LinkRules};

use crate::support::window::{ACCENT, BACKGROUND, Window, cell_centre, click};
use crate::support::{Project, assert_has, start};

const RED: u32 = 0xff6b6b;
/// Inside the game-over panel, below its buttons.
const RESULT: (i16, i16) = (985, 180);
const PANEL: u32 = 0x1e232e;

/// Four by four flat cells; a click paints one.
fn swatches(colour: &str) -> String {
    format!(
        "game.options = {{ map = {{ default = '....\\n....\\n....\\n....' }} }}
game.cells = {{ [0] = {{ char = '.', fill = '#0000ff', shape = 'flat' }}, {{ char = 'x', fill = '{colour}', shape = 'flat' }} }}
game.actions = {{ paint = {{ cell = true, on = 'click' }}, a = {{ on = 'a' }}, b = {{ on = 'b' }} }}
function game.start() state.board = Grid.from_map(level.map) end
function game.paint(row, col) state.board:set(row, col, 1) end
game.a, game.b = function() end, function() end
"
    )
}

fn swatch(row: i32, col: i32) -> (i16, i16) {
    cell_centre((row, col), 4, 4.0)
}

#[test]
fn link_is_won_by_clicks_and_a_chosen_seed_is_not_ranked() {
    let project = Project::empty();
    let Some(window) = Window::open(&project, &["play", "link", "--seed", "5"]) else { return };
    let (mut twin, at) = (start(RunSpec::new("link").seed(5)), |cell| cell_centre(cell, 10, 10.7));
    window.input(&click(at((4, 4)), 3));
    window.until("the hint's blue outlines", || window.count(0x2f7bff) > 300);
    window.input(&click(at((4, 4)), 1));
    window.until("the red outline", || window.count(0xf0343c) > 150);
    let mut clicks = click(at((4, 4)), 1);
    while let Some(&(first, second)) =
        twin.board().unwrap().links(LinkRules::default(), &mut Budget::unlimited()).unwrap().first()
    {
        for cell in [first, second] {
            twin.run(&format!("pick {} {}", cell.0, cell.1)).unwrap();
            clicks += &click(at(cell), 1);
        }
    }
    window.input(&clicks);
    window.until_pixel(RESULT, PANEL);
    let scores = window.stored("scores/link.json");
    assert_eq!(
        (&scores["tables"], &scores["wins"][0]["name"]),
        (&serde_json::json!({}), &serde_json::json!("classic"))
    );
    assert_eq!(window.errors(), "");
}

#[test]
fn snake_waits_for_a_key_and_is_steered_into_a_win() {
    let project = Project::empty();
    let Some(window) = Window::open(
        &project,
        &["play", "snake", "--set", r"map=o@..\n....\n*...\n....", "--set", "goal=1", "--set", "step=0.3"],
    ) else {
        return;
    };
    std::thread::sleep(std::time::Duration::from_millis(1200));
    window.until_pixel(swatch(1, 1), 0x3dbb6b);
    window.input("key Down key a key s");
    window.until_pixel(RESULT, PANEL);
    assert_eq!(
        window.stored("scores/snake.json")["tables"].as_object().unwrap().values().next().unwrap()[0]["score"],
        1.0
    );
}

#[test]
fn the_other_games_take_their_keys_and_clicks() {
    let project = Project::empty();
    let Some(mut window) = Window::open(&project, &["play", "sokoban"]) else { return };
    window.input("key Up mousemove 500 276 click 1 key ctrl+z key ctrl+y");
    assert_eq!(window.moves("sokoban"), ["up", "walk 2 4", "undo", "redo"]);
    window.launch(&["play", "2048", "--set", r"map=11\n.."]);
    window.input("key Left");
    window.until("a merged 4", || window.count(0xecdcb9) > 5000);
    assert_eq!(window.moves("2048"), ["left"]);
    window.launch(&["play", "blocks"]);
    window.input("keydown Left key Up keyup Left key space");
    assert_eq!(window.moves("blocks"), ["left true", "rotate", "left false", "drop"]);
}

#[test]
fn a_button_that_leaves_the_window_clicks_only_if_it_is_let_go_on_the_board() {
    let project = Project::empty();
    let Some(mut window) = Window::open(&project, &["play", "mines", "--set", r"map=*...\n....\n**.*\n...*"]) else {
        return;
    };
    // Room is made for the pointer to leave into.
    window.input("search --name ^Gridling$ windowmove --sync 0 40");
    let [(x, y), (mine_x, _)] = [swatch(1, 2), swatch(1, 1)].map(|(x, y)| (x, y + 40));
    window.input(&format!("mousemove {x} {y} mousedown 1 mousemove {x} 10 mouseup 1 {}", click((mine_x, y), 3)));
    window.input(&format!(
        "mousemove {x} {} mousedown 1 mousemove {x} 10 mousemove {x} {} mousemove {x} {y} mouseup 1",
        y + 140,
        y + 280
    ));
    assert_eq!(window.moves("mines"), ["flag 1 1", "dig 1 2"]);
}

#[test]
fn keys_work_on_russian_and_french_layouts() {
    // By their codes, these are the keys of a US keyboard's W, Z and 1.
    let (w, z, one) = (25, 52, 10);
    let project = Project::empty();
    let Some(mut window) = Window::open(&project, &["play", "sokoban"]) else { return };
    if !window.set_layout("ru") {
        return;
    }
    window.input(&format!("key {w} key {w} key ctrl+{z}"));
    window.until("the undo", || project.read_stored("saves/sokoban.json").contains("undo"));
    window.set_layout("us");
    assert_eq!(window.moves("sokoban"), ["up", "up", "undo"]);
    window.launch(&["play", "link"]);
    window.set_layout("fr");
    window.input(&format!("key alt+{one}"));
    assert_eq!(window.moves("link"), ["hint"]);
}

#[test]
fn what_is_copied_can_be_pasted_though_the_keys_were_held() {
    let project = Project::empty();
    let clipboard = "game.clipboard = { copy = function() return 'copied' end, paste = 'take' }
        game.actions.take = { args = { 'text' } }
        function game.take(text) if text == 'copied' then game.paint(3, 3) end end";
    project.write("scripts/g/game.lua", format!("{}\n{clipboard}", swatches("#00ff00")));
    let Some(window) = Window::open(&project, &["play", "g"]) else { return };
    window.until_pixel(swatch(3, 3), 0x0000ff);
    window.input("keydown ctrl+c sleep 0.3 keyup ctrl+c");
    window.until("the formats that other programs ask for", || window.display.clipboard_lists_formats());
    window.input("key ctrl+v");
    window.until_pixel(swatch(3, 3), 0x00ff00);
}

#[test]
fn a_clipboard_that_never_answers_and_full_screen_leave_the_run_going() {
    let project = Project::with_game(&swatches("#00ff00"));
    let Some(mut window) = Window::open(&project, &["play", "g"]) else { return };
    window.display.own_clipboard_and_stall();
    window.input("key ctrl+v key a key F11 key b");
    // The seed's field, on the level page, does ask the clipboard.
    window.input(&(click((30, 27), 1) + &click((850, 256), 1) + "key ctrl+v"));
    window.quit();
    assert_eq!(
        window.stored("saves/g.json")["commands"].as_array().unwrap().iter().filter(|line| *line == "pause").count(),
        1
    );
    assert_eq!(window.stored_moves("g"), ["a", "b"]);
}

#[test]
fn a_burst_of_clicks_and_keys_arrives_whole_and_in_order() {
    let project = Project::with_game(&swatches("#00ff00"));
    let Some(mut window) = Window::open(&project, &["play", "g"]) else { return };
    let steps = (0..24).map(|at| (at % 4 + 1, at / 4 % 4 + 1, ["a", "b", "b"][at as usize % 3]));
    window.input(
        &steps.clone().map(|(row, col, key)| click(swatch(row, col), 1) + &format!("key {key} ")).collect::<String>(),
    );
    assert_eq!(
        window.moves("g"),
        steps.flat_map(|(row, col, key)| [format!("paint {row} {col}"), key.into()]).collect::<Vec<_>>()
    );
}

#[test]
fn a_save_changes_the_running_game_and_keeps_its_board() {
    let project = Project::with_game(&swatches("#00ff00"));
    let Some(window) = Window::open(&project, &["play", "g"]) else { return };
    window.input(&click(swatch(1, 2), 1));
    window.until_pixel(swatch(1, 2), 0x00ff00);
    for colour in [0xff00ff, 0xffff00] {
        ["4913", "game.lua~", ".#a.toml"].into_iter().for_each(|file| project.write(&format!("scripts/g/{file}"), ""));
        project.write("scripts/g/.draft", swatches(&format!("#{colour:06x}")));
        std::fs::rename(project.path("scripts/g/.draft"), project.path("scripts/g/game.lua")).unwrap();
        window.until_pixel(swatch(1, 2), colour);
    }
    project.write("scripts/g/game.lua", swatches("#00ffff") + "oops(");
    window.until("the error's frame", || window.count(RED) > 500);
    assert_has(&window.errors(), "scripts/g/game.lua:7:");
    project.write(
        "scripts/g/game.lua",
        swatches("#00ffff") + "function game.paint(r, c) state.board:set(r, c, 1) while true do end end",
    );
    window.until("the error gone", || window.count(RED) == 0 && window.display.pixel(swatch(1, 2)) == 0x00ffff);
    window.input(&click(swatch(1, 1), 1));
    window.until("the loop stopped", || window.errors().contains("ran too long") && window.count(RED) > 500);
    assert_eq!(window.display.pixel(swatch(1, 1)), 0x0000ff);
    project.write("scripts/g/game.lua", swatches("#ffffff"));
    window.until("the error gone again", || window.count(RED) == 0);
    window.input(&click(swatch(1, 1), 1));
    window.until_pixel(swatch(1, 1), 0xffffff);
}

#[test]
fn a_level_that_is_truncated_and_then_written_never_restarts_on_defaults() {
    let project = Project::with_game(&swatches("#00ff00"));
    let level = "map = '''\nx...\n....\n....\n....'''\n";
    project.write("levels/g/classic.toml", level);
    let Some(window) = Window::open(&project, &["play", "g"]) else { return };
    window.input(&click(swatch(2, 2), 1));
    window.until_pixel(swatch(2, 2), 0x00ff00);
    project.write("levels/g/classic.toml", "");
    std::thread::sleep(std::time::Duration::from_millis(50));
    project.write("levels/g/classic.toml", format!("title = 'x'\n{level}"));
    project.write("scripts/g/game.lua", swatches("#ff00ff"));
    window.until_pixel(swatch(1, 1), 0xff00ff);
    assert_eq!(window.display.pixel(swatch(2, 2)), 0xff00ff);
}

#[test]
fn an_edited_image_is_shown() {
    let image = |red, green| {
        let mut pixmap = resvg::tiny_skia::Pixmap::new(2, 2).unwrap();
        pixmap.fill(resvg::tiny_skia::Color::from_rgba8(red, green, 0, 255));
        pixmap.encode_png().unwrap()
    };
    let project = Project::with_game(&(swatches("red") + "game.cells[0].image = 'floor.png'"));
    project.write("scripts/g/assets/floor.png", image(255, 0));
    let Some(window) = Window::open(&project, &["play", "g"]) else { return };
    window.until_pixel(swatch(2, 2), 0xff0000);
    project.write("scripts/g/assets/floor.png", image(0, 255));
    window.until_pixel(swatch(2, 2), 0x00ff00);
}

#[test]
fn a_game_made_while_the_picker_is_open_appears_and_a_left_run_continues() {
    let project = Project::empty();
    let Some(mut window) = Window::open(&project, &[]) else { return };
    project.write("scripts/0/game.lua", swatches("#00ff00"));
    window.until_pixel((170, 262), 0x0000ff);
    window.input(&(click((170, 262), 1) + &click((130, 90), 1) + &click(swatch(3, 3), 1)));
    window.until_pixel(swatch(3, 3), 0x00ff00);
    window.quit();
    window.launch(&[]);
    window.until_pixel((230, 337), ACCENT);
    window.input(&click((230, 337), 1));
    window.until_pixel(swatch(3, 3), 0x00ff00);
    window.input("key ctrl+z");
    window.until_pixel(swatch(3, 3), 0x0000ff);
}

#[test]
fn losing_focus_pauses_and_hides_the_board_and_the_menu_quits() {
    let project = Project::empty();
    let Some(mut window) = Window::open(&project, &["play", "mines"]) else { return };
    let covered = 0x4d6591;
    window.until("the board", || window.count(covered) > 100_000);
    window.input("search --name Gridling windowfocus --sync");
    window.input("search --maxdepth 0 --name .* windowfocus");
    window.until("the pause menu", || window.count(ACCENT) > 3000 && window.count(covered) == 0);
    window.input(&click((500, 226), 1));
    window.until("the board again", || window.count(covered) > 100_000);
    window.input(&(click((930, 27), 1) + &click((500, 534), 1)));
    window.wait_for_exit();
}

#[test]
fn the_painter_saves_its_map_keeps_the_rest_and_follows_outside_edits() {
    let project = Project::with_game(&swatches("#00ff00"));
    let level =
        |title: &str, map: &str| format!("# A comment\nmap = \"\"\"\n{map}\n\"\"\" # and another\ntitle = '{title}'\n");
    project.write("levels/g/classic.toml", level("Mine", "..\n.."));
    let Some(window) = Window::open(&project, &["play", "g"]) else { return };
    window.input("key F3 key space key ctrl+Right key Down key space key ctrl+z mousemove 770 450 click 1 key ctrl+s");
    window.until("the saved map", || project.read("levels/g/classic.toml") == level("Mine", "x..\n..x"));
    project.write("levels/g/classic.toml", level("Theirs", "xxx\nxxx"));
    window.until("the outside edit", || window.count(0x00ff00) > 100_000);
    window.input("key Delete key F5");
    window.until("the trial", || window.display.pixel((100, 400)) == BACKGROUND && window.count(0x0000ff) > 10_000);
}

#[test]
fn a_damaged_store_and_a_disk_that_can_not_be_written_leave_the_game_playable() {
    let project = Project::with_game(&swatches("#00ff00"));
    project.write("../home/settings.toml", "format = 1\ntheme = ");
    project.write("../home/saves", "a file where the folder should be");
    let Some(window) = Window::open(&project, &["play", "g"]) else { return };
    window.input(&click(swatch(1, 1), 1));
    window.until("both messages", || {
        window.errors().contains("settings.toml:2:") && window.errors().contains("can't be written")
    });
    window.input(&click(swatch(1, 2), 1));
    window.until_pixel(swatch(1, 2), 0x00ff00);
}

#[test]
fn a_new_game_is_made_played_and_reloaded() {
    let project = Project::empty();
    project.run(&["new", "game", "gems"]).passes();
    let Some(mut window) = Window::open(&project, &["play", "gems"]) else { return };
    window.input("key Down");
    project.write("scripts/gems/game.lua", project.read("scripts/gems/game.lua").replace("\"slate\"", "\"#ff00ff\""));
    window.until("the new walls", || window.count(0xff00ff) > 50_000);
    window.input("key Down");
    assert_eq!(window.moves("gems"), ["move 1 0"; 2]);
}

#[test]
fn a_flood_of_drawing_that_is_within_the_script_limits_leaves_the_window_alive() {
    let flood = "function game.draw() for _ = 1, 8000 do draw.emoji(1, 1, '🍎', { size = 0.1 }) draw.rect(2, 2, '#ff00ff', { size = 99 }) end end";
    let project = Project::with_game(&(swatches("#00ff00") + flood));
    let Some(window) = Window::open(&project, &["play", "g"]) else { return };
    window.until("the message", || window.errors().contains("the rest is left out"));
    project.write("scripts/g/game.lua", swatches("#00ff00"));
    window.until_pixel(swatch(1, 1), 0x0000ff);
}

#[test]
fn two_windows_at_once_lose_no_score() {
    let project = Project::empty();
    let args = ["play", "link", "--set", r"map=AA..\n....\n....\n...."];
    let Some(windows) = Window::open(&project, &args).zip(Window::open(&project, &args)).map(<[Window; 2]>::from)
    else {
        return;
    };
    let win = [1, 2].map(|col| click(cell_centre((1, col), 4, 4.7), 1)).concat();
    windows.iter().for_each(|window| window.input(&win));
    let scores = || {
        windows[0].stored("scores/link.json")["tables"]
            .as_object()
            .unwrap()
            .values()
            .map(|table| table.as_array().unwrap().len())
            .sum::<usize>()
    };
    windows[0].until("both scores", || scores() == 2);
}

/// Red, until Space makes it green.
const LAMP: &str = "game.title = 'Lamp' game.actions = { go = { on = 'space' } }
function game.start() state.board = Grid.new(1, 1) end
function game.go() state.is_on = true end
function game.draw() draw.rect(1, 1, state.is_on and '#00ff00' or '#ff0000') end";

#[test]
fn the_export_button_makes_a_program_that_opens_on_its_game_and_continues_it() {
    let project = Project::with_game(LAMP);
    let Some(mut window) = Window::open(&project, &["play", "g"]) else { return };
    window.input(&format!("key F12 {} key Down key Down key Return", click((930, 678), 1)));
    window.until("the program", || project.path("exports/g").exists());
    window.quit();
    let (program, middle) = (project.path("exports/g"), cell_centre((1, 1), 1, 1.0));
    window.start(project.program(program.to_str().unwrap(), &[]));
    window.until_pixel(middle, 0xff0000);
    window.input("key space");
    window.quit();
    window.start(project.program(program.to_str().unwrap(), &[]));
    window.until_pixel(middle, 0x00ff00);
    assert_eq!(project.read_stored("saves/g.json"), "");
}

#[test]
fn an_archive_that_is_dropped_on_the_window_plays_and_leads_back() {
    let (author, project) = (Project::with_game(LAMP), Project::empty());
    author.run(&["export", "g", "my lamp.gridling"]).passes();
    author.write("bad.gridling", "no zip");
    let Some(window) = Window::open(&project, &[]) else { return };
    window.drop_file(&author.path("bad.gridling"));
    window.until("a refusal", || window.errors().contains("bad.gridling: is damaged"));
    window.drop_file(&author.path("my lamp.gridling"));
    window.until_pixel(cell_centre((1, 1), 1, 1.0), 0xff0000);
    window.input(&click((30, 27), 1).repeat(2));
    window.input("key Return key Return");
    window.until("a tile of 2048", || window.count(0xeee4da) > 1000);
}

#[test]
fn a_pack_that_is_dropped_on_the_window_becomes_the_players_own() {
    let (project, pack) = (Project::empty(), "; One push\n#####\n#@$.#\n#####\n");
    project.write("my pack.xsb", pack);
    let Some(window) = Window::open(&project, &["play", "mines"]) else { return };
    window.drop_file(&project.path("my pack.xsb"));
    window.until("the copy", || project.read_stored("levels/sokoban/my pack.xsb") == pack);
    project.run_with(&["console", "sokoban", "--level", "my pack:1"], "right\n").passes();
    assert_eq!(window.errors(), "");
}

#[test]
fn a_save_shows_what_check_finds_until_it_is_mended() {
    let project = Project::with_game(&swatches("#00ff00"));
    let Some(window) = Window::open(&project, &["play", "g"]) else { return };
    window.until_pixel(swatch(1, 1), 0x0000ff);
    project.write("scripts/g/game.lua", swatches("#00ff00") + "game.titel = 'Paint'");
    window.until("the panel's red edge", || window.count(RED) > 500);
    assert_has(&window.errors(), "game.lua:7: game.titel is never used; did you mean `title`?");
    project.write("scripts/g/game.lua", swatches("#00ff00"));
    window.until("the panel to go", || window.count(RED) == 0);
}

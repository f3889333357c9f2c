//! The computer as a player: seats, strengths, chance, and the console's `:moves`, `:hint` and `:think`.

use gridling::search::{self, Strength};
use gridling::{RunSpec, Session, Status};
use serde_json::json;

use crate::support::{Project, assert_has, case_rows, start};

/// Players take one to three sticks in turn, and the last stick wins.
const STICKS: &str = "game.options = { sticks = { default = 10 }, players = { default = 2 } }
game.actions = { take = { args = { 'n' }, on = { ['1'] = { 1 }, ['2'] = { 2 }, ['3'] = { 3 } } } }
function game.start() state.left, state.turn = level.sticks, 1 end
function game.take(n)
  if n > state.left then run.refuse('Too few') end
  state.left = state.left - n
  if state.left == 0 then run.winner(state.turn, 'The last stick') end
  state.turn = state.turn % level.players + 1
end
game.search = { turn = function() return state.turn end, computer = { 2 } }
";

/// Each bet wins with its own chance, and otherwise loses.
const BETS: &str = "game.actions = { long = {}, fair = {}, short = {} }
function game.start() end
local function bet(chance) return function() if random.chance(chance) then run.win() else run.lose() end end end
game.long, game.fair, game.short = bet(0.3), bet(0.6), bet(0.45)
";

#[test]
fn the_console_lists_hints_and_thinks_but_never_moves_by_itself() {
    let project = Project::with_game(STICKS);
    let mut console = project.console(&["g", "--set", "sticks=6"]);
    assert_eq!(console.ok(":moves")["result"], json!(["take 1", "take 2", "take 3"]));
    assert_eq!(console.ok(":HINT")["result"], "take 2");
    console.ok("take 1");
    assert_eq!(console.state(), json!({ "left": 5, "turn": 2 }));
    assert_has(&console.error(":think hrad"), "did you mean `hard`?");
    assert_eq!(console.ok(":think Hard")["result"], "take 1");
    console.ok("take 1");
    let end = console.ok(":think");
    assert_eq!([&end["result"], &end["status"], &end["winner"]], [&json!("take 3"), &json!("lost"), &json!(2)]);
    assert_eq!(console.ok(":moves")["result"], json!([]));
    assert_eq!(console.error(":hint"), "The game is over");
    assert_eq!(console.ok("undo")["status"], "playing");
}

#[test]
fn a_win_is_won_if_a_person_has_the_seat_and_play_files_carry_the_seats() {
    let project = Project::with_game(STICKS);
    let status = |spec: RunSpec| {
        let mut session = Session::start(&project.library(), spec.set("sticks", 1)).unwrap();
        session.run("take 1").unwrap();
        project.write(
            "a.play",
            format!("{}expect winner 1\nexpect status {}", session.play_file(), session.status().name()),
        );
        project.run(&["test", "a.play"]).passes();
        session.status()
    };
    assert_eq!(
        [status(RunSpec::new("g")), status(RunSpec::new("g").set("seat1", "Easy"))],
        [Status::Won, Status::Lost]
    );
    project.run(&["console", "g", "--set", "seat2=clever"]).fails(2, "must be one of \"person\", \"easy\"");
}

#[test]
fn from_turn_alone_hard_plays_perfectly_and_every_strength_takes_a_win() {
    let project = Project::with_game(STICKS);
    let think = |sticks: usize, players: usize, strength| {
        let spec = RunSpec::new("g").set("sticks", sticks).set("players", players).seed(sticks as u64);
        search::think(&Session::start(&project.library(), spec).unwrap(), strength).unwrap()
    };
    for sticks in [5, 6, 7, 13, 22] {
        assert_eq!(think(sticks, 2, Strength::Hard), format!("take {}", sticks % 4));
    }
    for strength in [Strength::Easy, Strength::Normal, Strength::Hard] {
        assert_eq!([think(2, 2, strength), think(3, 3, strength)], ["take 2", "take 3"]);
    }
}

fn winner(spec: RunSpec, project: &Project, strengths: [Strength; 2]) -> Option<u32> {
    let mut session = Session::start(&project.library(), spec).unwrap();
    while session.status() == Status::Playing {
        let strength = strengths[session.state()["turn"].as_u64().unwrap() as usize - 1];
        session.run(&search::think(&session, strength).unwrap()).unwrap();
    }
    session.snapshot().winner()
}

#[test]
fn normal_beats_easy_with_value_and_without() {
    let project = Project::empty();
    project.write("scripts/four/mods/blind.lua", "game.search.value = nil");
    for spec in [RunSpec::new("four"), RunSpec::new("four").with_mod("blind")] {
        let wins = (1..=3)
            .filter(|&seed| winner(spec.clone().seed(seed), &project, [Strength::Easy, Strength::Normal]) == Some(2));
        assert!(wins.count() >= 2, "{spec:?}");
    }
}

#[test]
fn chance_is_sampled_and_the_seed_is_not_looked_at() {
    for script in [BETS.to_owned(), format!("{BETS}game.search = {{ value = function() return 0 end }}")] {
        let project = Project::with_game(&script);
        for seed in 1..=2 {
            let session = Session::start(&project.library(), RunSpec::new("g").seed(seed)).unwrap();
            assert_eq!(search::hint(&session).unwrap(), "fair");
        }
    }
    let hints = [1, 2, 3]
        .map(|seed| search::hint(&start(RunSpec::new("2048").set("map", "1...\n.2..\n..3.\n1..4").seed(seed))));
    assert!(hints.iter().all(|hint| *hint == hints[0] && hint.is_ok()));
}

#[test]
fn thinking_plays_a_small_2048_to_its_goal_and_unranks_it() {
    let played = Project::empty().run_with(&["console", "2048", "--set", "goal=128"], ":think normal\n".repeat(120));
    assert_has(&played.out, "You won!");
    assert_has(&played.out, "Unranked: the computer helped.");
}

#[test]
fn hints_lead_through_a_puzzle_and_say_when_it_is_lost() {
    let project = Project::empty();
    let mut console = project.console(&["sokoban", "--level", "01-corner"]);
    assert_eq!((0..7).map(|_| console.ok(":think")).last().unwrap()["status"], "won");
    for command in ["restart", "right", "right", "down", "left"] {
        console.ok(command);
    }
    assert_eq!(console.error(":hint"), "This can no longer be won");
}

#[test]
fn hard_finds_every_quickest_win_in_four() {
    let Some(rows) = case_rows("four_wins.tsv") else { return };
    for row in rows {
        let mut session = start(RunSpec::new("four").seed(1));
        row[0].chars().for_each(|col| _ = session.run(&format!("drop {col}")).unwrap());
        let chosen = search::think(&session, Strength::Hard).unwrap();
        assert!(row[3].split(',').any(|col| chosen == format!("drop {col}")), "{row:?}: {chosen}");
    }
}

fn play(spec: RunSpec, commands: &[&str]) -> Session {
    let mut session = start(spec);
    commands.iter().for_each(|command| _ = session.run(command).unwrap());
    session
}

#[test]
fn a_choice_is_the_same_on_any_number_of_threads() {
    let project = Project::empty();
    project.write("scripts/four/mods/blind.lua", "game.search.value = nil");
    let blind = Session::start(&project.library(), RunSpec::new("four").with_mod("blind").seed(1)).unwrap();
    let reversi = play(RunSpec::new("reversi").seed(1), &["place 5 6"]);
    for mut session in [blind, reversi, play(RunSpec::new("fleet").seed(1), &["ready", "ready"])] {
        for _ in 0..3 {
            let [alone, shared] = [1, 3].map(|threads| search::think_on(&session, Strength::Normal, threads).unwrap());
            assert_eq!(alone, shared);
            session.run(&alone).unwrap();
        }
    }
}

#[test]
fn normal_blocks_an_open_three_with_value_and_from_turn_alone() {
    let project = Project::empty();
    project.write("scripts/gomoku/mods/blind.lua", "game.search.value, game.search.moves = nil, nil");
    let map = "o........\n.........\n.........\n.........\n...xxx...\n.........\n.........\n.........\n........o";
    for spec in [RunSpec::new("gomoku"), RunSpec::new("gomoku").with_mod("blind")] {
        let session = Session::start(&project.library(), spec.set("map", map).seed(1)).unwrap();
        let chosen = search::think(&session, Strength::Normal).unwrap();
        assert!(["place 5 3", "place 5 7"].contains(&&*chosen), "{chosen}");
    }
}

#[test]
fn hard_wins_the_smallest_reversi_as_white_even_with_a_value_that_misleads() {
    let project = Project::empty();
    let misleading = "local value = game.search.value function game.search.value(player) return -value(player) end";
    project.write("scripts/reversi/mods/misled.lua", misleading);
    for seed in 1..=3 {
        let spec = RunSpec::new("reversi").with_mod("misled").set("size", 4).seed(seed);
        assert_eq!(winner(spec, &project, [Strength::Hard, Strength::Hard]), Some(2));
    }
}

#[test]
fn a_shot_does_not_depend_on_where_the_hidden_ships_are() {
    let project = Project::empty();
    project.write("scripts/fleet/mods/blind.lua", "game.search.value = nil");
    for spec in [RunSpec::new("fleet"), RunSpec::new("fleet").with_mod("blind")] {
        let shots = [0, 1, 2].map(|shuffles| {
            let spec = spec.clone().set("size", 6).set("ships", "3 2").set("seat2", "person").seed(1);
            let mut session = Session::start(&project.library(), spec).unwrap();
            for command in [&["ready"][..], &["shuffle"].repeat(shuffles), &["ready"]].concat() {
                session.run(command).unwrap();
            }
            (session.state()["fleets"][1].clone(), search::think(&session, Strength::Normal).unwrap())
        });
        assert!(shots[0].0 != shots[1].0 && shots.iter().all(|shot| shot.1 == shots[0].1), "{shots:?}");
    }
}

#[test]
fn normal_sinks_a_fleet_in_far_fewer_shots_than_chance_would() {
    let session = &mut play(RunSpec::new("fleet").seed(1), &[]);
    while session.status() == Status::Playing {
        session.run(&search::think(session, Strength::Normal).unwrap()).unwrap();
    }
    assert!(session.state()["score"].as_u64().unwrap() < 70);
}

#[test]
fn under_a_mod_the_computer_still_begins_the_battle_and_a_redeal_that_returns_its_deal_is_an_error() {
    let project = Project::empty();
    let no_corner = "local fire = game.fire
function game.fire(row, col) if row + col == 2 then run.refuse('No corner') end fire(row, col) end";
    project.write("scripts/fleet/mods/no-corner.lua", no_corner);
    project.write("scripts/fleet/mods/returns.lua", "function game.search.redeal() return { fleets = {} } end");
    let begin = |name| {
        let mut console = project.console(&["fleet", "--set", "size=6", "--set", "ships=3 2", "--mod", name]);
        console.ok("ready");
        console
    };
    assert_eq!(begin("no-corner").ok(":think")["result"], "ready");
    assert_has(&begin("returns").error(":think"), "must change `state` itself");
}

//! `solve`: its verdicts, its limits, and the games that allow no proof.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use gridling::search::{self, Limits, Verdict};
use gridling::{RunSpec, Session};
use serde_json::{Value as Json, json};

use crate::support::{Project, assert_has, case_path, case_rows, start};

/// A walk along a line, from 1 to `goal`.
const LINE: &str = "game.options = { goal = { default = 4 }, length = { default = 5 } }
game.actions = { on = {}, back = {}, idle = {} }
function game.start() state.at, state.moves = 1, 0 end
function game.go(by)
  if state.at + by < 1 or state.at + by > level.length then run.refuse('The end') end
  state.at = state.at + by
  if state.at == level.goal then run.win() end
end
function game.on() game.go(1) end
function game.back() game.go(-1) end
function game.idle() end
";

const COUNTING: &str = "local go = game.go function game.go(by) go(by) state.moves = state.moves + 1 end\n";
const WITHOUT_ESTIMATE: &str = "game.search.estimate = nil";
const ENDLESS: [&str; 4] = ["--set", "goal=0", "--set", "length=1000000000"];

fn solve(script: &str, flags: &[&str]) -> Json {
    let finished = Project::with_game(script).run(&[&["solve", "g", "--json"], flags].concat());
    let reply = finished.replies().pop().unwrap_or_else(|| panic!("{}", finished.err));
    assert_eq!(finished.code, Some(i32::from(reply["verdict"] != "solved")));
    reply
}

#[test]
fn a_game_that_declares_nothing_is_solved_or_proved_unsolvable() {
    assert_eq!(
        solve(LINE, &[]),
        json!({ "verdict": "solved", "moves": ["on", "on", "on"], "shortest": true, "states": 4 })
    );
    assert_eq!(
        solve(LINE, &["--set", "goal=9"]),
        json!({ "verdict": "unsolvable", "moves": [], "shortest": false, "states": 5 })
    );
    assert_eq!(Project::with_game(LINE).session().moves().unwrap(), ["on"]);
}

#[test]
fn cells_drags_bound_arguments_and_drawn_buttons_are_all_tried() {
    let script = "game.actions = { tap = { cell = true }, pull = { on = 'drag', reach = 1 },
      dial = { args = { 'n' }, on = { q = { 7 } } }, buy = { args = { 'what' } } }
    function game.start() state.board, state.step = Grid.new(2, 3), 0 end
    local function need(step, is_right) if state.step == step and is_right then state.step = step + 1 end end
    function game.tap(row, col) need(0, row == 2 and col == 3) end
    function game.pull(row, col, to_row, to_col) need(1, row == 1 and col == 2 and to_row == 2 and to_col == 2) end
    function game.dial(n) need(2, n == 7) end
    function game.buy(what) if state.step == 3 and what == 'key' then run.win() end end\n";
    let drawn = "function game.draw() draw.rect(1, 1, 'red', { action = { 'buy', 'key' } }) end";
    assert_eq!(
        solve(&(script.to_owned() + drawn), &[])["moves"],
        json!(["tap 2 3", "pull 1 2 2 2", "dial 7", "buy key"])
    );
    let unseen = solve(script, &[]);
    assert_eq!(unseen["verdict"], "unknown");
    assert_has(unseen["reason"].as_str().unwrap(), "`buy WHAT` was not tried");
}

#[test]
fn each_limit_gives_unknown() {
    for (flag, value, reason) in
        [("--states", "50", "50 positions"), ("--memory", "1", "1 MB"), ("--seconds", "0.2", "0.2 s")]
    {
        let reply = solve(LINE, &[&ENDLESS[..], &[flag, value]].concat());
        assert_eq!((&reply["verdict"], &reply["shortest"]), (&json!("unknown"), &json!(false)));
        assert_has(reply["reason"].as_str().unwrap(), reason);
        assert!(flag != "--states" || reply["states"] == 50);
    }
    assert_eq!(solve(LINE, &["--set", "goal=9", "--states", "5"])["verdict"], "unsolvable");
}

#[test]
fn a_long_search_shows_progress_and_ctrl_c_gives_unknown() {
    let project = Project::with_game(LINE);
    let mut command = project.command(&[&["solve", "g", "--json"], &ENDLESS[..]].concat());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert_has(&progress.next().unwrap().unwrap(), " positions, ");
    project.program("kill", &["-INT", &child.id().to_string()]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let reply: Json = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &reply["verdict"]), (Some(1), &json!("unknown")));
}

#[test]
fn ignored_keys_make_no_position_and_a_rule_that_depends_on_one_still_gets_the_true_verdict() {
    let ignoring = format!("{LINE}{COUNTING}game.search = {{ ignore = {{ 'moves' }} }}\n");
    assert_eq!(solve(&ignoring, &["--set", "goal=9"])["states"], 5);
    let limited = ignoring + "local on = game.on function game.on() if state.moves == 2 then run.lose() end on() end";
    let limited =
        limited + " local back = game.back function game.back() if state.moves == 2 then run.lose() end back() end";
    assert_eq!(solve(&limited, &[])["verdict"], "unsolvable");
    assert_eq!(solve(&limited, &["--set", "goal=3"])["moves"], json!(["on", "on"]));
}

#[test]
fn state_that_is_kept_elsewhere_is_named_and_nothing_is_proved() {
    let keepers = [
        ("local count = 0 local function bump() count = count + 1 return count end", "`count`"),
        ("local seen = {} local function bump() seen[#seen + 1] = true return #seen end", "`seen`"),
        (
            "game.tally = { 0 } local function bump() game.tally[1] = game.tally[1] + 1 return game.tally[1] end",
            "`game.tally`",
        ),
        ("local is_odd = false local function bump() is_odd = not is_odd return 0 end", "`is_odd`"),
    ];
    for (keeper, name) in keepers {
        let script = format!(
            "{keeper}\ngame.actions = {{ a = {{}}, b = {{}} }} function game.start() end
            function game.a() if bump() == 5 then run.win() end end game.b = game.a"
        );
        let reply = solve(&script, &[]);
        assert_eq!(reply["verdict"], "unknown", "{keeper}");
        assert_has(reply["reason"].as_str().unwrap(), &format!("game.lua:1: state is kept outside `state`: {name}"));
    }
    let cached =
        solve(&format!("{LINE}local cache, go = {{}}, game.go function game.go(by) cache[by] = true go(by) end"), &[]);
    assert_eq!((&cached["verdict"], &cached["shortest"]), (&json!("solved"), &json!(false)));
    let set_at_start = "local far, start = nil, game.start function game.start() start() far = { 1 } end
        function game.on() game.go(far[1]) end";
    assert_eq!(solve(&format!("{LINE}{set_at_start}"), &[])["shortest"], true);
}

#[test]
fn an_estimate_that_is_too_high_is_told_and_one_that_jumps_about_still_gives_the_shortest() {
    let too_high = solve(&format!("{LINE}game.search = {{ estimate = function() return 9 end }}"), &[]);
    assert_eq!((&too_high["verdict"], &too_high["shortest"]), (&json!("solved"), &json!(false)));
    assert_has(too_high["reason"].as_str().unwrap(), "game.lua:12: game.search.estimate gave 9");
    // The long way round looks better at first, and reaches `meet` before the short one does.
    let roads = "local roads = { start = { 'short', 'long' }, short = { 'meet' }, long = { 'longer' }, longer = { 'meet' },
        meet = { 'x' }, x = { 'y' }, y = { 'z' }, z = { 'goal' } }
      game.actions = { take = { args = { 'n' } } }
      function game.start() state.at = 'start' end
      function game.take(n) state.at = roads[state.at][n] or run.refuse('no') if state.at == 'goal' then run.win() end end
      game.search = { moves = function() return { { 'take', 1 }, 'take 2' } end,
        estimate = function() return state.at == 'short' and 5 or 0 end }";
    let reply = solve(roads, &[]);
    assert_eq!((reply["moves"].as_array().unwrap().len(), &reply["shortest"]), (6, &json!(true)));
}

#[test]
fn timers_turns_the_clock_and_wrong_declarations_each_get_their_reason() {
    Project::empty().run(&["solve", "snake"]).fails(1, "a game on timers can't be searched");
    Project::empty().run(&["solve", "four"]).fails(1, "a game of turns");
    for (more, message) in [
        ("function game.idle() timer.after(1, 'on') end", "game.lua:9: a game on timers"),
        (
            "game.search = { moves = function() return { 'no' } end }",
            "game.lua:12: game.search.moves: item 1: unknown action `no`",
        ),
        ("game.search = { moves = function() return { { 'on', 1 } } end }", "the command is `on`"),
        ("game.search = { moves = function() end }", "game.lua:12: game.search.moves must return a list"),
        ("game.search = { estimate = function() return random.float() end }", "can't be used in game.search"),
        ("game.search = { estimate = function() return 'far' end }", "must return a number"),
        ("function game.idle() error('oops') end", "game.lua:12: oops"),
    ] {
        Project::with_game(&format!("{LINE}{more}")).run(&["solve", "g"]).fails(1, message);
    }
    let no_turn = Project::with_game(&format!("{LINE}game.search = {{ turn = function() end }}"));
    no_turn.run(&["check", "g"]).fails(1, "must return a player");
    let waiting =
        solve(&format!("{LINE}function game.idle() if run.time() > 5 then run.win() end end"), &["--set", "goal=9"]);
    assert_has(waiting["reason"].as_str().unwrap(), "looks at the clock");
}

#[test]
fn a_function_called_search_is_a_rule_and_a_misspelt_field_is_an_error() {
    let as_action = format!("{LINE}game.actions.search = {{}} function game.search() run.win() end");
    assert_eq!(solve(&as_action, &[])["moves"], json!(["search"]));
    for (more, error) in [
        ("game.search = { ignor = { 'moves' } }", "did you mean `ignore`?"),
        ("game.search = { ignore = {} }\ngame.search.valeu = print", "game.lua:13: game.search"),
        ("game.search = { turn = print, computer = 2 }", "`computer` must be a list"),
    ] {
        Project::with_game(&format!("{LINE}{more}")).run(&["solve", "g"]).fails(1, error);
    }
}

#[test]
fn a_solution_with_chance_names_its_seed_and_replays_as_a_play_file() {
    let project = Project::with_game(&format!("{LINE}function game.on() game.go(random.int(0, 1)) end"));
    let reply = project.run(&["solve", "g", "--json", "--output", "won.play"]).passes().replies().remove(0);
    assert_has(&project.read("won.play"), &format!("seed {}\n", reply["seed"]));
    assert!(project.read("won.play").ends_with("on\nexpect status won\n"));
    project.run(&["test", "won.play"]).passes();
}

#[test]
fn a_pack_gets_a_line_for_each_level_and_check_proves_them_all() {
    let project = Project::with_game(LINE);
    project.write("levels/g/pack.lua", "return { { goal = 2 }, { goal = 9 }, { goal = 3 } }");
    let replies = project.run(&["solve", "g", "--level", "pack", "--json"]).fails(1, "").replies();
    let verdicts: Vec<_> = replies.iter().map(|reply| format!("{} {}", reply["level"], reply["verdict"])).collect();
    assert_eq!(verdicts, [r#""pack:1" "solved""#, r#""pack:2" "unsolvable""#, r#""pack:3" "solved""#]);
    project.run(&["solve", "g", "--level", "pack:3"]).passes();
    project.run(&["solve", "g", "--level", "pack", "--output", "a.play"]).fails(2, "pack:1");
    project.run(&["check", "g"]).passes();
    let checked = project.run(&["check", "g", "--solve"]).fails(1, "pack.lua: g pack:2: Can't be solved");
    assert_has(&checked.out, "Solved 3 of 4 levels");
}

#[test]
fn a_search_uses_the_scripts_as_the_run_loaded_them_and_leaves_the_run_alone() {
    let project = Project::with_game(LINE);
    let mut session = project.session();
    session.run("on").unwrap();
    project.write("scripts/g/game.lua", "broken(");
    let mut fork = session.fork();
    assert_eq!(search::solve(&session, Limits::default()).unwrap().moves(), ["on", "on"]);
    fork.run("undo").unwrap();
    assert_eq!([&fork, &session].map(|run| run.state()["at"].clone()), [1, 2]);
}

#[test]
fn microban_takes_the_published_moves_and_positions_on_any_number_of_threads() {
    let (Some(pack), Some(rows)) = (case_path("Microban.xsb"), case_rows("microban_shortest.tsv")) else { return };
    let project = Project::empty();
    project.write("scripts/sokoban/mods/plain.lua", WITHOUT_ESTIMATE);
    let small = rows.iter().filter(|row| row[2].parse::<usize>().unwrap() < 30_000);
    for (row, threads) in small.step_by(2).zip([1, 2, 3].into_iter().cycle()) {
        let spec = RunSpec::new("sokoban").level(&format!("{}:{}", pack.display(), row[0]));
        let solve = |spec, threads| {
            search::solve(&Session::start(&project.library(), spec).unwrap(), Limits::default().threads(threads))
                .unwrap()
        };
        let (plain, guided) = (solve(spec.clone().with_mod("plain"), threads), solve(spec, threads));
        assert_eq!([plain.moves().len(), plain.states].map(|count| count.to_string()), row[1..], "level {}", row[0]);
        assert_eq!((guided.moves().len(), guided.is_shortest), (plain.moves().len(), true), "level {}", row[0]);
    }
}

#[test]
fn threads_change_nothing_in_a_search_with_an_estimate() {
    let session = start(RunSpec::new("sokoban").level("06-stockroom"));
    let [one, three] = [1, 3].map(|threads| search::solve(&session, Limits::default().threads(threads)).unwrap());
    assert_eq!((one.moves().len(), one.is_shortest), (42, true));
    assert_eq!(one, three);
}

#[test]
fn a_mod_that_changes_sokobans_rules_is_not_held_to_its_estimate() {
    let project = Project::empty();
    project.write("scripts/sokoban/mods/magic.lua", "game.actions.magic = {} function game.magic() run.win() end");
    let spec = RunSpec::new("sokoban").set("map", "#####\n#$@.#\n#####");
    let verdict =
        |spec| search::solve(&Session::start(&project.library(), spec).unwrap(), Limits::default()).unwrap().verdict;
    assert_eq!([verdict(spec.clone()), verdict(spec.with_mod("magic"))], [Verdict::Unsolvable, Verdict::Solved]);
}

#[test]
fn huarong_dao_takes_81_moves() {
    let found = search::solve(&start(RunSpec::new("klotski")), Limits::default()).unwrap();
    assert_eq!((found.moves().len(), found.is_shortest), (81, true));
}

#[test]
fn sequences_of_moves_are_as_many_as_published() {
    let Some(rows) = case_rows("move_counts.tsv") else { return };
    for row in rows.iter().filter(|row| row[1].parse::<usize>().unwrap() <= 7) {
        let game = row[0].trim_start_matches("connect_");
        let printed = Project::empty().run(&["solve", game, "--count", &row[1]]).passes().out;
        assert_eq!(printed, format!("{{\"paths\":{}}}\n", row[2]), "{row:?}");
    }
}

#[test]
fn slips_in_the_declaration_are_named() {
    for (more, warning) in [
        ("game.search = { ignore = { 'mvoes' } }", "lists `mvoes`, which is no key"),
        ("game.search = { turn = function() return 3 end }", "gave 3, who has no seat"),
    ] {
        assert_has(&Project::with_game(&format!("{LINE}{more}")).run(&["check", "g"]).passes().err, warning);
    }
    assert_eq!(solve(&format!("{LINE}game.search = {{ ignore = {{ 'at' }} }}"), &[])["verdict"], "solved");
    let project = Project::with_game(&format!("{LINE}{COUNTING}"));
    let endless = project.run(&["solve", "g", "--set", "goal=9", "--states", "99"]).fails(1, "");
    assert_has(&endless.out, "if state.moves only counts moves");
    project.run(&["solve", "g", "--output", "scripts/g/game.lua"]).fails(2, "left alone");
}

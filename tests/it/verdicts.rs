//! Holds the solver to a brute force over every command, on small puzzles and small mods that a seed makes.

use std::collections::{HashSet, VecDeque};

use gridling::search::{self, Limits, Strength, Verdict};
use gridling::{Rules, RunSpec, Session, Snapshot, Status};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use crate::support::{Project, start};

/// No mod here tells larger counts of moves apart, but for odd from even.
const LARGEST_COUNT: i64 = 6;
const STEPS: [&str; 4] = ["up", "down", "left", "right"];

struct Truth<'a> {
    rules: &'a Rules,
    commands: &'a [String],
}

impl Truth<'_> {
    fn position(run: &Snapshot) -> String {
        let mut state = run.state();
        state["score"] = state["score"].as_i64().map(|count| count.min(LARGEST_COUNT + count % 2)).into();
        for log in ["pushes", "recent_moves", "points"] {
            state.as_object_mut().unwrap().remove(log);
        }
        state.to_string()
    }

    fn moves(&self, run: &Snapshot) -> Vec<(String, Snapshot)> {
        let after = |command: &String| Some((command.clone(), self.rules.step(run, command).ok()?));
        let changes = |(_, after): &(String, Snapshot)| (after.state(), after.status()) != (run.state(), run.status());
        self.commands.iter().filter_map(after).filter(changes).collect()
    }

    fn fewest_moves(&self, start: &Snapshot) -> Option<usize> {
        let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(start.clone(), 0)]));
        while let Some((run, made)) = queue.pop_front() {
            if run.status() == Status::Won {
                return Some(made);
            }
            let is_new = |after: &Snapshot| after.status() != Status::Playing || seen.insert(Self::position(after));
            queue
                .extend(self.moves(&run).into_iter().map(|(_, after)| after).filter(is_new).map(|run| (run, made + 1)));
        }
        None
    }

    fn count(&self, run: &Snapshot, depth: usize) -> u64 {
        if depth == 0 { 1 } else { self.moves(run).iter().map(|(_, after)| self.count(after, depth - 1)).sum() }
    }
}

/// `listed` is what the game's own `moves` gives, if the mod leaves the rules alone. Returns whether it can be won.
#[track_caller]
fn assert_true(session: &Session, commands: &[String], listed: Option<&[String]>, case: &str) -> bool {
    let (rules, run) = (session.rules(), session.snapshot());
    let (whole, counted) = (Truth { rules, commands }, Truth { rules, commands: listed.unwrap_or(commands) });
    let (fewest, found) = (whole.fewest_moves(run), search::solve(session, Limits::default().threads(1)).unwrap());
    assert_eq!(found.verdict, if fewest.is_some() { Verdict::Solved } else { Verdict::Unsolvable }, "{case}");
    if fewest.is_some() {
        let end = found.moves().iter().fold(run.clone(), |run, command| rules.step(&run, command).unwrap());
        assert_eq!(end.status(), Status::Won, "{case}");
        assert!(found.is_shortest || listed.is_none(), "the proof is lost: {case}");
        assert!(!found.is_shortest || Some(found.moves().len()) == counted.fewest_moves(run), "not shortest: {case}");
    }
    let moves: HashSet<String> = counted.moves(run).into_iter().map(|(command, _)| command).collect();
    assert_eq!(HashSet::from_iter(session.moves().unwrap()), moves, "{case}");
    assert_eq!(search::count(session, 2, Limits::default().threads(1)).unwrap(), counted.count(run, 2), "{case}");
    fewest.is_some()
}

fn with_mod(project: &Project, spec: RunSpec, script: &str) -> Session {
    project.write(&format!("scripts/{}/mods/m.lua", spec.game), script);
    Session::start(&project.library(), spec.with_mod("m").seed(1)).unwrap()
}

fn cells(rows: std::ops::RangeInclusive<usize>, cols: std::ops::RangeInclusive<usize>) -> Vec<String> {
    rows.flat_map(|row| cols.clone().map(move |col| format!("{row} {col}"))).collect()
}

fn drags<'a>(action: &'a str, cells: &'a [String]) -> impl Iterator<Item = String> + 'a {
    cells
        .iter()
        .flat_map(move |from| cells.iter().filter(move |to| *to != from).map(move |to| format!("{action} {from} {to}")))
}

const SOKOBAN_RULE_MODS: [&str; 11] = [
    // Walking away from a box pulls it.
    "local follow = game.follow
function game.follow(path, box)
  follow(path, box)
  local behind = #path == 2 and not box and { 2 * path[1][1] - path[2][1], 2 * path[1][2] - path[2][2] }
  if behind and require('warehouse').is_box(state.board:get(behind[1], behind[2])) then game.carry(2, behind, path[1]) end
  if state.board:count(2) == 0 then run.win() end
end",
    // One wall can be blown up.
    "game.actions.bomb = { cell = true, on = 'right_click' }
function game.bomb(row, col)
  local is_inner = row > 1 and row < state.board.rows and col > 1 and col < state.board.cols
  if state.used or not is_inner or state.board:get(row, col) ~= 6 then run.refuse('no') end
  state.used = true state.board:set(row, col, 0)
end",
    // A limit on moves, by a key that the game ignores.
    "local follow = game.follow
function game.follow(path, box) follow(path, box) if state.score > 3 and state.board:count(2) > 0 then run.lose() end end",
    // A door opens on the fourth move.
    "local step = game.step
function game.step(heading) step(heading) if state.score == 4 and state.board:get(3, 3) == 6 then state.board:set(3, 3, 0) end end",
    // A box moves only on every other move.
    "local push = game.push function game.push(from, to) if state.score % 2 == 1 then run.refuse('no') end push(from, to) end",
    // Limits that a walk gets round, in a constant and in an option.
    "local LIMIT, step = 3, game.step
function game.step(heading) if state.score >= LIMIT then run.refuse('no') end step(heading) end",
    "game.options.limit = { default = 4 } local push = game.push
function game.push(from, to) if level.limit < state.score then run.refuse('no') end push(from, to) end",
    // Another goal, which the estimate knows nothing of.
    "local follow = game.follow
function game.follow(path, box) follow(path, box) if box and box[1] == 2 then run.win() end end",
    // Only a click can win.
    "local walk = game.walk
function game.walk(row, col) walk(row, col) if row == 4 and col == 4 and run.status() == 'playing' then run.win() end end",
    // A module is changed, and nothing on `game`.
    "local directions = require('directions')
local step = directions.step
function directions.step(row, col, heading) return step(row, col, heading == 'up' and 'down' or heading) end",
    // A key for a new action.
    "game.actions.swap = { on = 'x' }
function game.swap()
  local box = state.board:find(2)[1] or run.refuse('no')
  local here = { state.row, state.col }
  game.carry(2, box, here) game.carry(4, here, box)
  state.row, state.col = box[1], box[2]
  if state.board:count(2) == 0 then run.win() end
end",
];

const SOKOBAN_LOOK_MODS: [&str; 3] = [
    "local draw_game = game.draw function game.draw() draw_game() draw.note('Go on') end",
    "game.cells[6].fill = '#334455' game.title = 'Crates'",
    "local push = game.push function game.push(from, to) push(from, to) state.points = (state.points or 0) + 10 end",
];

/// A room of three by three.
fn sokoban_map(rng: &mut Rng) -> String {
    let mut floor = *b"@$.#     ";
    floor.shuffle(rng);
    let rows: Vec<String> = floor.chunks(3).map(|row| format!("#{}#", String::from_utf8_lossy(row))).collect();
    format!("#####\n{}\n#####", rows.join("\n"))
}

#[test]
fn a_modded_sokoban_gets_its_true_verdict() {
    let (project, mut rng) = (Project::empty(), Rng::seed_from_u64(1));
    let (steps, room) = (STEPS.map(String::from), cells(2..=4, 2..=4));
    let clicks = room.iter().flat_map(|cell| [format!("walk {cell}"), format!("bomb {cell}")]);
    let commands: Vec<String> =
        steps.iter().cloned().chain(clicks).chain(drags("haul", &room)).chain(["swap".into()]).collect();
    let mut won = [0, 0];
    for script in SOKOBAN_RULE_MODS.iter().chain(&SOKOBAN_LOOK_MODS) {
        for _ in 0..8 {
            let map = sokoban_map(&mut rng);
            let session = with_mod(&project, RunSpec::new("sokoban").set("map", &map), script);
            let listed = SOKOBAN_LOOK_MODS.contains(script).then_some(&steps[..]);
            won[usize::from(assert_true(&session, &commands, listed, &format!("{script}\n{map}")))] += 1;
        }
    }
    assert!(won.iter().all(|&count| count >= 15), "{won:?}");
}

#[test]
fn a_modded_huarong_dao_gets_its_true_verdict() {
    let mods = [
        "local slide = game.slide function game.slide(...) slide(...) if state.score >= 2 and run.status() == 'playing' then run.lose() end end",
        "local slide = game.slide function game.slide(a, b, c, d) slide(a, b, c, d) if c == 1 and d == 4 and run.status() == 'playing' then run.win() end end",
    ];
    let (project, mut rng) = (Project::empty(), Rng::seed_from_u64(2));
    let commands: Vec<String> = drags("slide", &cells(1..=3, 1..=4)).collect();
    for script in mods.iter().cycle().take(4) {
        let mut rest = *b"ooo.....";
        rest.shuffle(&mut rng);
        let [first, second, third] = [&rest[..2], &rest[2..4], &rest[4..]].map(String::from_utf8_lossy);
        let map = format!("CC{first}\nCC{second}\n{third}");
        let session = with_mod(&project, RunSpec::new("klotski").set("map", &map), script);
        assert_true(&session, &commands, None, &format!("{script}\n{map}"));
    }
}

/// A token on a ring. Each kind of input that the puzzle has moves it by a table that the seed fills.
fn ring_puzzle(rng: &mut Rng) -> (String, Vec<String>) {
    const PLACES: usize = 9;
    let inputs = [
        ("key", "{ on = 'k' }", "", "1", vec!["key"]),
        ("tap", "{ cell = true, on = 'click' }", "row, col", "col", vec!["tap 1 1", "tap 1 2"]),
        (
            "rub",
            "{ cell = true, on = 'right_sweep' }",
            "row, col, is_first",
            "is_first and 1 or 2",
            vec!["rub 1 1", "rub 1 2", "rub 1 1 false", "rub 1 2 false"],
        ),
        ("pick", "{ args = { 'n' }, on = { ['1'] = 1 } }", "n", "n", vec!["pick 1", "pick 2"]),
    ];
    let mut script = String::from(
        "game.actions = {}
function game.start() state.board, state.at = Grid.new(1, 2), 1 end
function game.go(to) if to == 0 then run.refuse('no') end state.at = to if to == 9 then run.win() end end
function game.draw() if game.actions.pick then draw.rect(1, 1, 'red', { action = { 'pick', 2 } }) end end\n",
    );
    let mut commands = Vec::new();
    for (name, action, parameters, choice, lines) in inputs.sample(rng, 2).cloned().collect::<Vec<_>>() {
        let mut place = || if rng.random_bool(0.45) { rng.random_range(1..=PLACES) } else { 0 };
        let table: Vec<String> = (0..PLACES).map(|_| format!("{{ {}, {} }}", place(), place())).collect();
        script += &format!("game.actions.{name} = {action}\nlocal leads = {{ {} }}\n", table.join(", "));
        script += &format!("function game.{name}({parameters}) game.go(leads[state.at][{choice}]) end\n");
        commands.extend(lines.into_iter().map(String::from));
    }
    (script, commands)
}

#[test]
fn a_puzzle_that_lists_no_moves_is_tried_with_every_command() {
    let (project, mut rng) = (Project::empty(), Rng::seed_from_u64(3));
    let mut won = [0, 0];
    for _ in 0..60 {
        let (script, commands) = ring_puzzle(&mut rng);
        project.write("scripts/g/game.lua", &script);
        won[usize::from(assert_true(&project.session(), &commands, Some(&commands), &script))] += 1;
    }
    assert!(won.iter().all(|&count| count >= 10), "{won:?}");
}

#[test]
fn a_mod_that_adds_a_move_to_a_game_of_turns_is_counted() {
    let script = "game.actions.pass = { on = 'x' } function game.pass() state.turn = 3 - state.turn end";
    let project = Project::empty();
    let session = with_mod(&project, RunSpec::new("four"), script);
    assert_eq!(search::count(&session, 3, Limits::default()).unwrap(), 8 * 8 * 8);
}

#[test]
fn hints_win_every_win_in_n_level() {
    let mut rng = Rng::seed_from_u64(4);
    for (discs, is_hard) in (2..=7).flat_map(|discs| [(discs, true), (discs, false)]) {
        let mut session = start(RunSpec::new("four").level(&format!("{}-win-in-{discs}", discs + 1)));
        for _ in 0..discs {
            session.run(&search::hint(&session).unwrap()).unwrap();
            if session.status() != Status::Playing {
                break;
            }
            let any = session.moves().unwrap().choose(&mut rng).unwrap().clone();
            session.run(&if is_hard { search::think(&session, Strength::Hard).unwrap() } else { any }).unwrap();
        }
        assert_eq!(session.status(), Status::Won, "win in {discs}");
    }
}

//! The search packs positions and skips calls that it has seen before. Made-up games that do every odd thing to `state`
//! must come out as they do by the plain rules.

use std::collections::HashSet;

use gridling::grid::Dice;
use gridling::search::{self, Limits, Verdict};
use gridling::{Rules, Snapshot, Status};

use crate::support::Project;
use crate::support::dice::Seeded;

const DEPTH: usize = 5;

const START: &str = "local Box = {} game.classes = { Box = Box } game.profile = { kept = 0 }
game.actions = { a = {}, b = {}, c = {} }
function game.start()
  state.board, state.other = Grid.new(2, 2), Grid.new(2, 2)
  state.n, state.tick, state.flag, state.list, state.twin = 0, 0, false, { 0 }, { 0 }
end
";

const DEEDS: [&str; 30] = [
    "state.n = (state.n + 1) % 3",
    "state.n = 1",
    "state.n = state.n == 0 and 2 ^ 40 // 1 | 0 or state.n % 2",
    "state.flag = true",
    "state.flag = not state.flag",
    "state.board:set(1, 1, 1)",
    "state.board:set(1, 1, 0)",
    "state.board:set(1, 1 + state.n % 2, -300)",
    "state.board:set(2, 1, state.board:get(1, 1))",
    "state.other:set(1, 1, state.board:count(0))",
    "state.n = #state.board:find(1)",
    "state.board = Grid.new(2, 2)",
    "state.board = Grid.new(2, 3, 1)",
    "state.board, state.other = state.other, state.board",
    "state.other = state.board:copy()",
    "state.other = state.board",
    "state.board:collapse('down')",
    "state.board:replace(1, 0)",
    "state.list[1] = 1 - state.list[1]",
    "state.twin = state.list",
    "state.twin = { state.list[1] }",
    "state.list, state.twin = state.twin, state.list",
    "state.list = setmetatable({ 0 }, Box)",
    "state.extra = not state.extra and 'new' or nil",
    "state.flag = nil",
    "state[#state + 1] = #state < 2 or nil",
    "local count = 0 for _ in pairs(state) do count = count + 1 end state.n = count % 3",
    "state.n = random.int(0, 2)",
    "profile.kept = 1 - profile.kept",
    "setmetatable(state, state.flag and Box or nil)",
];

const FACTS: [&str; 11] = [
    "state.n == 1",
    "state.flag",
    "state.extra",
    "state.board:get(1, 1) == 1",
    "state.board:get(2, 1) ~= 0",
    "state.other:count(0) < 4",
    "state.board.cols == 3",
    "state.twin[1] == 1",
    "state.twin == state.list",
    "getmetatable(state.list)",
    "profile.kept == 1",
];

fn made_up_game(dice: &mut impl Dice) -> String {
    let mut pick = |choices: &[&'static str]| choices[dice.below(choices.len())];
    let mut rule = |name: &str| {
        let [first, second, third] = [(); 3].map(|()| pick(&DEEDS));
        let [refusal, condition, win, also] = [(); 4].map(|()| pick(&FACTS));
        let refusal = if name == "a" { "false" } else { refusal };
        format!(
            "function game.{name}() if {refusal} then run.refuse('no') end {first} if {condition} then {second} else {third} end
            state.tick = 1 - state.tick if {win} and {also} and state.tick == 0 then run.win() end end\n"
        )
    };
    ["a", "b", "c"].iter().fold(START.to_owned(), |script, name| script + &rule(name))
}

/// Adds up the sequences of each length, and notes the lengths of those that win.
fn walk(rules: &Rules, run: &Snapshot, depth: usize, paths: &mut [u64], wins: &mut HashSet<usize>) {
    paths[depth] += 1;
    if run.status() == Status::Won {
        wins.insert(depth);
    }
    if depth == DEPTH {
        return;
    }
    for after in ["a", "b", "c"].iter().filter_map(|command| rules.step(run, command).ok()) {
        walk(rules, &after, depth + 1, paths, wins);
    }
}

#[test]
fn made_up_games_have_the_sequences_and_the_shortest_wins_that_plain_play_finds() {
    let (mut dice, mut solved) = (Seeded::new(7), 0);
    for _ in 0..120 {
        let script = made_up_game(&mut dice);
        let project = Project::with_game(&script);
        let session = project.session();
        let (mut paths, mut wins) = ([0; DEPTH + 1], HashSet::new());
        walk(session.rules(), session.snapshot(), 0, &mut paths, &mut wins);
        assert_eq!(search::count(&session, DEPTH, Limits::default()), Ok(paths[DEPTH]), "{script}");

        let found = search::solve(&session, Limits::default().states(400)).unwrap();
        let length = (found.verdict == Verdict::Solved).then(|| found.moves().len());
        assert_eq!(length.filter(|&length| length <= DEPTH), wins.into_iter().min(), "{script}{found:?}");
        assert!(found.reason.is_none_or(|reason| reason.message.contains("limit")), "{script}");
        solved += usize::from(length.is_some());
    }
    assert!(solved >= 15, "only {solved} could be won");
}

//! The computer's turns, hints, "Show me", and word that a puzzle is lost.

use std::rc::Rc;

use super::rig::{Project, Rig};
use crate::model::manifest::search::HELPED;
use crate::model::run::snapshot::Status;
use crate::model::run::spec::RunSpec;
use crate::play::assist::hint::Pointer;
use crate::play::{Effect, Finding, Request};
use crate::search::{Answer, Pending, Question, Searcher};
use crate::{Library, Session};

/// A hard second player takes what leaves a multiple of three.
const STICKS: &str = "game.actions = { take = { args = { 'n' }, on = { ['1'] = { 1 }, ['2'] = { 2 } } } }
function game.start() state.left, state.turn = 9, 1 end
function game.take(n)
  state.left = state.left - n
  if state.left <= 0 then run.winner(state.turn) end
  state.turn = 3 - state.turn
end
game.search = { turn = function() return state.turn end }
level.seat2 = 'hard'
";

fn corner() -> Rig {
    Rig::new(RunSpec::new("sokoban").level("01-corner"))
}

fn finding(rig: &Rig) -> Option<Finding> {
    rig.play.controller().assistant().finding().cloned()
}

#[test]
fn the_computer_answers_in_its_own_time_and_undo_takes_back_both_moves() {
    let project = Project::new(STICKS);
    let mut rig = project.play();
    rig.keys("1 1");
    assert_eq!(
        (rig.moves(), rig.play.controller().refusal()),
        (vec!["take 1".into()], Some("It is the computer's turn"))
    );
    rig.pass(1.0);
    assert_eq!(rig.moves(), ["take 1", "take 2"]);
    assert_eq!(rig.play.session().unranked(), None);
    for (keys, left) in [("ctrl+z", 9), ("ctrl+y", 6)] {
        rig.keys(keys);
        rig.pass(1.0);
        assert_eq!(rig.play.session().state()["left"], left);
    }
}

#[test]
fn the_computer_waits_through_a_pause_and_thinks_again_under_new_scripts() {
    let project = Project::new(STICKS);
    let mut rig = project.play();
    rig.keys("1 escape");
    rig.pass(1.0);
    project.save(&STICKS.replace("state.left <= 0", "state.left <= 1"));
    rig.reload(false);
    rig.effects.extend(rig.play.request(Request::Resume));
    rig.pass(1.0);
    assert_eq!(rig.moves(), ["take 1", "pause", "resume", "take 1"]);
}

#[test]
fn a_fault_in_thinking_is_shown_at_its_line() {
    let project = Project::new(&format!("{STICKS}function game.search.moves() return state.nothing.here end"));
    let mut rig = project.play();
    rig.keys("1");
    rig.pass(0.5);
    assert_eq!(rig.play.controller().fault().unwrap().problem.line, Some(10));
}

#[test]
fn a_hint_points_the_way_unranks_the_run_and_goes_with_the_next_move() {
    let mut rig = corner();
    rig.pass(1.0);
    assert_eq!(rig.play.session().unranked(), None);
    rig.keys("h");
    rig.pass(0.1);
    let hint = rig.play.controller().assistant().hint().unwrap();
    assert_eq!((&*hint.command.to_string(), &hint.pointer), ("down", &Pointer::Step((1, 0), vec![(2, 2), (3, 2)])));
    assert_eq!(rig.play.session().unranked(), Some(HELPED));
    rig.keys("right");
    assert_eq!(rig.play.controller().assistant().hint(), None);
}

#[test]
fn show_me_stops_when_the_player_moves_and_its_win_is_not_theirs() {
    let mut rig = corner();
    rig.keys("shift+h");
    rig.pass(0.35);
    rig.keys("up");
    rig.pass(1.0);
    assert_eq!(rig.moves(), ["down", "up"]);
    rig.keys("shift+h");
    rig.pass(3.0);
    assert_eq!((rig.play.session().status(), rig.play.session().score()), (Status::Won, 9.0));
    assert!(rig.effects.iter().any(|effect| matches!(effect, Effect::Finish { finish: None, .. })));
}

#[test]
fn a_saved_run_remembers_that_it_was_shown() {
    let mut rig = corner();
    rig.keys("right ctrl+z shift+h");
    rig.pass(0.35);
    let (session, _) =
        Session::resume(&Library::built_in(), &rig.play.session().to_saved_run(), None, Rc::default()).unwrap();
    assert!(session.was_shown());
}

#[test]
fn a_lost_puzzle_says_so_until_the_slip_is_undone() {
    let mut rig = corner();
    let is_hopeless_after = |rig: &mut Rig, keys, seconds| {
        rig.keys(keys);
        rig.pass(seconds);
        rig.play.controller().assistant().is_hopeless()
    };
    assert!(!is_hopeless_after(&mut rig, "right right down", 1.0));
    assert!(is_hopeless_after(&mut rig, "left", 1.0));
    assert!(is_hopeless_after(&mut rig, "up", 0.0));
    assert!(!is_hopeless_after(&mut rig, "ctrl+z ctrl+z", 1.0));
}

#[test]
fn the_inspector_proves_a_game_that_declares_nothing_after_each_save_and_plays_the_solution() {
    let script = |goal: i32| {
        format!(
            "game.actions = {{ go = {{}} }} function game.start() state.at = 0 end
            function game.go() state.at = (state.at + 1) % 5 if state.at == {goal} then run.win() end end"
        )
    };
    let project = Project::new(&script(7));
    let mut rig = project.play();
    rig.pass(0.5);
    assert_eq!(finding(&rig), None);
    rig.keys("f12");
    rig.pass(0.2);
    assert_eq!(finding(&rig), Some(Finding::Unsolvable(None)));
    project.save(&script(3));
    rig.reload(false);
    rig.pass(0.2);
    assert!(
        matches!(finding(&rig), Some(Finding::Solvable { commands, is_shortest: true, .. }) if commands.len() == 3)
    );
    rig.effects.extend(rig.play.request(Request::ShowMe));
    rig.pass(1.5);
    assert_eq!(rig.play.session().status(), Status::Won);
}

#[test]
fn two_people_with_secrets_pass_the_screen_and_one_person_never_does() {
    let mut rig = Rig::new(RunSpec::new("fleet").set("seat2", "person"));
    for player in [1, 2] {
        rig.pass(2.0);
        assert_eq!(rig.play.controller().awaited_player(), Some(player));
        rig.play.request(Request::TakeScreen);
        // The second press would be the other player's move.
        rig.keys("space space");
        assert_eq!(rig.moves(), ["ready"].repeat(player as usize));
    }
    let mut alone = Rig::new(RunSpec::new("fleet"));
    alone.keys("space");
    alone.pass(2.0);
    assert_eq!((alone.play.controller().awaited_player(), alone.moves().len()), (None, 2));
}

#[test]
fn a_long_search_leaves_the_board_still() {
    struct Silent;
    impl Searcher for Silent {
        fn begin(&self, _: Question) -> Box<dyn Pending> {
            Box::new(Self)
        }
    }
    impl Pending for Silent {
        fn poll(&mut self) -> Option<Answer> {
            None
        }
    }
    let project = Project::new(STICKS);
    let mut rig = project.play();
    rig.play.use_searcher(Rc::new(Silent));
    rig.keys("1");
    rig.pass(0.2);
    assert!(rig.play.is_moving() && !rig.play.controller().is_thinking());
    rig.pass(1.0);
    assert!(!rig.play.is_moving() && rig.play.controller().is_thinking());
}

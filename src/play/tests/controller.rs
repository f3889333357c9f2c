//! The clock, pauses, refusals, faults and reloads of a run.

use super::rig::{FRAME, PAINTER, Project, Rig, key};
use crate::content::library::Library;
use crate::model::run::command::Command;
use crate::model::run::snapshot::Status;
use crate::model::run::spec::RunSpec;
use crate::play::input::event::Button::Left;
use crate::play::input::event::RawInput;
use crate::play::{ClockGate, Effect, Preview, Replay};
use crate::session::Session;

fn faults(rig: &Rig) -> Vec<&str> {
    rig.effects
        .iter()
        .filter_map(|effect| if let Effect::Fault(fault) = effect { Some(&*fault.message) } else { None })
        .collect()
}

#[test]
fn a_realtime_run_waits_for_a_key_and_counts_down_after_a_pause() {
    let mut rig = Rig::new(RunSpec::new("snake"));
    rig.pass(1.0);
    assert_eq!((rig.play.controller().gate(), rig.play.session().time()), (ClockGate::FirstKey, 0.0));
    rig.keys("down");
    rig.frame(0.125, []);
    rig.keys("escape");
    rig.pass(5.0);
    rig.keys("escape");
    rig.pass(1.4);
    assert_eq!(rig.play.session().time(), 0.125);
    rig.pass(0.3);
    assert!((0.29..0.33).contains(&rig.play.session().time()), "{}", rig.play.session().time());
}

#[test]
fn a_turn_made_just_in_time_counts_and_a_stall_kills_nobody() {
    let mut rig = Rig::new(RunSpec::new("snake").set("map", "o@\n..\n..\n..\n.*"));
    rig.keys("right");
    rig.frame(60.0, [key("down", true)]);
    assert_eq!((rig.play.session().status(), rig.play.session().time()), (Status::Playing, 0.25));
}

#[test]
fn no_time_from_before_the_first_click_is_charged() {
    let mut rig = Rig::new(RunSpec::new("mines").set("map", "*.*."));
    rig.frame(1.5, [rig.down(Left, (1, 2)), rig.up(Left, (1, 2))]);
    rig.frame(0.5, [rig.down(Left, (1, 4)), rig.up(Left, (1, 4))]);
    assert_eq!((rig.play.session().status(), rig.play.session().score()), (Status::Won, 0.5));
}

#[test]
fn losing_focus_pauses_and_hides_the_board_which_then_takes_no_click() {
    let mut rig = Rig::new(RunSpec::new("mines"));
    rig.send([RawInput::Focus(false), RawInput::Focus(true)]);
    rig.click(Left, (1, 1));
    assert_eq!((rig.play.controller().shows_menu(), rig.play.controller().hides_board()), (true, true));
    assert_eq!(rig.moves(), ["pause"]);
}

#[test]
fn a_refusal_shows_for_a_moment() {
    let mut rig = Rig::new(RunSpec::new("mines"));
    rig.keys("ctrl+z");
    assert_eq!(rig.play.controller().refusal(), Some("There is nothing to undo"));
    rig.pass(2.0);
    assert_eq!(rig.play.controller().refusal(), None);
}

#[test]
fn a_rule_that_fails_pauses_the_run_until_it_is_mended() {
    let project = Project::new(&format!("{PAINTER}function game.a() state.board:set(1, 1, 1) error('boom') end"));
    let mut rig = project.play();
    rig.click(Left, (1, 2));
    rig.keys("a");
    assert_eq!((rig.play.session().status(), faults(&rig)), (Status::Paused, vec!["boom"]));
    project.save(PAINTER);
    rig.reload(false);
    assert_eq!((rig.play.session().status(), &*rig.rows()[0]), (Status::Playing, ".x.."));
    assert!(rig.play.controller().fault().is_none());
    assert!(rig.effects.contains(&Effect::Notice("Reloaded {}", "game.lua".into())));
}

#[test]
fn a_reload_that_fails_is_told_once_and_the_old_scripts_play_on() {
    let project = Project::new(PAINTER);
    let mut rig = project.play();
    project.save("oops(");
    rig.reload(false);
    rig.reload(false);
    rig.click(Left, (1, 1));
    assert_eq!((faults(&rig).len(), &*rig.rows()[0]), (1, "x..."));
    project.save(PAINTER);
    rig.reload(false);
    assert!(rig.play.controller().fault().is_none());
}

#[test]
fn scripts_that_can_not_draw_the_run_are_taken_by_a_restart() {
    let project = Project::new(PAINTER);
    let mut rig = project.play();
    project.save(&format!("{PAINTER}function game.start() state.board = {{ 'new' }} end function game.text() return {{ state.board[1] }} end"));
    rig.reload(false);
    assert!(rig.play.controller().fault().unwrap().needs_restart);
    rig.keys("f5");
    assert_eq!((rig.play.controller().fault().is_none(), rig.rows()), (true, vec!["new".to_owned()]));
}

#[test]
fn a_draw_that_fails_is_told_once_and_keeps_the_last_frame() {
    let mut rig = Project::new(&format!(
        "{PAINTER}function game.draw() draw.grid() assert(state.board:get(1, 1) == 0, 'bad') end"
    ))
    .play();
    rig.click(Left, (1, 1));
    rig.pass(0.5);
    assert_eq!((faults(&rig), rig.play.controller().session_view().frame().items.len()), (vec!["bad"], 1));
}

#[test]
fn a_move_made_while_looking_back_plays_on_from_there() {
    let project = Project::new(PAINTER);
    let mut rig = project.play();
    (1..=3).for_each(|col| rig.click(Left, (1, col)));
    rig.keys("f12 ctrl+left ctrl+left");
    assert_eq!(
        (rig.play.controller().past_moment(), rig.play.session().unranked()),
        (Some(1), Some("the inspector was opened"))
    );
    rig.keys("a");
    assert_eq!(rig.moves(), ["paint 1 1", "a"]);
    project.save(&format!("{PAINTER}function game.paint(row, col) state.board:set(row + 1, col, 1) end"));
    rig.reload(true);
    assert_eq!(rig.rows()[..2], ["....", "x..."]);
    assert!(rig.effects.contains(&Effect::Notice("Replayed; the first difference is in {}", "state.board".into())));
}

#[test]
fn frames_come_quickly_only_while_something_moves() {
    let mut rig = Rig::new(RunSpec::new("2048").set("map", "11\n.."));
    rig.pass(1.0);
    assert!(!rig.play.is_moving());
    rig.keys("left");
    assert!(rig.play.is_moving());
    rig.pass(1.0);
    assert!(!rig.play.is_moving());
}

#[test]
fn a_replay_keeps_the_pace_of_its_waits_and_can_be_watched_again() {
    let session = Session::start(&Library::built_in(), RunSpec::new("mines").set("map", "*.*.")).unwrap();
    let mut replay =
        Replay::new(session, ["dig 1 2", "wait 2", "dig 1 4"].map(|line| Command::parse(line).unwrap()).into());
    replay.speed = 2.0;
    for _ in 0..2 {
        let mut frames = 0;
        while !replay.is_over() {
            replay.advance(FRAME, 0.0);
            frames += 1;
        }
        // 0.7 seconds before the first command and 2 after it, at twice the speed.
        assert_eq!((frames, replay.session_view().session().status(), replay.shown_ms()), (85, Status::Won, 2700));
        replay.watch_again(0.0);
    }
}

#[test]
fn a_preview_rests_on_its_ending_and_starts_again() {
    let project = Project::new("function game.start() timer.after(1, 'stop') end function game.stop() run.lose() end");
    let mut preview = Preview::start(&project.library(), "g", 0.0).unwrap();
    let statuses = [(); 5].map(|()| {
        preview.advance(0.6, 0.0);
        preview.session_view().session().status().name()
    });
    assert_eq!(statuses, ["playing", "lost", "lost", "playing", "playing"]);
}

#[test]
fn a_frame_in_which_nothing_changed_is_not_drawn_unless_it_reads_the_clock() {
    for (shown, is_still) in [("1", true), ("run.time() // 100", false)] {
        let mut rig =
            Project::new(&format!("{PAINTER}function game.draw() print('drawn') draw.text(1, 1, {shown}) end")).play();
        let draws = |rig: &mut Rig| {
            rig.play.session().printer().lines.borrow_mut().clear();
            rig.pass(0.3);
            rig.play.session().printer().lines.borrow().len()
        };
        draws(&mut rig);
        assert_eq!(draws(&mut rig) == 0, is_still);
        rig.click(Left, (2, 2));
        assert!(draws(&mut rig) > 0);
    }
}

#[test]
fn a_starting_key_that_would_crash_at_once_only_starts_the_run() {
    let mut rig = Rig::new(RunSpec::new("snake"));
    rig.keys("up");
    rig.pass(0.3);
    assert_eq!(
        (rig.play.session().status(), rig.moves().len(), rig.play.session().time() > 0.2),
        (Status::Playing, 0, true)
    );
    rig.keys("up");
    rig.pass(0.3);
    assert_eq!(rig.play.session().status(), Status::Lost);
}

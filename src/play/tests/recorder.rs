//! What is kept of a run: saves, scores and progress.

use std::rc::Rc;

use super::rig::{Rig, key};
use crate::content::library::Library;
use crate::model::run::record::{Finish, SavedRun};
use crate::model::run::snapshot::Status;
use crate::model::run::spec::RunSpec;
use crate::play::input::event::Button::Left;
use crate::play::input::event::RawInput;
use crate::play::{ClockGate, Effect, Play};
use crate::session::Session;

fn saves(rig: &Rig) -> Vec<&SavedRun> {
    rig.effects.iter().filter_map(|effect| if let Effect::Save(run) = effect { Some(&**run) } else { None }).collect()
}

fn finishes(rig: &Rig) -> Vec<&Finish> {
    rig.effects
        .iter()
        .filter_map(|effect| if let Effect::Finish { finish, .. } = effect { finish.as_deref() } else { None })
        .collect()
}

/// Wins Lianliankan by clicking on the pairs that link.
fn win(rig: &mut Rig) {
    use crate::grid::Budget;
    use crate::grid::LinkRules;
    while let Some(&(first, second)) =
        rig.play.session().board().unwrap().links(LinkRules::default(), &mut Budget::unlimited()).unwrap().first()
    {
        rig.click(Left, first);
        rig.click(Left, second);
    }
    assert_eq!(rig.play.session().status(), Status::Won);
}

#[test]
fn a_move_is_saved_within_a_moment_and_an_untouched_run_never_is() {
    let mut rig = Rig::new(RunSpec::new("sokoban"));
    rig.pass(1.0);
    assert_eq!(rig.play.close(), []);
    rig.keys("up down");
    rig.pass(0.3);
    assert_eq!(saves(&rig).len(), 1);
    assert_eq!(saves(&rig)[0].commands[..2], ["up", "down"]);
}

#[test]
fn a_saved_realtime_run_waits_for_a_key_with_nothing_held() {
    let mut rig = Rig::new(RunSpec::new("blocks"));
    rig.send([key("left", true)]);
    rig.pass(0.3);
    let (session, _) = Session::resume(&Library::built_in(), saves(&rig)[0], None, Rc::default()).unwrap();
    let resumed = Rig::of(Play::resumed(session, 0.0));
    assert_eq!(
        (resumed.play.controller().gate(), resumed.moves()),
        (ClockGate::FirstKey, vec!["left true".into(), "left false".into()])
    );
}

#[test]
fn a_win_is_recorded_once_and_its_panel_waits_for_the_last_animation() {
    let mut rig = Rig::new(RunSpec::new("link").level("01-first-steps"));
    win(&mut rig);
    rig.pass(0.35);
    assert!(rig.play.controller().outcome().is_none());
    rig.pass(3.0);
    assert_eq!(rig.play.controller().outcome().unwrap().next_level.as_deref(), Some("02-meadow"));
    let [finish] = finishes(&rig)[..] else { panic!("{:?}", finishes(&rig)) };
    let ranked = finish.ranked.as_ref().unwrap();
    assert_eq!(
        (finish.level.as_ref().map(|level| &*level.name), ranked.score),
        (Some("01-first-steps"), rig.play.session().score())
    );
    assert_eq!(ranked.play_file, rig.play.session().play_file_to_keep().0);
    assert!(finish.has_won_level);
}

#[test]
fn a_chosen_seed_counts_as_progress_and_a_changed_option_as_a_score_but_neither_as_both() {
    let level = || RunSpec::new("link").level("01-first-steps");
    for (spec, kept) in [(level().seed(5), (true, false)), (level().set("hints", 7), (false, true))] {
        let mut rig = Rig::new(spec);
        win(&mut rig);
        assert_eq!((finishes(&rig)[0].level.is_some(), finishes(&rig)[0].ranked.is_some()), kept);
    }
}

#[test]
fn a_trial_keeps_nothing() {
    let session = Session::start(&Library::built_in(), RunSpec::new("link").set("map", "AA")).unwrap();
    let mut rig = Rig::of(Play::trial(session, 0.0));
    rig.click(Left, (1, 1));
    rig.pass(1.0);
    rig.click(Left, (1, 2));
    assert_eq!(rig.play.session().status(), Status::Won);
    assert!(rig.effects.iter().all(|effect| matches!(effect, Effect::Sound(_))), "{:?}", rig.effects);
}

#[test]
fn undo_brings_back_a_run_that_a_slip_of_the_hand_gave_up() {
    for slip in ["r", "n", "r r"] {
        let mut rig = Rig::new(RunSpec::new("2048"));
        rig.keys("left up right down");
        let (state, seed) = (rig.play.session().state(), rig.play.session().seed());
        rig.keys(slip);
        assert_ne!(rig.play.session().state(), state);
        rig.keys("ctrl+z");
        let session = rig.play.session();
        assert_eq!((session.state(), session.seed(), session.unranked()), (state, seed, None), "{slip}");
    }
}

#[test]
fn a_game_without_chance_is_ranked_after_an_undo_a_restart_or_a_chosen_seed() {
    let mut rig = Rig::new(RunSpec::new("sokoban").set("map", "######\n#@ $.#\n######").seed(4));
    rig.keys("right r right ctrl+z right right");
    let ranked = finishes(&rig)[0].ranked.as_ref().unwrap();
    let figures = Vec::from_iter(ranked.figures.iter().map(|figure| (&*figure.label.english, &*figure.value)));
    assert_eq!((ranked.score, ranked.has_drawn, figures), (2.0, false, vec![("Pushes", "1")]));
}

#[test]
fn a_restart_of_mines_lays_the_same_mines_and_leaves_the_clock_still() {
    let mut rig = Rig::new(RunSpec::new("mines").level("expert"));
    rig.click(Left, (4, 4));
    let mines = rig.play.session().state()["mines"].clone();
    rig.keys("r");
    rig.pass(1.0);
    assert_eq!((rig.play.session().time(), rig.play.session().unranked().is_some()), (0.0, true));
    rig.click(Left, (12, 20));
    assert_eq!(rig.play.session().state()["mines"], mines);
}

#[test]
fn only_hints_without_a_limit_unrank_lianliankan() {
    for (spec, is_ranked) in [(RunSpec::new("link").set("hints", 1), true), (RunSpec::new("link"), false)] {
        let mut rig = Rig::new(spec);
        rig.keys("h");
        assert_eq!((rig.moves(), rig.play.session().unranked().is_none()), (vec!["hint".into()], is_ranked));
    }
}

#[test]
fn a_solution_is_copied_and_pasted_as_text() {
    let level = || RunSpec::new("sokoban").set("map", "#######\n#@ $ .#\n#######");
    let mut rig = Rig::new(level());
    rig.keys("right right right ctrl+c");
    assert!(rig.effects.contains(&Effect::Copy("rRR".into())));
    let mut rig = Rig::new(level());
    rig.send([RawInput::Pasted("r 2R\r\n".into())]);
    assert_eq!((rig.play.session().status(), rig.play.session().unranked().is_some()), (Status::Won, true));
    assert!(finishes(&rig).is_empty());
}

#[test]
fn undoing_a_long_run_to_its_start_does_not_bring_back_the_one_before() {
    let mut rig = Rig::new(RunSpec::new("sokoban"));
    rig.keys("right r");
    (0..6).for_each(|_| rig.keys("up down"));
    (0..14).for_each(|_| rig.keys("ctrl+z"));
    (0..12).for_each(|_| rig.keys("ctrl+y"));
    assert_eq!(rig.play.session().score(), 12.0);
}

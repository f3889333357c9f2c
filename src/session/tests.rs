//! A session's history: undo, the timeline and replays, and what they cost.

use super::play_file::PlayFile;
use super::*;
use crate::content::library::Library;
use crate::content::source::Source;
use crate::grid::Dice;
use crate::model::frame::Scene;
use crate::model::run::rng::RunRng;
use crate::model::run::spec::RunSpec;

fn with_timeline(library: &Library, spec: RunSpec) -> Session {
    let mut session = Session::start(library, spec).unwrap();
    session.keep_timeline();
    session
}

#[test]
fn a_run_that_was_rewound_and_played_on_still_replays() {
    let lines = [
        "left true",
        "left false",
        "rotate",
        "drop",
        "wait 0.45",
        "wait 0.8",
        "undo",
        "redo",
        "pause",
        "resume",
        "resume",
    ];
    for seed in 0..40 {
        let (mut session, mut dice) =
            (with_timeline(&Library::built_in(), RunSpec::new("blocks").seed(seed)), RunRng::new(seed));
        for round in 1..60 {
            session.run(lines[dice.below(lines.len())]).ok();
            if round % 15 == 0 {
                session.rewind(dice.below(session.journal().timeline().unwrap().last() + 1));
            }
        }
        let play = PlayFile::parse(Source::decode("a.play".into(), None, session.play_file().as_bytes())).unwrap();
        let mut replayed = play.start(&Library::built_in()).unwrap();
        play.commands().for_each(|command| _ = replayed.apply(command).unwrap());
        assert_eq!(replayed.snapshot(), session.snapshot(), "seed {seed}");
    }
}

#[test]
fn replay_on_save_marks_the_first_difference() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rule.lua");
    std::fs::write(&path, "").unwrap();
    let mut session = with_timeline(
        &Library::built_in(),
        RunSpec::new("snake").set("map", "@..*.....").with_mod(path.to_str().unwrap()).seed(1),
    );
    session.run("wait 0.45").unwrap();
    std::fs::write(&path, "function game.points() return 7 end").unwrap();
    assert_eq!(session.reload_by_replay(), Ok(Reloaded::Replayed));
    assert_eq!((session.journal().timeline().unwrap().difference(), session.time()), (Some((3, "state.score")), 0.45));
}

#[test]
fn undo_history_is_bounded_in_bytes() {
    let mut session = Session::start(&Library::built_in(), RunSpec::new("mines").level("vast")).unwrap();
    (0..3000).for_each(|at| _ = session.run(&format!("flag {} {}", at % 1000 + 1, at / 1000 + 1)).unwrap());
    let undone = std::iter::from_fn(|| session.run("undo").ok()).count();
    assert!((500..2000).contains(&undone), "{undone}");
}

#[test]
fn every_preview_plays_itself() {
    for game in Library::built_in().game_names() {
        let mut session = Session::start(
            &Library::built_in(),
            RunSpec::new(&game).with_mod(crate::content::library::PREVIEW).seed(1),
        )
        .unwrap();
        let first = session.text().unwrap();
        session.run("wait 30").unwrap();
        assert_ne!(session.try_showing(&Scene::default()).unwrap().1, first, "{game}");
    }
}

#[test]
fn options_and_mods_have_their_own_score_tables() {
    let key = |spec: RunSpec| Session::start(&Library::built_in(), spec).unwrap().conditions().key();
    let snake = || RunSpec::new("snake");
    assert_eq!(key(snake()), key(snake().set("step", 0.1)));
    assert_ne!(key(snake()), key(snake().set("step", 0.07)));
    assert_ne!(key(snake()), key(snake().with_mod("double")));
}

const LONG_LIST: &str = "game.actions = { count = {}, change = { args = { 'at' } }, add = {} }
function game.start()
  state.score, state.things = 0, {}
  for at = 1, 20000 do state.things[at] = { health = 1 } end
  state.chosen = state.things[9]
end
function game.count() state.score = state.score + 1 end
function game.change(at) state.things[at].health = state.things[at].health + 1 return state.chosen.health end
function game.add() table.insert(state.things, { health = 5 }) end
function game.draw() draw.text(1, 1, #state.things + state.things[7].health) end";

#[test]
fn a_command_a_frame_and_a_step_of_undo_cost_what_they_touch() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("scripts/g")).unwrap();
    std::fs::write(folder.path().join("scripts/g/game.lua"), LONG_LIST).unwrap();
    let mut session = Session::start(&Library::built_in().with_folder(folder.path()), RunSpec::new("g")).unwrap();
    for line in ["count", "change 500", "add"].repeat(100) {
        session.run(line).unwrap();
        assert!(session.rules().latest_steps() < 2000, "{line}");
    }
    assert_eq!(session.run("change 9").unwrap(), 2);
    session.frame(&Scene::default()).unwrap();
    assert!(session.rules().latest_steps() < 2000);
    assert_eq!(std::iter::from_fn(|| session.run("undo").ok()).count(), 301);
}

#[test]
fn a_command_takes_the_same_steps_whether_or_not_its_effects_are_shown() {
    for (game, lines) in [("2048", ["left", "up"]), ("sokoban", ["up", "right"]), ("jewels", ["swap 8 2 7 2", "hint"])]
    {
        let start = || Session::start(&Library::built_in(), RunSpec::new(game).seed(1)).unwrap();
        let (mut shown, mut unseen) = (start(), start());
        for line in lines {
            let command = crate::model::run::command::Command::parse(line).unwrap();
            assert_eq!(shown.apply(&command).is_ok(), unseen.run(line).is_ok());
            assert_eq!(shown.rules().latest_steps(), unseen.rules().latest_steps(), "{game}: {line}");
        }
        assert!(shown.take_cues().effects.iter().any(|effect| effect.data.size() > 1), "{game}");
    }
}

//! The library as another program uses it.

use std::time::Duration;

use gridling::{Command, CommandError, Library, ProblemKind, Reloaded, RunSpec, Session};
use serde_json::json;

use crate::support::{COUNTER, start};

fn in_memory(more: &str) -> Library {
    Library::built_in().with_files([("scripts/g/game.lua", format!("{COUNTER}{more}"))])
}

#[test]
fn a_typed_argument_arrives_as_it_is_and_a_name_is_never_another_command() {
    let library = in_memory("game.actions.say = { args = { 'what' } } function game.say(what) return what end");
    let mut session = Session::start(&library, RunSpec::new("g")).unwrap();
    let say = || Command::action("say");
    for (command, heard) in [
        (say().arg("12"), json!("12")),
        (say().arg("a \"b\"\nundo"), json!("a \"b\"\nundo")),
        (say().arg(12), json!(12)),
        (say().arg(0.5), json!(0.5)),
        (say().arg(true), json!(true)),
    ] {
        assert_eq!(session.play(&command), Ok(heard));
        assert_eq!(session.history().last(), Some(&command));
    }
    for wrong in [Command::action("undo"), Command::action("say 1"), say().arg(f64::NAN), Command::Wait(Duration::MAX)]
    {
        assert!(matches!(session.play(&wrong), Err(CommandError::Refused(_))), "{wrong}");
    }
}

#[test]
fn a_game_describes_itself() {
    let session = start(RunSpec::new("four").set("cols", 5));
    let info = session.rules().info();
    let cols = info.options.iter().find(|option| option.name == "cols").unwrap();
    assert_eq!(
        (&*info.title, &info.players[1], &cols.default, &cols.value),
        ("Four in a Row", &"Yellow".into(), &json!(7), &json!(5))
    );
    assert_eq!((&*info.actions[0].name, info.actions[0].cells, info.actions[0].args.len()), ("drop", 0, 1));
    assert_eq!(session.legal_commands().unwrap()[0], Command::action("drop").arg(3));
    assert_eq!(Library::built_in().mod_names("mines").unwrap(), ["knight", "torus"]);
    assert_eq!(Library::built_in().level_names("sokoban").unwrap()[7], "campaign:1");
}

#[test]
fn a_save_loads_with_its_undo_under_newer_scripts() {
    let mut session = Session::start(&in_memory(""), RunSpec::new("g")).unwrap();
    session.play(&Command::action("go")).unwrap();
    let (mut loaded, reloaded) = Session::load(&in_memory("game.title = 'New'"), &session.save().unwrap()).unwrap();
    assert_eq!((loaded.snapshot(), reloaded), (session.snapshot(), Reloaded::Kept));
    loaded.play(&Command::Undo).unwrap();
    assert_eq!(loaded.score(), 0.0);
}

#[test]
fn each_fault_has_its_kind() {
    let kind = |more: &str, game: &str| Session::start(&in_memory(more), RunSpec::new(game)).err().unwrap().kind();
    assert_eq!(kind("", "none"), ProblemKind::WrongCall);
    assert_eq!(kind("error('no')", "g"), ProblemKind::Content);
    assert_eq!(kind("local _ = ('x'):rep(1e12)", "g"), ProblemKind::Limit);
    assert_eq!(kind("function game.start() while true do sound.play('pop') end end", "g"), ProblemKind::Limit);
    assert_eq!(Session::load(&in_memory(""), "{").err().unwrap().kind(), ProblemKind::Save);
}

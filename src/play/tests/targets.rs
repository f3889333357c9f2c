//! Things that are drawn to be clicked, the camera, and what follows a win.

use emath::vec2;

use super::rig::{Project, Rig};
use super::touch::stroke;
use crate::model::value::Value;
use crate::play::Effect;
use crate::play::input::event::{Button, RawInput};
use crate::play::input::pad;

/// Two rows of two keys, and no board.
const KEYS: &str = "game.actions = { say = { args = { 'word' }, on = { x = { 'x' } } } }
function game.start() end function game.say() end
function game.draw()
  draw.view(1, 1, 2, 2)
  draw.rect(1, 1, 'red', { action = { 'say', 'a' } })
  draw.circle(1, 2, 'red', { action = { 'say', 'b' } })
  draw.polygon({ { 1.5, 0.5 }, { 2.5, 1.5 }, { 2.5, 0.5 } }, 'red', { action = { 'say', 'c' } })
  draw.text(2, 2, 'd', 'red', { action = { 'say', 'd' } })
  draw.rect(1, 3, 'red', { size = 0.9, action = { 'say', 'hidden' } })
end";

const WALKER: &str = "game.actions = { walk = { on = 'right' }, go = { on = 'click', cell = true }, use = {} }
function game.start() state.board, state.col = Grid.new(300, 300), 1 end
function game.walk() state.col = state.col + 4 end
game.go, game.use = function() end, function() end
function game.draw()
  local top, left = draw.view(1, 1, 3, 5, { follow = { 100, state.col }, fill = true })
  draw.rect(top, left, 'red', { action = 'use' })
end";

#[test]
fn a_target_takes_a_click_or_a_tap_inside_its_own_shape() {
    let mut rig = Project::new(KEYS).play();
    let corner = vec2(0.45, -0.45) * rig.play.camera().projection.cell;
    rig.click(Button::Left, (1, 1));
    rig.send([rig.down(Button::Left, (1, 1)), rig.up(Button::Left, (1, 2))]);
    for at in [
        rig.at((1, 2)) + corner,
        rig.at((2, 1)) + corner,
        rig.at((1, 3)),
        rig.at((1, 2)),
        rig.at((2, 1)) - corner,
        rig.at((2, 2)),
    ] {
        rig.send(stroke(at, &[]));
    }
    assert_eq!(rig.moves(), ["say a", "say b", "say c", "say d"]);
    assert!(pad::keys(rig.play.session().manifest(), rig.play.controller().session_view().drawn_actions()).is_empty());
}

#[test]
fn the_keyboard_reaches_every_target_in_sight() {
    let mut rig = Project::new(KEYS).play();
    rig.keys("enter enter right right enter down enter left enter tab tab enter shift+tab enter");
    assert_eq!(rig.moves(), ["a", "b", "d", "c", "a", "d"].map(|word| format!("say {word}")));
}

#[test]
fn a_target_is_hit_before_the_board_and_ctrl_works_the_cursor_where_the_game_has_the_arrows() {
    let mut rig = Project::new(WALKER).play();
    rig.click(Button::Left, (98, 1));
    rig.send([RawInput::Moved(super::rig::OUTSIDE)]);
    rig.keys("ctrl+right ctrl+right enter tab enter tab enter");
    assert_eq!(rig.moves(), ["use", "go 100 4", "use", "go 100 4"]);
}

#[test]
fn the_camera_fills_its_room_stays_on_the_board_and_glides() {
    let mut rig = Project::new(WALKER).play();
    let view = |rig: &Rig| rig.play.controller().session_view().frame().view;
    assert_eq!((view(&rig).first, view(&rig).last), ((98.0, 1.0), (102.0, 5.0)));
    assert!(!rig.play.camera().is_zoomed());
    rig.keys("right");
    rig.pass(0.05);
    assert!((3.2..4.8).contains(&view(&rig).middle().1) && rig.play.is_moving());
    rig.pass(1.0);
    assert_eq!((view(&rig).middle(), rig.play.is_moving()), ((100.0, 5.0), false));
}

#[test]
fn a_run_that_goes_on_after_a_win_is_scored_again_as_the_same_run() {
    let script = "game.score = { needs_win = true }
game.actions = { go = { on = 'g' }, on = { after_win = true }, never = { after_win = true } }
function game.start() state.score = 0 end
function game.go() state.score = state.score + 1; ({ run.win, run.lose })[state.score]() end
function game.on() end function game.never() run.refuse('No') end";
    let mut rig = Project::new(script).play();
    rig.keys("g");
    rig.pass(1.0);
    assert_eq!(rig.play.controller().outcome().unwrap().ways_on, ["on"]);
    rig.play.go_on("on".into());
    rig.send([]);
    rig.keys("g");
    let finishes = rig
        .effects
        .iter()
        .filter_map(|effect| if let Effect::Finish { finish, .. } = effect { finish.as_deref() } else { None });
    let summary = |finish: &crate::model::run::record::Finish| {
        (finish.has_won_level, finish.ranked.as_ref().map(|ranked| (ranked.score, finish.is_again)))
    };
    assert_eq!(finishes.map(summary).collect::<Vec<_>>(), [(true, Some((1.0, false))), (true, Some((2.0, true)))]);
}

#[test]
fn a_sound_waits_for_its_delay_and_a_stopped_effect_is_gone() {
    let script = "game.actions = { a = { on = 'a' }, b = { on = 'b' } }
function game.start() end
function game.a() effect.play('long', 9) sound.play('coin', { delay = 0.5 }) end
function game.b() effect.stop('long') end";
    let mut rig = Project::new(script).play();
    let sounds = |rig: &Rig| rig.effects.iter().filter(|effect| matches!(effect, Effect::Sound(_))).count();
    rig.keys("a");
    rig.pass(0.4);
    assert_eq!(sounds(&rig), 0);
    rig.pass(0.2);
    assert_eq!((sounds(&rig), rig.play.is_moving()), (1, true));
    rig.keys("b");
    assert!(!rig.play.is_moving());
}

#[test]
fn the_profile_is_fetched_at_the_start_and_on_focus_and_stored_soon_after_a_change() {
    let script = "game.profile = { gold = 0 } game.actions = { a = { on = 'a' } }
function game.start() state.began_with = profile.gold end function game.a() profile.gold = profile.gold + 1 end";
    let gold = |gold: i32| Value::from_json(&serde_json::json!({ "gold": gold }));
    let mut rig = Project::new(script).play();
    assert!(rig.effects.contains(&Effect::FetchProfile));
    rig.play.take_profile(Some(gold(5)));
    rig.effects.clear();
    rig.keys("a a a");
    rig.pass(0.3);
    let kept = |effect: &Effect| if let Effect::KeepProfile(change) = effect { Some(change.to.clone()) } else { None };
    assert_eq!(rig.effects.iter().filter_map(kept).collect::<Vec<_>>(), [gold(6), gold(8)]);
    assert!(!rig.effects.contains(&Effect::FetchProfile));
    rig.send([RawInput::Focus(false), RawInput::Focus(true)]);
    assert!(rig.effects.contains(&Effect::FetchProfile));
    rig.play.take_profile(Some(gold(20)));
    assert_eq!(rig.moves().last().unwrap(), ":profile {\"gold\":20}");
    assert_eq!(rig.play.session().state()["began_with"], 5);
}

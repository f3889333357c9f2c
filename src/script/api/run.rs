//! `run`: ending the run, refusing a command, and reading its clock and status.

use super::binding::{Namespace, Returns};
use crate::model::manifest::search::MOST_PLAYERS;
use crate::model::run::snapshot::Ending;
use crate::model::run::timers::seconds;
use crate::model::text::Text;
use crate::model::value::Value;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::phase::Phase;
use crate::script::plain::Args;

pub fn install(run: &Namespace) -> mlua::Result<()> {
    run.plain("win", |host, args| end(host, args, true, None))?;
    run.plain("lose", |host, args| end(host, args, false, None))?;
    run.plain("tie", |host, args| end(host, args, false, Some(Ending::TIE)))?;
    run.plain("winner", |host, args| {
        let player: usize = args.next("player")?;
        if !(1..=MOST_PLAYERS).contains(&player) {
            return Err(format!("run.winner: `player` must be from 1 to {MOST_PLAYERS}, not {player}").into());
        }
        let computer = host.manifest.get().and_then(|manifest| manifest.search.computer_at(player as u32));
        end(host, args, computer.is_none(), Some(player as u32))
    })?;
    run.plain("refuse", |host, args| {
        host.require_rule(args.function)?;
        Err(ScriptError::Refusal(words(args, "message")?.unwrap_or("That move is not allowed".into())))
    })?;
    run.plain("unranked", |host, args| {
        host.require_rule(args.function)?;
        let reason = words(args, "reason")?.unwrap_or("the game said so".into());
        host.call.borrow_mut().unranked.get_or_insert(reason);
        Ok(Vec::new())
    })?;
    run.plain("join", |host, args| {
        host.require_rule(args.function)?;
        host.call.borrow_mut().joins_undo = true;
        Ok(Vec::new())
    })?;
    run.plain("deal", |host, args| {
        host.require_rule(args.function)?;
        let mut call = host.call.borrow_mut();
        if call.may_refuse || host.manifest.get().is_none_or(|manifest| manifest.logic.is_none()) {
            return Err("run.deal is for game.start, in a game with game.logic and game.rules".into());
        }
        call.wants_deal = true;
        Ok(Vec::new())
    })?;
    run.plain("unmark", |host, args| {
        let (cell, value): (_, Option<i32>) = (args.point()?, args.next("value")?);
        let kept = value.map_or(0, |value| !1i32.checked_shl(value as u32).unwrap_or(0));
        host.change_run(args.function, |run| run.set_marks(cell, run.marks_at(cell) & kept))?;
        Ok(Vec::new())
    })?;
    run.plain("time", |host, args| host.read_clock(args.function, |run| vec![Value::Float(seconds(run.clock_ms))]))?;
    run.plain("viewer", |host, _| match host.status.phase.get() {
        Phase::Draw | Phase::Text => Ok(vec![Value::Int(host.call.borrow().scene.viewer.unwrap_or(1).into())]),
        _ => Err("run.viewer is for game.draw and game.text, since no rule may depend on who is looking".into()),
    })?;
    run.plain("status", |host, args| {
        let is_paused = host.call.borrow().is_paused;
        host.read_run(args.function, |run| vec![run.status_when(is_paused).name().into()])
    })
}

/// Only the English is kept, so that a run is the same in every language.
fn words(args: &mut Args, name: &str) -> Result<Option<String>, ScriptError> {
    Ok(args.next::<Option<Text>>(name)?.map(|text| text.english))
}

/// The first ending stands.
fn end(host: &Host, args: &mut Args, won: bool, winner: Option<u32>) -> Returns {
    let reason = words(args, "reason")?;
    if won && host.manifest.get().is_some_and(|manifest| manifest.logic.is_some()) {
        return Err(
            format!("{}: a logic puzzle is won when game.rules are met, and in no other way", args.function).into()
        );
    }
    host.change_run(args.function, |run| {
        run.ending.get_or_insert(Ending { won, reason, winner });
        Vec::new()
    })
}

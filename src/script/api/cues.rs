//! `effect` and `sound`: what a rule sends to the front end, and can never read back.

use std::sync::Arc;

use super::binding::{Namespace, Returns, call_plain};
use crate::content::assets::AssetKind;
use crate::model::frame::{BUILT_IN_SOUNDS, Effect, Sound};
use crate::model::limits;
use crate::model::value::error::ValueError;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::Args;
use crate::script::transfer::weigh;
use crate::script::vm::stack::At;

/// The game-over panel waits for effects, so none may be long.
const MOST_EFFECT_SECONDS: f64 = 30.0;
const STEPS_PER_VALUE_OF_DATA: usize = 4;
/// The place of `effect.play`'s last argument.
const DATA: At = 3;

pub fn install_effect(effect: &Namespace) -> mlua::Result<()> {
    effect.plain("stop", |host, args| {
        host.require_rule(args.function)?;
        let (name, cues): (String, _) = (args.next("name")?, &mut host.call.borrow_mut().cues);
        host.meter.charge(name.len() + cues.effects.len() + cues.stopped.len())?;
        cues.effects.retain(|effect| effect.name != name);
        if !cues.stopped.contains(&name) {
            cues.stopped.push(name);
        }
        if cues.stopped.len() > limits::EFFECTS {
            return Err(ScriptError::too_many("effects in one command", limits::EFFECTS));
        }
        Ok(Vec::new())
    })?;
    effect.on_stack("play", |stack, host| {
        if host.drops_cues.get()
            && stack.top() == DATA
            && let Some(weight) = weigh(stack, DATA)
        {
            // It is charged as if it were copied, so that a run takes the same steps in every front end.
            host.meter.charge(weight.steps + STEPS_PER_VALUE_OF_DATA * (weight.size - 1))?;
            stack.pop(1);
            stack.push_nil();
        }
        call_plain(stack, host, "effect.play", 1, |args| play_effect(host, args))
    })
}

fn play_effect(host: &Host, args: &mut Args) -> Returns {
    host.require_rule(args.function)?;
    let effect = Effect { name: args.next("name")?, seconds: args.next("seconds")?, data: args.next("data")? };
    if !(0.0..=MOST_EFFECT_SECONDS).contains(&effect.seconds) {
        return Err(format!("effect.play: `seconds` must be from 0 to {MOST_EFFECT_SECONDS}").into());
    }
    host.meter.charge(STEPS_PER_VALUE_OF_DATA * effect.data.size() + effect.name.len())?;
    let effects = &mut host.call.borrow_mut().cues.effects;
    effects.push(Arc::new(effect));
    if effects.len() > limits::EFFECTS {
        Err(ScriptError::too_many("effects in one command", limits::EFFECTS))
    } else {
        Ok(Vec::new())
    }
}

pub fn install_sound(sound: &Namespace) -> mlua::Result<()> {
    sound.plain("play", |host, args| {
        host.require_rule(args.function)?;
        let name = check_sound(host, args.next("name")?, &BUILT_IN_SOUNDS)?;
        let options = args.options(&["volume", "pitch", "delay"])?;
        let volume = options.get::<f32>("volume")?.unwrap_or(1.0).clamp(0.0, 1.0);
        let pitch = options.get::<f32>("pitch")?.unwrap_or(1.0).clamp(0.25, 4.0);
        let delay = options.get::<f64>("delay")?.unwrap_or(0.0).clamp(0.0, MOST_EFFECT_SECONDS);
        let sounds = &mut host.call.borrow_mut().cues.sounds;
        sounds.push(Sound { name, volume, pitch, delay });
        if sounds.len() > limits::SOUNDS {
            Err(ScriptError::too_many("sounds in one command", limits::SOUNDS))
        } else {
            Ok(Vec::new())
        }
    })
}

/// A name with an extension is one of the game's assets; any other must be among `built_in`.
pub fn check_sound(host: &Host, name: String, built_in: &[&str]) -> Result<String, ScriptError> {
    if name.contains('.') {
        host.check_asset(&name, AssetKind::Sound)?;
    } else if !built_in.contains(&name.as_str()) {
        return Err(ValueError::unknown("sound", &name, built_in).into());
    }
    Ok(name)
}

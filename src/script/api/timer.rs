//! `timer`: rules that the run's clock calls.

use super::binding::{Namespace, Returns};
use crate::model::limits;
use crate::model::run::timers::{Timer, seconds};
use crate::model::text::did_you_mean;
use crate::model::value::Value;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::Args;

/// Arguments tell timers apart; the data itself belongs in `state`.
const MOST_ARGUMENT_VALUES: usize = 64;

pub fn install(timer: &Namespace) -> mlua::Result<()> {
    timer.plain("every", |host, args| set(host, args, true))?;
    timer.plain("after", |host, args| set(host, args, false))?;
    timer.plain("cancel", |host, args| {
        host.require_rule(args.function)?;
        let (rule, values) = identify(host, args)?;
        host.change_run(args.function, |run| run.timers.cancel(&rule, &values)).map(|()| Vec::new())
    })?;
    timer.plain("left", |host, args| read(host, args, |left_ms, _| seconds(left_ms)))?;
    timer.plain("progress", |host, args| {
        read(host, args, |left_ms, period_ms| (1.0 - left_ms as f64 / period_ms.max(1) as f64).max(0.0))
    })
}

fn identify(host: &Host, args: &mut Args) -> Result<(String, Vec<Value>), ScriptError> {
    let timers = host.read_run(args.function, |run| run.timers.0.len())?;
    let rule: String = args.next("rule")?;
    let rules = host.rules.get().map_or(&[][..], Vec::as_slice);
    if rules.binary_search(&rule).is_err() {
        return Err(format!("{}: there is no function game.{rule}{}", args.function, did_you_mean(&rule, rules)).into());
    }
    let values: Vec<Value> = args.values.by_ref().collect();
    let size: usize = values.iter().map(Value::size).sum();
    if size > MOST_ARGUMENT_VALUES {
        return Err(format!(
            "{}: a timer's arguments hold at most {MOST_ARGUMENT_VALUES} values; keep the rest in `state`",
            args.function
        )
        .into());
    }
    host.meter.charge(timers * (2 + size))?;
    Ok((rule, values))
}

fn set(host: &Host, args: &mut Args, repeats: bool) -> Returns {
    host.require_rule(args.function)?;
    let period_ms = (args.next::<f64>("seconds")? * 1000.0).round();
    let least = u64::from(repeats);
    if !(least as f64..=limits::TIMER_MS as f64).contains(&period_ms) {
        return Err(format!(
            "{}: `seconds` must be from {} to {}",
            args.function,
            seconds(least),
            seconds(limits::TIMER_MS)
        )
        .into());
    }
    let ((rule, values), period_ms) = (identify(host, args)?, period_ms as u64);
    let timers = host.change_run(args.function, |run| {
        run.timers.set(Timer {
            rule: rule.into(),
            args: values.into(),
            period_ms,
            due_ms: run.clock_ms + period_ms,
            repeats,
        });
        run.timers.0.len()
    })?;
    if timers > limits::TIMERS { Err(ScriptError::too_many("timers", limits::TIMERS)) } else { Ok(Vec::new()) }
}

/// What `measure` makes of the milliseconds left and the period, or nil if the timer is not set.
fn read(host: &Host, args: &mut Args, measure: fn(u64, u64) -> f64) -> Returns {
    let (rule, values) = identify(host, args)?;
    host.read_clock(args.function, |run| {
        let timer = run.timers.find(&rule, &values);
        vec![timer.map_or(Value::Nil, |timer| {
            Value::Float(measure(timer.due_ms.saturating_sub(run.clock_ms), timer.period_ms))
        })]
    })
}

//! The parts of `draw` that paint nothing: the view, and what the player's hand is doing.

use super::binding::{Returns, record, whole};
use crate::model::frame::Drag;
use crate::model::frame::view::View;
use crate::model::manifest::layout::Point;
use crate::model::run::command::Command;
use crate::model::value::Value;
use crate::script::host::Host;
use crate::script::plain::Args;

pub fn view(host: &Host, args: &mut Args) -> Returns {
    let first: Point = (args.next("top")?, args.next("left")?);
    let last: Point = (args.next("bottom")?, args.next("right")?);
    if last.0 < first.0 || last.1 < first.1 {
        return Err("draw.view takes top, left, bottom, right, with bottom and right the larger".into());
    }
    let options = args.options(&["follow", "fill"])?;
    let mut call = host.call.borrow_mut();
    let mut view = View { first, last, is_chosen: true, is_following: false, ..call.frame.view };
    match (options.get::<Point>("follow")?, options.get("fill")?.unwrap_or(false)) {
        (None, false) => {}
        (None, true) => return Err("draw.view: `fill` needs `follow`".into()),
        (Some(goal), fills) => {
            if fills && let Some(aspect) = call.scene.aspect {
                view = view.filling(aspect);
            }
            view = view.following(goal, call.run.as_ref().and_then(|run| run.board()), call.scene.glide);
        }
    }
    call.frame.view = view;
    Ok([view.first.0, view.first.1, view.last.0, view.last.1].map(number).into())
}

pub fn aspect(host: &Host, _: &mut Args) -> Returns {
    Ok(vec![number(host.call.borrow().scene.aspect.unwrap_or(1.0))])
}

pub fn seen(host: &Host, _: &mut Args) -> Returns {
    Ok(host.call.borrow().scene.seen.into_iter().flatten().flat_map(<[f32; 2]>::from).map(number).collect())
}

pub fn pointer(host: &Host, _: &mut Args) -> Returns {
    let scene = &host.call.borrow().scene;
    let [left, right, middle] = scene.buttons.map(Value::Bool);
    let (row, col) = scene.pointer.map(|(row, col)| (whole(row), whole(col))).unwrap_or_default();
    let mut found = vec![row, col, record([("left", left), ("right", right), ("middle", middle)])];
    if let Some(Command::Action { name, args }) = &scene.target {
        found.push(Value::list(std::iter::once(name.as_str().into()).chain(args.iter().cloned())));
    }
    Ok(found)
}

pub fn selected(host: &Host, _: &mut Args) -> Returns {
    Ok(host.call.borrow().scene.selected.map(|(row, col)| vec![whole(row), whole(col)]).unwrap_or_default())
}

pub fn best(host: &Host, _: &mut Args) -> Returns {
    let best = host.call.borrow().scene.best.map(Value::Float).unwrap_or_default();
    Ok(vec![best.as_whole().map_or(best, Value::Int)])
}

pub fn drag(host: &Host, _: &mut Args) -> Returns {
    let scene = &host.call.borrow().scene;
    Ok([scene.drag, scene.dropped].map(|drag| drag.map(described).unwrap_or_default()).into())
}

fn described(drag: Drag) -> Value {
    record([
        ("from", drag.from.into()),
        ("to", drag.to.map(Value::from).unwrap_or_default()),
        ("at", Value::list([drag.at.0, drag.at.1].map(number))),
        ("held", Value::Bool(drag.is_held)),
    ])
}

fn number(number: f32) -> Value {
    Value::Float(number.into())
}

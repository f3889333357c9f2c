//! `draw`: fills the frame that a front end later paints.

use mlua::{Lua, Value as LuaValue};

use super::binding::{Namespace, Returns, host_of};
use super::pictures::{emoji, image, pose};
use super::view;
use crate::grid::Grid;
use crate::model::frame::colour::Colour;
use crate::model::frame::{Figure, Item, Keeping, Look, Picture, Readout, Target, board};
use crate::model::limits;
use crate::model::manifest::layout::Point;
use crate::model::run::command::Command;
use crate::model::text::{Text, find_by_name, unknown};
use crate::model::value::Value;
use crate::script::error::ScriptError;
use crate::script::fault::raise;
use crate::script::host::Host;
use crate::script::phase::Phase;
use crate::script::plain::{Args, Fields, OneOrMore};
use crate::script::transfer;

/// Each one is painted, so many large ones would stall the window.
const MOST_GRIDS: usize = 64;

type Drawer = fn(&Host, &mut Args) -> Returns;

const DRAWERS: [(&str, Drawer); 21] = [
    ("grid", grid),
    ("cell", |host, args| {
        let (at, figure) = (args.point()?, Figure::Cell(args.next("value")?));
        add(host, figure, at, &args.options(&["size", "alpha", "action"])?, 1.0, None)
    }),
    ("rect", |host, args| {
        shape(host, args, Figure::Rect, &["size", "width", "height", "radius", "outline", "alpha", "action", "covers"])
    }),
    ("tile", |host, args| shape(host, args, Figure::Tile, &["size", "outline", "alpha", "action"])),
    ("circle", |host, args| shape(host, args, Figure::Circle, &["size", "outline", "alpha", "action"])),
    ("line", |host, args| {
        let (figure, colour) = (Figure::Line(args.next("points")?), args.next("colour")?);
        add(host, figure, (0.0, 0.0), &args.options(&["width", "alpha", "action"])?, 0.1, colour)
    }),
    ("polygon", |host, args| {
        let (figure, colour) = (Figure::Polygon(args.next("points")?), args.next("colour")?);
        add(host, figure, (0.0, 0.0), &args.options(&["outline", "alpha", "action"])?, 1.0, colour)
    }),
    ("text", |host, args| {
        let (at, figure, colour) = (args.point()?, Figure::Text(args.next("text")?), args.next("colour")?);
        add(host, figure, at, &args.options(&["size", "align", "alpha", "action"])?, 0.6, colour)
    }),
    ("emoji", |host, args| {
        let (at, picture) = (args.point()?, emoji(host, &args.next::<String>("name")?)?);
        add_picture(host, picture, at, &args.options(&IMAGE_OPTIONS[3..])?, 0.8)
    }),
    ("image", |host, args| {
        let (at, name, options) = (args.point()?, args.next::<String>("name")?, args.options(&IMAGE_OPTIONS)?);
        add_picture(host, image(host, &name, &options, options.get("frame")?)?, at, &options, 1.0)
    }),
    ("status", |host, args| readout(host, args, false)),
    ("summary", |host, args| readout(host, args, true)),
    ("note", |host, args| {
        host.call.borrow_mut().frame.note = args.next("text")?;
        Ok(Vec::new())
    }),
    ("view", view::view),
    ("aspect", view::aspect),
    ("seen", view::seen),
    ("focus", |host, args| {
        host.call.borrow_mut().frame.focus = Some(args.point()?);
        Ok(Vec::new())
    }),
    ("pointer", view::pointer),
    ("selected", view::selected),
    ("drag", view::drag),
    ("best", view::best),
];

/// An emoji takes all but the first three.
const IMAGE_OPTIONS: [&str; 12] =
    ["sheet", "frame", "crisp", "size", "width", "height", "angle", "flip_x", "flip_y", "tint", "alpha", "action"];

pub fn install(draw: &Namespace) -> mlua::Result<()> {
    for (name, drawer) in DRAWERS {
        draw.plain(name, move |host, args| require_drawing(host, args.function).and_then(|()| drawer(host, args)))?;
    }
    draw.raw("effects", effects)
}

fn require_drawing(host: &Host, function: &str) -> Result<(), ScriptError> {
    if host.status.phase.get() == Phase::Draw {
        Ok(())
    } else {
        Err(format!("`{function}` can only be used in game.draw").into())
    }
}

fn look(options: &Fields, usual_size: f32, colour: Option<Colour>) -> Result<Look, ScriptError> {
    let length = |name: &str, usual: f32| options.get::<f32>(name).map(|length| length.unwrap_or(usual).max(0.0));
    let size = length("size", usual_size)?;
    Ok(Look {
        colour: colour.unwrap_or(Colour::INK),
        width: length("width", size)?,
        height: length("height", size)?,
        radius: length("radius", 0.0)?,
        outline: length("outline", 0.0)?,
        alpha: length("alpha", 1.0)?.min(1.0),
        pose: pose(options)?,
        align: options.choice("align", &["left", "centre", "right"])?.map_or(0.5, |at| at as f32 / 2.0),
    })
}

/// The command that an `action` option stands for.
fn command(host: &Host, words: &[Value]) -> Result<Command, String> {
    let is_simple = |word: &Value| !matches!(word, Value::Table(_) | Value::Grid(_));
    let (Some(name), true) = (words.first().and_then(Value::as_str), words.iter().all(is_simple)) else {
        return Err("it is an action's name and then numbers, strings or booleans, such as { \"buy\", 2 }".into());
    };
    let actions = host.manifest.get().map_or(&[][..], |manifest| &manifest.actions);
    let action = find_by_name(actions, name, |action| &action.name)
        .ok_or_else(|| unknown("action", name, actions.iter().map(|action| &action.name)))?;
    action.split_flag(&words[1..])?;
    Ok(Command::Action { name: action.name.clone(), args: words[1..].to_vec() })
}

fn add(host: &Host, figure: Figure, at: Point, options: &Fields, usual_size: f32, colour: Option<Colour>) -> Returns {
    let look = look(options, usual_size, colour)?;
    let mut call = host.call.borrow_mut();
    let item = call.frame.items.len();
    if let Some(OneOrMore(words)) = options.get::<OneOrMore<Value>>("action")? {
        let command = command(host, &words).map_err(|fault| format!("`action` is wrong: {fault}"))?;
        call.frame_detail += words.iter().map(Value::size).sum::<usize>();
        call.frame.targets.push(Target { item, command });
    }
    if matches!(figure, Figure::Rect) && options.get("covers")? == Some(true) {
        call.frame.covers.push(item);
    }
    call.frame_detail += match &figure {
        Figure::Line(points) | Figure::Polygon(points) => points.len(),
        Figure::Text(text) => text.english.len() + text.others.values().map(String::len).sum::<usize>(),
        Figure::Grid(_) | Figure::Layer(..) => limits::FRAME_DETAIL / MOST_GRIDS,
        _ => 0,
    };
    if call.frame_detail > limits::FRAME_DETAIL {
        let most = limits::FRAME_DETAIL;
        return Err(ScriptError::Limit(format!(
            "too many draw calls: a frame holds {MOST_GRIDS} grids, or {most} points and characters"
        )));
    }
    if call.frame.items.len() == limits::DRAW_CALLS {
        return Err(ScriptError::too_many(
            "draw calls in one frame (draw.grid shows a whole grid in one)",
            limits::DRAW_CALLS,
        ));
    }
    call.frame.items.push(Item { figure, at, look });
    host.meter.charge(200).map(|()| Vec::new())
}

fn add_picture(host: &Host, picture: Picture, at: Point, options: &Fields, usual_size: f32) -> Returns {
    let untinted = Colour { light: [u8::MAX; 4], dark: [u8::MAX; 4] };
    add(host, Figure::Picture(picture), at, options, usual_size, Some(options.get("tint")?.unwrap_or(untinted)))
}

/// With no grid it draws every layer. A grid that is one of them is drawn as that layer.
fn grid(host: &Host, args: &mut Args) -> Returns {
    let given = args.next::<Option<Grid>>("grid")?;
    let options = args.options(&["row", "col", "size", "alpha", "action"])?;
    let at = (options.get("row")?.unwrap_or(1.0), options.get("col")?.unwrap_or(1.0));
    let (look, state) = (look(&options, 1.0, None)?, host.read_run(args.function, |run| run.state.clone())?);
    let manifest = host.manifest.get().ok_or("the game has not loaded")?;
    let layers = manifest.layers.iter().enumerate().filter_map(|(index, layer)| Some((index, layer.grid_in(&state)?)));
    let layers = layers.filter(|(_, grid)| given.as_ref().is_none_or(|given| given.is_clone_of(grid)));
    let motions = host.call.borrow().scene.motions.clone();
    let items: Vec<Item> =
        layers.flat_map(|(index, grid)| board::layer(manifest, index, grid, &motions, at, look)).collect();
    if items.is_empty() {
        let grid = given.ok_or("draw.grid needs a grid, since state.board is not one")?;
        return add(host, Figure::Grid(grid), at, &options, 1.0, None);
    }
    items.into_iter().try_for_each(|item| add(host, item.figure, item.at, &options, 1.0, None).map(drop))?;
    Ok(Vec::new())
}

fn shape(host: &Host, args: &mut Args, figure: Figure, options: &[&str]) -> Returns {
    let (at, colour) = (args.point()?, args.next("colour")?);
    add(host, figure, at, &args.options(options)?, 1.0, colour)
}

fn readout(host: &Host, args: &mut Args, is_summary: bool) -> Returns {
    let (label, value): (Text, Option<Text>) = (args.next("label")?, args.next("value")?);
    let options =
        args.options(if is_summary { &["emoji", "bar", "colour", "keep"] } else { &["emoji", "bar", "colour"] })?;
    let keeping = match options.get::<Value>("keep")? {
        None | Some(Value::Bool(false)) => None,
        Some(Value::Bool(true)) => Some(Keeping::OnlyWithScore),
        Some(_) => options.choice("keep", &["lowest", "highest"])?.map(|at| [Keeping::Lowest, Keeping::Highest][at]),
    };
    let emoji = options.get::<String>("emoji")?.map(|name| emoji(host, &name)).transpose()?;
    let bar = options.get::<f32>("bar")?.map(|bar| bar.clamp(0.0, 1.0));
    let frame = &mut host.call.borrow_mut().frame;
    let readouts = if is_summary { &mut frame.summary } else { &mut frame.status };
    readouts.push(Readout {
        label,
        value: value.unwrap_or_default().english,
        emoji,
        bar,
        colour: options.get("colour")?,
        keeping,
    });
    if readouts.len() > limits::STATUS_ITEMS {
        Err(ScriptError::too_many(&format!("calls of {}", args.function), limits::STATUS_ITEMS))
    } else {
        Ok(Vec::new())
    }
}

fn effects(lua: &Lua, host: &Host, name: LuaValue) -> Result<mlua::Function, ScriptError> {
    require_drawing(host, "draw.effects")?;
    let name = transfer::take(lua, host, &name).map_err(|error| error.under("draw.effects: argument 1"))?;
    let name: String = Args { function: "draw.effects", values: vec![name].into_iter() }.next("name")?;
    let mut looked_at = 0;
    let next = move |lua: &Lua, ()| {
        let host = host_of(lua)?;
        let found = host
            .call
            .borrow()
            .scene
            .effects
            .iter()
            .enumerate()
            .skip(looked_at)
            .find(|(_, (effect, _))| effect.name == name)
            .map(|(at, found)| (at, found.clone()));
        let Some((at, (effect, progress))) = found else { return Ok((None, LuaValue::Nil)) };
        looked_at = at + 1;
        Ok((Some(progress), transfer::give(lua, &host, &effect.data).map_err(|stop| raise(stop, lua, &host))?))
    };
    host.meter.charge(100 + host.call.borrow().scene.effects.len())?;
    Ok(lua.create_function_mut(next)?)
}

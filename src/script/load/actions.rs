//! Reads one entry of `game.actions`.

use crate::model::manifest::action::LARGEST_WRITTEN_VALUE;
use crate::model::manifest::input::Input;
use crate::model::manifest::map::default_char;
use crate::model::manifest::site::Site;
use crate::model::manifest::{Action, Cells, DECLARATIONS};
use crate::model::run::command::HOST_WORDS;
use crate::model::text::{Text, did_you_mean};
use crate::model::value::error::ValueError;
use crate::model::value::{Key, Value};
use crate::script::error::ScriptError;
use crate::script::plain::{Fields, OneOrMore, Plain};

const FIELDS: [&str; 16] = [
    "cell",
    "edge",
    "corner",
    "values",
    "args",
    "held",
    "on",
    "reach",
    "clamp",
    "from",
    "undo",
    "after_win",
    "people_only",
    "help",
    "label",
    "order",
];

/// `time_limit` as "Time limit".
pub fn label_for(name: &str) -> Text {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>().as_str().into()
}

pub fn check_name(what: &str, name: &str) -> Result<(), ScriptError> {
    if name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    {
        return Ok(());
    }
    Err(format!("{what}: a name is made of letters, digits and `_`, and starts with a letter").into())
}

/// Each input of each action, passing over what can't be read.
pub fn bindings_in(actions: &Value) -> Vec<(Input, String)> {
    let of_action = |(name, action): &(Key, Value)| {
        let bindings = read_bindings(action.as_table()?.field("on")?).ok()?;
        Some(Vec::from_iter(bindings.into_iter().map(|(input, _)| (input, name.to_string()))))
    };
    actions.as_table().map(|table| table.entries().filter_map(of_action).flatten().collect()).unwrap_or_default()
}

/// The action, and its place in the order. It goes without those of its inputs that are `given_up`.
pub fn read_action(
    name: &str,
    what: &str,
    value: &Value,
    rules: &[String],
    cells: &Cells,
    given_up: &[(Input, String)],
    taken: &mut Vec<(Input, String)>,
) -> Result<(f64, Action), ScriptError> {
    check_name(what, name)?;
    if HOST_WORDS.iter().chain(&DECLARATIONS).any(|word| word.eq_ignore_ascii_case(name)) {
        return Err(format!("{what}: `{name}` is a word of the host's, so an action needs another name").into());
    }
    if !rules.iter().any(|rule| rule == name) {
        return Err(format!("{what} needs a function game.{name}{}", did_you_mean(name, rules)).into());
    }
    let fields = Fields::new(what, value, &FIELDS)?;
    let mut bindings =
        read_bindings(&fields.get("on")?.unwrap_or_default()).map_err(|fault| fault.after(format!("{what}:")))?;
    let (site, values) = (read_site(what, &fields)?, fields.get::<Vec<i32>>("values")?.unwrap_or_default());
    bindings.extend(keys_that_write(&values, cells));
    let is_on = |wanted: Input| bindings.iter().any(|(input, _)| *input == wanted);
    let mut action = Action {
        name: name.to_owned(),
        takes_cell: site.is_some() || is_on(Input::Drag) || !values.is_empty(),
        site: site.unwrap_or_default(),
        values,
        is_for_people: fields.get("people_only")?.unwrap_or(false),
        is_drag: is_on(Input::Drag),
        reach: fields.get("reach")?,
        is_clamped: fields.get("clamp")?.unwrap_or(false),
        starts_on: fields.get::<OneOrMore<i32>>("from")?.map(|values| values.0),
        is_sweep: is_on(Input::Sweep) || is_on(Input::RightSweep),
        joins_undo: fields.choice("undo", &["join"])?.is_some(),
        is_after_win: fields.get("after_win")?.unwrap_or(false),
        args: fields.get::<Vec<Text>>("args")?.unwrap_or_default().into_iter().map(|name| name.english).collect(),
        is_held: fields.get("held")?.unwrap_or(false),
        bindings,
        help: fields.get("help")?.unwrap_or_default(),
        label: fields.get("label")?.unwrap_or_else(|| label_for(name)),
    };
    if action.writes() && action.args.is_empty() {
        action.args.push("value".into());
    }
    check_kind(&action).map_err(|fault| format!("{what}: {fault}"))?;
    action.bindings.retain(|(input, _)| !given_up.contains(&(input.clone(), name.to_owned())));
    for (input, args) in &action.bindings {
        if !(action.required_args()..=action.args.len()).contains(&args.len()) {
            return Err(format!(
                "{what}: `{}` is bound with {} arguments, but the action is `{}`",
                input.name(),
                args.len(),
                action.usage()
            )
            .into());
        }
        if let Some((_, other)) = taken.iter().find(|(bound, _)| bound == input && *input != Input::Button) {
            return Err(format!("the actions `{other}` and `{name}` are both on `{}`", input.name()).into());
        }
        taken.push((input.clone(), name.to_owned()));
    }
    Ok((fields.get("order")?.unwrap_or(f64::MAX), action))
}

fn read_site(what: &str, fields: &Fields) -> Result<Option<Site>, ScriptError> {
    let mut found = None;
    for site in [Site::Cell, Site::Edge, Site::Corner] {
        if fields.get(site.name())? == Some(true) && found.replace(site).is_some() {
            return Err(format!("{what}: an action takes only one of `cell`, `edge` and `corner`").into());
        }
    }
    Ok(found)
}

/// Each value has the key of its character, if there is one, and the keys that erase write 0.
fn keys_that_write(values: &[i32], cells: &Cells) -> Vec<(Input, Vec<Value>)> {
    let char_of = |value: i32| cells.get(&value).map_or_else(|| default_char(value), |style| style.char);
    let own = values.iter().map(|&value| (char_of(value).to_string(), value));
    let erasers =
        ["backspace", "delete", "0"].map(|key| (key.to_owned(), 0)).into_iter().filter(|_| !values.is_empty());
    let mut keys: Vec<(Input, Vec<Value>)> = Vec::new();
    for (input, value) in own.chain(erasers).filter_map(|(key, value)| Some((Input::parse(&key).ok()?, value))) {
        if keys.iter().all(|(taken, _)| *taken != input) {
            keys.push((input, vec![Value::Int(value.into())]));
        }
    }
    keys
}

/// `"space"`, `{ "click", "space" }` or `{ ["1"] = { 1 } }`, or a mix of the last two.
fn read_bindings(on: &Value) -> Result<Vec<(Input, Vec<Value>)>, ValueError> {
    let bare =
        |name: &Value| Ok((Input::parse(&String::read(name).map_err(|fault| fault.after("an input"))?)?, Vec::new()));
    let binding = |(key, value): &(Key, Value)| match key {
        Key::Int(_) => bare(value),
        Key::Text(_) => {
            let args = OneOrMore::<Value>::read(value)
                .ok()
                .filter(|args| args.0.iter().all(|arg| !matches!(arg, Value::Table(_) | Value::Grid(_))));
            Ok((
                Input::parse(&key.to_string())?,
                args.ok_or_else(|| format!("the arguments on `{key}` must be numbers, strings or booleans"))?.0,
            ))
        }
    };
    match on {
        Value::Nil => Ok(Vec::new()),
        Value::Table(table) => table.entries().map(binding).collect(),
        name => bare(name).map(|binding| vec![binding]),
    }
}

/// What can't go together in one action.
fn check_kind(action: &Action) -> Result<(), &'static str> {
    if action.is_drag && action.is_sweep {
        Err("an action can't be both a drag and a sweep")
    } else if action.is_held && (action.is_drag || action.is_sweep) {
        Err("a drag or a sweep can't be `held` too")
    } else if action.reach.is_some_and(|reach| reach == 0 || !action.is_drag) {
        Err("`reach` is for a drag, and is 1 or more")
    } else if (action.is_clamped || action.starts_on.is_some()) && !action.is_drag {
        Err("`clamp` and `from` are for a drag")
    } else if action.is_sweep && !action.takes_cell {
        Err("a sweep needs `cell = true`, `edge = true` or `corner = true`")
    } else if action.site != Site::Cell && (action.is_drag || action.is_held || action.writes()) {
        Err("an action on edges or corners can't be a drag, be `held` or have `values`")
    } else if action.writes() && (action.is_drag || action.has_flag() || action.args.len() != 1) {
        Err("an action with `values` takes a cell and a value, and can't be a drag, a sweep or `held`")
    } else if action.values.iter().any(|value| !(1..=LARGEST_WRITTEN_VALUE).contains(value)) {
        Err("`values` are from 1 to 30")
    } else if action.is_after_win && (action.takes_cell || action.is_held || action.required_args() > 0) {
        Err("an `after_win` action is a button, so it takes no cell or arguments, and can't be `held`")
    } else {
        Ok(())
    }
}

/// Only one action may have the pad of values, or be under way while a button is down.
pub fn check_buttons(actions: &[Action]) -> Result<(), (&str, String)> {
    if let [one, other, ..] = actions.iter().filter(|action| action.writes()).collect::<Vec<_>>()[..] {
        return Err((&other.name, format!("the actions `{}` and `{}` both have `values`", one.name, other.name)));
    }
    let left = [Input::Drag, Input::Sweep, Input::Click];
    for (button, inputs) in [("left", &left[..]), ("right", &[Input::RightSweep, Input::RightClick])] {
        let lasts = |action: &&Action| {
            let is_lasting = |input: &Input| action.is_held || !matches!(input, Input::Click | Input::RightClick);
            inputs.iter().any(|input| action.arguments_on(input).is_some() && is_lasting(input))
        };
        if let [one, other, ..] = actions.iter().filter(lasts).collect::<Vec<_>>()[..] {
            let (one, other) = (&one.name, &other.name);
            return Err((other, format!("the actions `{one}` and `{other}` both need the {button} button held down")));
        }
    }
    Ok(())
}

//! Turns what the scripts put on `game` into a [`Manifest`].

use std::collections::BTreeMap;
use std::sync::Arc;

use super::actions::{bindings_in, check_buttons, check_name, label_for, read_action};
use super::cells::{CellReader, PALETTE};
use crate::model::frame::BUILT_IN_TUNES;
use crate::model::limits;
use crate::model::manifest::input::Input;
use crate::model::manifest::layers::Layers;
use crate::model::manifest::options::{Kind, MAP, OptionSpec};
use crate::model::manifest::scoring::Scoring;
use crate::model::manifest::{Action, Cells, Clock, Manifest};
use crate::model::text::{Phrases, Text, did_you_mean, printable};
use crate::model::value::error::ValueError;
use crate::model::value::{Key, Table, Value};
use crate::script::api::cues::check_sound;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::{Fields, Plain, choice};

const SCORE_FIELDS: [&str; 5] = ["best", "format", "needs_win", "endless", "label"];

/// Reads declarations, and points a fault at the line that most likely holds it.
pub struct Reader<'a> {
    pub host: &'a Host,
    pub declared: &'a dyn Fn(&str) -> Result<Value, ScriptError>,
}

impl Reader<'_> {
    pub fn bindings(&self) -> Vec<(Input, String)> {
        bindings_in(&(self.declared)("actions").unwrap_or_default())
    }

    /// Of the game's `own` bindings, one gives way where a level or a mod has put another action on its input. So a
    /// game can take up a new key without breaking the mods that use it.
    pub fn manifest(
        &self,
        rules: &[String],
        own: &[(Input, String)],
        formats: Vec<String>,
    ) -> Result<Manifest, ScriptError> {
        if !rules.iter().any(|rule| rule == "start") {
            return Err(self
                .host
                .problem(Some((0, 1)), format!("the game has no function game.start{}", did_you_mean("start", rules)))
                .into());
        }
        let mut taken: Vec<(Input, String)> = Vec::new();
        let (mut given_up, added): (Vec<_>, Vec<_>) =
            self.bindings().into_iter().partition(|bound| own.contains(bound));
        given_up.retain(|(input, _)| *input != Input::Button && added.iter().any(|(other, _)| other == input));
        let cells = self.cells()?;
        let layers = Layers::new(&cells).map_err(|fault| self.locate(fault.into(), &["game.cells"]))?;
        let mut actions = self.each("actions", |key, what, value| {
            read_action(&key.to_string(), what, value, rules, &cells, &given_up, &mut taken)
        })?;
        actions.sort_by(|one, other| one.0.total_cmp(&other.0));
        let actions: Vec<Action> = actions.into_iter().map(|(_, action)| action).collect();
        check_buttons(&actions).map_err(|(name, fault)| self.locate(fault.into(), &["game.actions", name]))?;
        let clocks = [Clock::FromStart, Clock::FirstAction, Clock::Realtime];
        let manifest = Manifest {
            title: self.plain("title")?.unwrap_or_else(|| self.host.game.as_str().into()),
            about: self.plain("about")?.unwrap_or_default(),
            options: self.options()?,
            cells,
            layers,
            actions,
            scoring: self.one("score", read_scoring)?.unwrap_or_default(),
            score_label: self
                .one("score", |score| Ok(Fields::new("game.score", score, &SCORE_FIELDS)?.get("label")?))?
                .flatten(),
            endless: self.one("score", read_endless)?.unwrap_or_default(),
            clock: self
                .one("clock", |value| {
                    Ok(clocks[named("clock", choice(value, &["start", "first_action", "realtime"]))?])
                })?
                .unwrap_or_default(),
            hide_paused: self.plain("hide_paused")?.unwrap_or(false),
            formats,
            music: self
                .one("music", |value| check_sound(self.host, named("music", String::read(value))?, &BUILT_IN_TUNES))?,
            translations: self.each("translations", read_phrases)?.into_iter().collect(),
            ..Manifest::default()
        };
        manifest.check_characters().map_err(|(value, fault)| {
            self.locate(format!("game.cells[{value}]: {fault}").into(), &["game.cells", "\"&\""])
        })?;
        Ok(manifest)
    }

    fn cells(&self) -> Result<Cells, ScriptError> {
        let palette = self.one("cells", |cells| {
            let palette = cells.as_table().and_then(|cells| cells.field(PALETTE));
            named("cells.palette", palette.map(Plain::read).transpose())
        })?;
        let mut reader = CellReader::new(self.host, palette.flatten().unwrap_or_default());
        let cells = self.each("cells", |key, what, value| {
            (*key != PALETTE.into()).then(|| reader.read(key, what, value)).transpose()
        });
        Ok(cells?.into_iter().flatten().collect())
    }

    pub fn options(&self) -> Result<Vec<OptionSpec>, ScriptError> {
        let mut options = self.each("options", |key, what, value| read_option(key.to_string(), what, value))?;
        options.sort_by(|one, other| one.order.total_cmp(&other.order));
        Ok(options)
    }

    fn plain<T: Plain>(&self, name: &str) -> Result<Option<T>, ScriptError> {
        self.one(name, |value| named(name, T::read(value)))
    }

    fn one<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Value) -> Result<T, ScriptError>,
    ) -> Result<Option<T>, ScriptError> {
        let value =
            (self.declared)(name).and_then(|value| if value == Value::Nil { Ok(None) } else { read(&value).map(Some) });
        value.map_err(|stop| self.locate(stop, &[&format!("game.{name}")]))
    }

    fn each<T>(
        &self,
        name: &str,
        mut read: impl FnMut(&Key, &str, &Value) -> Result<T, ScriptError>,
    ) -> Result<Vec<T>, ScriptError> {
        let table: Arc<Table> = self.plain(name)?.unwrap_or_default();
        let root = format!("game.{name}");
        if table.len() > limits::DECLARATIONS {
            return Err(self.locate(format!("{root} has more than {} entries", limits::DECLARATIONS).into(), &[&root]));
        }
        let entry = |(key, value): &(Key, Value)| {
            let word = if let Key::Int(_) = key { key.path_step() } else { key.to_string() };
            read(key, &format!("{root}{}", key.path_step()), value).map_err(|stop| self.locate(stop, &[&root, &word]))
        };
        table.entries().map(entry).collect()
    }

    fn locate(&self, stop: ScriptError, words: &[&str]) -> ScriptError {
        let ValueError { message, word } = match stop {
            ScriptError::Error(message) => message.into(),
            ScriptError::ValueError(error) => *error,
            other => return other,
        };
        let words: Vec<&str> = words.iter().copied().chain(word.as_deref()).collect();
        self.host.problem(self.host.search(&words), &message).into()
    }
}

fn named<T>(name: &str, read: Result<T, ValueError>) -> Result<T, ScriptError> {
    read.map_err(|fault| fault.after(format!("game.{name}")).into())
}

fn read_scoring(value: &Value) -> Result<Scoring, ScriptError> {
    let fields = Fields::new("game.score", value, &SCORE_FIELDS)?;
    Ok(Scoring {
        lowest_is_best: fields.choice("best", &["highest", "lowest"])? == Some(1),
        is_time: fields.choice("format", &["number", "time"])? == Some(1),
        needs_win: fields.get("needs_win")?.unwrap_or(false),
    })
}

/// `true`, a table of options' values, or a list of such tables.
fn read_endless(score: &Value) -> Result<Vec<BTreeMap<String, Value>>, ScriptError> {
    let fields = Fields::new("game.score", score, &SCORE_FIELDS)?;
    Ok(match fields.get::<Value>("endless")? {
        None | Some(Value::Bool(false)) => Vec::new(),
        Some(Value::Bool(true)) => vec![BTreeMap::new()],
        Some(Value::Table(table)) if table.is_list() => fields.get("endless")?.unwrap_or_default(),
        Some(_) => Vec::from_iter(fields.get("endless")?),
    })
}

fn read_phrases(language: &Key, what: &str, value: &Value) -> Result<(String, Phrases), ScriptError> {
    let mut phrases = BTreeMap::<String, String>::read(value).map_err(|fault| fault.after(what))?;
    phrases.values_mut().for_each(|phrase| *phrase = printable(phrase));
    Ok((language.to_string(), Phrases(phrases)))
}

fn read_option(name: String, what: &str, value: &Value) -> Result<OptionSpec, ScriptError> {
    check_name(what, &name)?;
    let fields = Fields::new(
        what,
        value,
        &["default", "min", "max", "choices", "presets", "help", "label", "order", "live", "of_map", "personal"],
    )?;
    let choices: Vec<Value> = fields.get("choices")?.unwrap_or_default();
    let examples: Vec<Value> =
        ["default", "min", "max"].iter().map(|name| fields.get(name).ok().flatten().unwrap_or_default()).collect();
    let mut option = OptionSpec {
        kind: if name == MAP { Kind::Text } else { Kind::of(examples.iter().chain(&choices)) },
        default: examples[0].clone(),
        min: fields.get("min")?,
        max: fields.get("max")?,
        choices,
        presets: Vec::new(),
        help: fields.get("help")?.unwrap_or_default(),
        label: fields.get("label")?.unwrap_or_else(|| label_for(&name)),
        order: fields.get("order")?.unwrap_or(f64::MAX),
        is_live: fields.get("live")?.unwrap_or(false),
        is_personal: fields.get("personal")?.unwrap_or(false),
        is_of_map: fields.get("of_map")?.unwrap_or(false),
        name,
    };
    option.default = option.check(option.default.clone()).map_err(|fault| format!("the default of {fault}"))?;
    for (label, value) in fields.get::<Vec<(Value, Value)>>("presets")?.unwrap_or_default() {
        let label = Text::read(&label).map_err(|fault| fault.after(format!("{what}: a preset's name")))?;
        option.presets.push((label, option.check(value).map_err(|fault| format!("a preset of {fault}"))?));
    }
    Ok(option)
}

//! Reads packs of levels, and the labels of packs and mods.

use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::{Function, Value as LuaValue};

use crate::content::source::Source;
use crate::model::fingerprint::fingerprint;
use crate::model::limits;
use crate::model::manifest::pack::{ABOUT, AUTHOR, ENDING, LOCKED, Label, Pack, TITLE};
use crate::model::text::Text;
use crate::model::value::Value;
use crate::script::error::ScriptError;
use crate::script::fault::placeless_message;
use crate::script::plain::Plain;
use crate::script::transfer;
use crate::script::vm::Vm;

/// A shorter one is quicker to read again than to prove the same.
const FEWEST_BYTES_TO_CACHE: usize = 2000;

/// The pack that `read` makes of `source`, if it is one. `read` must record the source.
pub fn remembered(
    vm: &Vm,
    source: Source,
    read: impl FnOnce(Source) -> Result<Option<Arc<Pack>>, ScriptError>,
) -> Result<Option<Arc<Pack>>, ScriptError> {
    if source.text.len() < FEWEST_BYTES_TO_CACHE {
        return read(source);
    }
    let host = &vm.host;
    let key = fingerprint([&*host.fingerprint()?, &source.extension(), &source.text]);
    if let Some(pack) = host.library.packs.find(&key) {
        host.add_source(source);
        return Ok(Some(pack));
    }
    let game = vm.lua.create_registry_value(vm.api.raw_get::<LuaValue>("game")?)?;
    let files = || host.sources.borrow().len() + host.data_files.borrow().len();
    let (census, files_before) = (vm.census(&game)?, files());
    let Some(pack) = read(source)? else { return Ok(None) };
    // What does more than return a list must run each time.
    if files() == files_before + 1 && vm.census(&game)?.holders == census.holders {
        host.library.packs.keep(key, pack.clone());
    }
    Ok(Some(pack))
}

/// A reader blames the file, rather than itself, with `error("line 3: cause", 0)`. The line may be left out.
pub fn call_reader(reader: &Function, source: &Source) -> Result<(LuaValue, LuaValue), ScriptError> {
    reader.call(&*source.text).map_err(|error| {
        let Some(message) = placeless_message(&error) else { return error.into() };
        let numbered = message.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
        match numbered.and_then(|(line, cause)| Some((line.parse().ok()?, cause))) {
            Some((line, cause)) => source.problem(Some(line), cause).into(),
            None => source.problem(None, message).into(),
        }
    })
}

pub fn of_results(vm: &Vm, (levels, label): (LuaValue, LuaValue)) -> Result<Arc<Pack>, ScriptError> {
    let levels = transfer::take(&vm.lua, &vm.host, &levels).map_err(|error| error.under("the pack"))?;
    let mut levels: Vec<BTreeMap<String, Value>> =
        Plain::read(&levels).map_err(|fault| format!("a pack is a list of option tables, and this one {fault}"))?;
    // These stay with their places when levels are moved.
    for (name, places) in [(LOCKED, 0..levels.len()), (ENDING, levels.len().saturating_sub(1)..levels.len())] {
        if let Some(value) = field_of(vm, &label, name).and_then(Value::unless_nil) {
            levels[places].iter_mut().for_each(|level| _ = level.entry(name.into()).or_insert_with(|| value.clone()));
        }
    }
    let titled = |options: BTreeMap<String, Value>| {
        let title = options.get(TITLE).and_then(|title| Text::read(title).ok());
        (options, title)
    };
    match levels.len() {
        0 => Err("holds no level".into()),
        count if count > limits::PACK_LEVELS => Err(ScriptError::too_many("levels in one pack", limits::PACK_LEVELS)),
        _ => Ok(Arc::new(Pack { label: read_label(vm, &label), levels: levels.into_iter().map(titled).collect() })),
    }
}

fn field_of(vm: &Vm, returned: &LuaValue, name: &str) -> Option<Value> {
    transfer::take(&vm.lua, &vm.host, &returned.as_table()?.raw_get(name).ok()?).ok()
}

/// A script may return anything, so what is no label is passed over.
pub fn read_label(vm: &Vm, returned: &LuaValue) -> Label {
    let field = |name: &str| Text::read(&field_of(vm, returned, name)?).ok();
    Label { title: field(TITLE), about: field(ABOUT), author: field(AUTHOR) }
}

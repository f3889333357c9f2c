//! Finding and running the files that `require` asks for.

use mlua::{Function, Lua, Table, Value as LuaValue};

use super::binding::Namespace;
use crate::content::library::{INSTALLED, SHARED};
use crate::content::names::is_plain_name;
use crate::model::text::did_you_mean;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::phase::Phase;
use crate::script::vm::chunk::compile;
use crate::script::vm::serial;

/// It starts the key of a library whose name one of the game's own files has too.
const HIDDEN: &str = "lib:";

pub fn install(natives: &Namespace) -> mlua::Result<()> {
    natives.raw("module_key", module_key)?;
    natives.raw("find_module", find_module)?;
    natives.raw("run_loader", run_loader)
}

/// The game's own comes first.
fn folders(host: &Host) -> [String; 3] {
    let own = format!("scripts/{}", host.game);
    [own.clone(), format!("{own}/{INSTALLED}/{SHARED}"), format!("scripts/{SHARED}")]
}

fn file_in(folders: &[String], host: &Host, path: &str) -> Option<String> {
    let in_folders = |ending| folders.iter().map(move |folder| format!("{folder}/{path}{ending}"));
    [".lua", "/init.lua"].into_iter().flat_map(in_folders).find(|file| host.library.has(file))
}

/// Its key in `package.loaded`, and its name with dots. `a.b`, `a/b` and `a/b.lua` are one module.
fn module_key(_: &Lua, host: &Host, (name, is_for_library): (LuaValue, bool)) -> Result<(String, String), ScriptError> {
    let name = name.as_string().filter(|name| name.as_bytes().len() < 256);
    let name = name.ok_or("`require` takes the name of a file")?.to_string_lossy();
    let path = name.strip_suffix(".lua").unwrap_or(&name).replace('.', "/");
    if !is_plain_name(&path) {
        return Ok((name.clone(), name));
    }
    let is_in_both = || {
        let folders = folders(host);
        file_in(&folders[..1], host, &path).is_some() && file_in(&folders[1..], host, &path).is_some()
    };
    host.meter.charge(if is_for_library { 2000 } else { 0 })?;
    let dotted = path.replace('/', ".");
    Ok((if is_for_library && is_in_both() { format!("{HIDDEN}{dotted}") } else { dotted.clone() }, dotted))
}

/// The compiled file, or why there is none.
fn find_module(lua: &Lua, host: &Host, key: String) -> Result<LuaValue, ScriptError> {
    host.meter.charge(20_000)?;
    let (all, name) = (folders(host), key.strip_prefix(HIDDEN).unwrap_or(&key));
    let (folders, path) = (&all[usize::from(name != key)..], name.replace('.', "/"));
    let fault = |why: String| Ok(LuaValue::String(lua.create_string(format!("can't require `{name}`: {why}"))?));
    if !is_plain_name(&path) {
        return fault(format!("only files in the game's folder and in scripts/{SHARED}/ can be required"));
    }
    let Some(file) = file_in(folders, host, &path) else {
        if ["debug", "io", "os", "package"].contains(&name) {
            return fault("Gridling leaves that library out".into());
        }
        let files = folders.iter().flat_map(|folder| host.library.children(folder));
        let advice = did_you_mean(name, files.filter_map(|(file, _)| Some(file.strip_suffix(".lua")?.to_owned())));
        return fault(format!("there is no {path}.lua in {}/ or {}/{advice}", all[0], all[2]));
    };
    let module = serial::uncounted(|| compile(lua, host, host.library.read(&file)?))?;
    if file.split('/').any(|folder| folder == SHARED) {
        module.set_environment(lua.named_registry_value::<Table>("helpers")?.raw_get("library_globals")?)?;
    }
    Ok(LuaValue::Function(module))
}

/// A module loads the same way whether the top of a script or a rule asks for it.
fn run_loader(
    _: &Lua,
    host: &Host,
    (loader, name, extra): (Function, String, LuaValue),
) -> Result<LuaValue, ScriptError> {
    let phase = host.status.phase.replace(Phase::Loading);
    let load = || if extra.is_nil() { loader.call(name) } else { loader.call((name, extra)) };
    let result = if phase == Phase::Loading { load() } else { serial::counting(&host.next_loaded_serial, load) };
    host.status.phase.set(phase);
    Ok(result?)
}

//! Finding and running the files that `require` asks for.

use mlua::{Lua, Table, Value as LuaValue};

use super::binding::Namespace;
use crate::content::library::{INSTALLED, SHARED};
use crate::content::names::is_plain_name;
use crate::model::text::did_you_mean;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::phase::Phase;
use crate::script::vm::chunk::compile;

pub fn install(natives: &Namespace) -> mlua::Result<()> {
    natives.raw("module_name", |_, _, name: LuaValue| module_name(&name))?;
    natives.raw("run_module", run_module)
}

/// `a.b`, `a/b` and `a/b.lua` are one module.
fn module_name(name: &LuaValue) -> Result<String, ScriptError> {
    let name = name
        .as_string()
        .filter(|name| name.as_bytes().len() < 256)
        .ok_or("`require` takes the name of a file")?
        .to_string_lossy();
    let path = name.strip_suffix(".lua").unwrap_or(&name).replace('.', "/");
    if is_plain_name(&path) {
        Ok(path)
    } else {
        Err(format!("can't require `{name}`: only files in the game's folder and in scripts/{SHARED}/ can be required")
            .into())
    }
}

/// A file loads the same way whether the top of a script or a rule asks for it.
fn run_module(lua: &Lua, host: &Host, name: String) -> Result<LuaValue, ScriptError> {
    host.meter.charge(20_000)?;
    let own = format!("scripts/{}", host.game);
    let folders = [own.clone(), format!("{own}/{INSTALLED}/{SHARED}"), format!("scripts/{SHARED}")];
    let in_folders = |ending| folders.each_ref().map(|folder| format!("{folder}/{name}{ending}"));
    let Some(file) = [".lua", "/init.lua"].into_iter().flat_map(in_folders).find(|file| host.library.has(file)) else {
        if ["debug", "io", "os", "package"].contains(&name.as_str()) {
            return Err(format!("can't require `{name}`: Gridling leaves that library out").into());
        }
        let files = folders.iter().flat_map(|folder| host.library.children(folder));
        let advice = did_you_mean(&name, files.filter_map(|(file, _)| Some(file.strip_suffix(".lua")?.to_owned())));
        return Err(format!(
            "can't require `{name}`: there is no {name}.lua in {}/ or {}/{advice}",
            folders[0], folders[2]
        )
        .into());
    };
    let module = compile(lua, host, host.library.read(&file)?)?;
    if file.split('/').any(|folder| folder == SHARED) {
        module.set_environment(lua.named_registry_value::<Table>("helpers")?.raw_get("library_globals")?)?;
    }
    let phase = host.status.phase.replace(Phase::Loading);
    let result = module.call(name.replace('/', "."));
    host.status.phase.set(phase);
    Ok(result?)
}

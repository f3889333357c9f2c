//! The Lua API, a file for each global. A binding converts its arguments and calls `grid` or
//! `model`; it holds no logic of its own.

mod assets;
mod base;
mod binding;
pub mod cues;
mod draw;
pub mod grid;
mod laziness;
mod modules;
pub mod pictures;
pub mod puzzle;
mod random;
mod run;
mod strings;
mod tables;
mod timer;
mod view;
mod xml;

use std::rc::Rc;

use mlua::{Lua, Table};

use super::host::Host;
use binding::Namespace;

type Install = fn(&Namespace) -> mlua::Result<()>;

const NAMESPACES: [(&str, Install); 8] = [
    ("Grid", grid::methods::install),
    ("assets", assets::install),
    ("draw", draw::install),
    ("effect", cues::install_effect),
    ("random", random::install),
    ("run", run::install),
    ("sound", cues::install_sound),
    ("timer", timer::install),
];

/// A table of Gridling's own globals.
pub fn namespaces(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let (api, raiser) = (lua.create_table()?, &binding::raiser(lua, host.clone())?);
    for (name, install) in NAMESPACES {
        let namespace = Namespace { lua, host, name, table: lua.create_table()?, raiser };
        install(&namespace)?;
        api.raw_set(name, namespace.table)?;
    }
    Ok(api)
}

/// What the prelude builds the standard functions from.
pub fn natives(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let raiser = &binding::raiser(lua, host.clone())?;
    let natives = Namespace { lua, host, name: "math", table: lua.create_table()?, raiser };
    laziness::install(&natives)?;
    base::install(&natives)?;
    modules::install(&natives)?;
    grid::methods::install_members(&natives)?;
    strings::install(&natives)?;
    tables::install(&natives)?;
    random::install_math(&natives)?;
    Ok(natives.table)
}

//! A Lua VM with no way out: only pure libraries, a limit on memory, and a hook that counts steps.

pub mod census;
pub mod chunk;
pub mod meter;
pub mod pattern;
pub mod registry;
pub mod serial;
pub mod slot;
pub mod stack;
mod stack_layout;
pub mod tracer;

use std::rc::Rc;

use mlua::state::GcMode;
use mlua::{HookTriggers, Lua, LuaOptions, RegistryKey, StdLib, Table, VmState};

use super::api;
use super::error::ScriptError;
use super::fault::{PRELUDE, current_place, raise, unwind};
use super::host::{Call, Host, SourceLine};
use super::phase::Phase;
use super::printer::Printer;
use crate::content::library::Library;
use crate::model::limits;
use crate::model::value::census::Census;
use chunk::helper;
use registry::Registry;
use stack::{At, Heap, Stack};

const PRELUDE_PARTS: [&str; 9] = [
    include_str!("../prelude/kit.lua"),
    include_str!("../prelude/base.lua"),
    include_str!("../prelude/modules.lua"),
    include_str!("../prelude/walking.lua"),
    include_str!("../prelude/coroutines.lua"),
    include_str!("../prelude/tables.lua"),
    include_str!("../prelude/strings.lua"),
    include_str!("../prelude/globals.lua"),
    include_str!("../prelude/libraries.lua"),
];
const INSTRUCTIONS_PER_TICK: u32 = 128;
/// Above this, single instructions can be slow and memory can run out, so each tick looks closer.
const HEAVY_BYTES: usize = 8 << 20;

pub struct Vm {
    pub lua: Lua,
    pub host: Rc<Host>,
    /// The globals that scripts may read.
    pub api: Table,
    /// Those, and the functions of the prelude that the host calls, with `walks`: the key orders that `next` is using.
    kept: [RegistryKey; 2],
}

impl Vm {
    pub fn new(library: Library, game: String, printer: Rc<Printer>) -> mlua::Result<Self> {
        serial::restart_at(serial::FIRST_OF_LOADING);
        let libraries = StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let host = Rc::new(Host::new(library, game, printer, Registry::new(&lua)?));
        lua.set_app_data(host.clone());
        let api = api::namespaces(&lua, &host)?;
        let helpers = lua.create_table()?;
        let kit =
            lua.create_table_from([("api", &api), ("native", &api::natives(&lua, &host)?), ("helpers", &helpers)])?;
        for part in PRELUDE_PARTS {
            lua.load(part).set_name(format!("={PRELUDE}")).call::<()>(&kit)?;
        }
        lua.set_named_registry_value("helpers", &helpers)?;
        // Nearly all that a call makes is garbage when it ends.
        lua.gc_set_mode(GcMode::Generational(Default::default()));
        lua.set_memory_limit(limits::LUA_BYTES)?;
        install_hook(&lua, host.clone())?;
        let kept = [lua.create_registry_value(&api)?, lua.create_registry_value(&helpers)?];
        host.next_loaded_serial.set(serial::next());
        Ok(Self { lua, host, api, kept })
    }

    /// Runs `work` under fresh limits. Every call into a script goes through here.
    pub fn enter<T>(
        &self,
        phase: Phase,
        call: Call,
        steps: u64,
        work: impl FnOnce() -> Result<T, ScriptError>,
    ) -> Result<T, (ScriptError, Option<SourceLine>)> {
        let host = &self.host;
        host.status.phase.set(phase);
        host.calls_made.update(|calls| calls + 1);
        host.meter.start(steps);
        host.call.replace(call);
        host.status.hungry_place.set(None);
        host.status.has_read_clock.set(false);
        let result = self.prepare().and_then(|()| {
            serial::restart_at(serial::FIRST_OF_CALL);
            if phase == Phase::Loading { serial::counting(&host.next_loaded_serial, work) } else { work() }
        });
        host.registry.end_call();
        let fatal = host.status.fatal.take();
        let failure = match result {
            Ok(value) if fatal.is_none() => return Ok(value),
            Ok(_) => fatal.unwrap_or((ScriptError::too_long(), None)),
            Err(stop) => fatal.unwrap_or_else(|| unwind(stop, host)),
        };
        if self.lua.used_memory() > HEAVY_BYTES {
            self.lua.gc_collect().ok();
        }
        Err(failure)
    }

    /// Makes the values at these places the globals `state` and `profile`.
    pub fn set_memory(&self, heap: &Heap, state: At, profile: Option<At>) {
        let [api, helpers] = &self.kept;
        let profile = profile.map(|at| (api, "profile", Some(at)));
        for (table, name, value) in [(api, "state", Some(state)), (helpers, "walks", None)].into_iter().chain(profile) {
            heap.push_kept(table);
            heap.push_text(name.as_bytes());
            value.map_or_else(|| heap.push_nil(), |at| heap.push_copy(at));
            heap.set(-3);
            heap.pop(1);
        }
    }

    /// What the scripts hold outside `state`. `game` is what that table held when it was frozen.
    pub fn census(&self, game: &RegistryKey) -> Result<Census, ScriptError> {
        let [api, helpers] = &self.kept;
        Stack::of(&self.lua, |stack| {
            stack.allocating(|heap| {
                let first = heap.top() + 1;
                for table in [game, api, helpers] {
                    heap.push_kept(table);
                }
                heap.push_text(b"modules");
                heap.get(-2);
                Ok(census::take(heap, first, heap.top(), first + 1, self.host.registry.watch_address))
            })
        })
    }

    /// The hook starts its count afresh, so a call takes the same steps whatever came before it.
    fn prepare(&self) -> Result<(), ScriptError> {
        if self.host.status.is_disarmed.take() {
            self.lua.remove_global_hook();
            helper(&self.lua, "rearm")?.call::<()>(())?;
            install_hook(&self.lua, self.host.clone())?;
        }
        Stack::of(&self.lua, |stack| {
            stack.restart_hook();
            Ok(())
        })
    }
}

fn install_hook(lua: &Lua, host: Rc<Host>) -> mlua::Result<()> {
    lua.set_global_hook(HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_TICK), move |lua, _| {
        let is_heavy = lua.used_memory() > HEAVY_BYTES;
        if is_heavy {
            host.status.hungry_place.set(current_place(lua, &host));
        }
        let doomed = host.status.fatal.borrow().as_ref().map(|fatal| fatal.0.clone());
        let Some(stop) = doomed.or_else(|| host.meter.tick(INSTRUCTIONS_PER_TICK as usize, is_heavy).err()) else {
            return Ok(VmState::Continue);
        };
        let error = raise(stop, lua, &host);
        host.status.is_disarmed.set(true);
        helper(lua, "disarm")?.call::<()>(())?;
        Err(error)
    })
}

//! Lua's own stack, reached without mlua's checks and handles, which cost several times the work of a small call.
//! This is all the `unsafe` of the VM. `tests/it/twin.rs` and `stock.rs` do the same jobs through safe mlua, and compare.
//!
//! Two rules keep it sound:
//! - A Lua error must never jump over Rust code. So nothing here raises one, except [`trampoline`] once its
//!   function has returned. What allocates is on [`Heap`], which exists only while the memory limit is lifted.
//! - Callers pass places that are on the stack and hold what the method needs, and [`Stack::reserve`] before they
//!   push more than a few values.

#![expect(unsafe_code, reason = "a command's cost is mostly that of crossing between Lua and Rust")]

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::ffi::{c_int, c_uint, c_void};
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, RegistryKey, Value as LuaValue};

use crate::model::limits;
use crate::script::error::ScriptError;

unsafe extern "C-unwind" {
    /// Lua's interface can size only a new table, and `#` on a list with holes depends on that size.
    fn luaH_resize(state: *mut lua_State, table: *const c_void, listed: c_uint, others: c_uint);
    /// How many items a table keeps side by side, and where one is. The interface moves them only one at a time.
    fn luaH_realasize(table: *const c_void) -> c_uint;
    fn luaH_getint(table: *const c_void, place: i64) -> *mut u8;
}

/// A place on the stack: from 1 at the bottom, or from -1 at the top.
pub type At = c_int;

pub struct Stack<'a>(*mut lua_State, PhantomData<&'a Lua>);

/// The stack, while it may allocate.
pub struct Heap<'a>(Stack<'a>);

pub enum Item<'a> {
    Nil,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(&'a [u8]),
    Table,
    Other,
}

/// How a native function ends.
pub enum Exit {
    /// With this many values from the top of the stack.
    Return(usize),
    /// By calling its partner, which raises an error that has a traceback.
    Fail,
    /// By raising an error that is quick, and says nothing.
    Abandon,
    /// By raising an error as Lua itself would: text that starts with the caller's place.
    Raise(&'static std::ffi::CStr),
    /// By leaving its arguments to its partner, a function of stock Lua.
    Stock,
}

/// A Rust value in Lua's keeping. Scripts make no userdata, so only mlua's must be told from it.
#[repr(C)]
struct Held {
    tag: usize,
    kind: TypeId,
    value: Option<Rc<dyn Any>>,
}

const TAG: usize = 0x6772_6964;

/// Owns the native functions for as long as the VM lives.
#[derive(Default)]
struct Natives(Vec<Rc<dyn Any>>);

/// A Lua function that runs `body`.
pub fn native<F: Fn(&Stack) -> Exit + 'static>(lua: &Lua, partner: &Function, body: F) -> mlua::Result<Function> {
    let body = Rc::new(body);
    let mut natives = lua.remove_app_data::<Natives>().unwrap_or_default();
    natives.0.push(body.clone());
    lua.set_app_data(natives);
    let address = mlua::LightUserData(Rc::as_ptr(&body).cast_mut().cast());
    unsafe { lua.exec_raw((address, partner), |state| ffi::lua_pushcclosure(state, trampoline::<F>, 2)) }
}

unsafe extern "C-unwind" fn trampoline<F: Fn(&Stack) -> Exit>(state: *mut lua_State) -> c_int {
    unsafe {
        let body = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<F>();
        match body(&Stack(state, PhantomData)) {
            Exit::Return(count) => count as c_int,
            Exit::Stock => ffi::lua_tocfunction(state, ffi::lua_upvalueindex(2)).map_or(0, |stock| stock(state)),
            Exit::Raise(cause) => ffi::luaL_error(state, c"%s".as_ptr(), cause.as_ptr()),
            Exit::Abandon => {
                ffi::lua_settop(state, 0);
                ffi::lua_pushlightuserdata(state, std::ptr::null_mut());
                ffi::lua_error(state)
            }
            Exit::Fail => {
                ffi::lua_settop(state, 0);
                ffi::lua_pushvalue(state, ffi::lua_upvalueindex(2));
                ffi::lua_call(state, 0, 0);
                0
            }
        }
    }
}

/// The `__gc` of whatever [`Heap::push_held`] makes.
pub fn finaliser(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn let_go(state: *mut lua_State) -> c_int {
        drop(unsafe { (*ffi::lua_touserdata(state, 1).cast::<Held>()).value.take() });
        0
    }
    unsafe { lua.create_c_function(let_go) }
}

/// Gives an error its traceback, as mlua does, unless it has one or needs none.
unsafe extern "C-unwind" fn add_traceback(state: *mut lua_State) -> c_int {
    unsafe {
        if ffi::lua_isuserdata(state, 1) == 0 || Stack(state, PhantomData).holder(1).is_some() {
            ffi::luaL_traceback(state, state, ffi::luaL_tolstring(state, 1, std::ptr::null_mut()), 0);
        }
    }
    1
}

type Pairs = RefCell<std::vec::IntoIter<(i32, i32)>>;

unsafe extern "C-unwind" fn next_pair(state: *mut lua_State) -> c_int {
    let stack = Stack(state, PhantomData);
    let pair = stack.held::<Pairs>(ffi::lua_upvalueindex(1)).and_then(|pairs| pairs.borrow_mut().next());
    for part in <[_; 2]>::from(pair.unzip()) {
        stack.push_whole_or_nil(part);
    }
    2
}

impl Stack<'_> {
    /// Runs `work` on the running thread's stack, and leaves that as it was.
    pub fn of<T>(lua: &Lua, work: impl FnOnce(&Stack) -> Result<T, ScriptError>) -> Result<T, ScriptError> {
        let stack = Stack(lua.exec_raw_lua(|raw| raw.state()), PhantomData);
        let top = stack.top();
        let result = stack.reserve(0).and_then(|()| work(&stack));
        stack.set_top(top);
        result
    }

    fn lua(&self) -> &Lua {
        unsafe { Lua::get_or_init_from_ptr(self.0) }
    }

    /// Runs `work` with the memory limit lifted, and checks the limit afterwards.
    pub fn allocating<T, E: From<ScriptError>>(&self, work: impl FnOnce(&Heap) -> Result<T, E>) -> Result<T, E> {
        let (lua, heap) = (self.lua(), Heap(Stack(self.0, PhantomData)));
        let limit = lua.set_memory_limit(0).map_err(ScriptError::from)?;
        let result = work(&heap);
        if lua.used_memory() > limits::LUA_BYTES {
            heap.collect_garbage();
        }
        lua.set_memory_limit(limit).map_err(ScriptError::from)?;
        if lua.used_memory() > limits::LUA_BYTES { Err(ScriptError::out_of_memory().into()) } else { result }
    }

    /// Makes room for `count` values and a dozen more.
    #[inline]
    pub fn reserve(&self, count: usize) -> Result<(), ScriptError> {
        let has_room =
            c_int::try_from(count + 12).is_ok_and(|count| unsafe { ffi::lua_checkstack(self.0, count) } != 0);
        if has_room { Ok(()) } else { Err("stack overflow".into()) }
    }

    /// Starts the step hook's count afresh.
    pub fn restart_hook(&self) {
        let state = self.0;
        unsafe {
            ffi::lua_sethook(state, ffi::lua_gethook(state), ffi::lua_gethookmask(state), ffi::lua_gethookcount(state))
        }
    }

    /// Calls the function below `args` arguments, and leaves its first result on top. It needs the stack of [`Self::of`].
    pub fn call(&self, args: usize) -> Result<(), ScriptError> {
        let handler = self.top() - args as At;
        let status = unsafe {
            ffi::lua_pushcfunction(self.0, add_traceback);
            ffi::lua_insert(self.0, handler);
            ffi::lua_pcall(self.0, args as c_int, 1, handler)
        };
        if status == ffi::LUA_OK {
            return Ok(());
        }
        Err(ScriptError::Lua(match self.pop_value() {
            _ if status == ffi::LUA_ERRMEM => mlua::Error::MemoryError(String::new()),
            LuaValue::Error(error) => *error,
            LuaValue::String(text) => mlua::Error::RuntimeError(text.to_string_lossy()),
            _ => mlua::Error::RuntimeError(String::new()),
        }))
    }

    /// It needs the stack of [`Self::of`].
    pub fn push_value(&self, value: &LuaValue) -> Result<(), ScriptError> {
        Ok(self.lua().exec_raw_lua(|raw| unsafe { raw.push_value(value) })?)
    }

    /// It needs the stack of [`Self::of`].
    pub fn pop_value(&self) -> LuaValue {
        self.lua().exec_raw_lua(|raw| unsafe { raw.pop_value() })
    }

    #[inline]
    pub fn top(&self) -> At {
        unsafe { ffi::lua_gettop(self.0) }
    }

    #[inline]
    pub fn set_top(&self, top: At) {
        unsafe { ffi::lua_settop(self.0, top) }
    }

    #[inline]
    pub fn pop(&self, count: At) {
        self.set_top(-1 - count);
    }

    /// Text is borrowed from Lua, so it must stay on the stack while it is used.
    #[inline]
    pub fn item(&self, at: At) -> Item<'_> {
        unsafe {
            match ffi::lua_type(self.0, at) {
                ffi::LUA_TNONE | ffi::LUA_TNIL => Item::Nil,
                ffi::LUA_TBOOLEAN => Item::Flag(ffi::lua_toboolean(self.0, at) != 0),
                ffi::LUA_TNUMBER => {
                    self.whole(at).map_or_else(|| Item::Number(ffi::lua_tonumber(self.0, at)), Item::Whole)
                }
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(self.0, at, &mut length);
                    Item::Text(std::slice::from_raw_parts(start.cast(), length))
                }
                ffi::LUA_TTABLE => Item::Table,
                _ => Item::Other,
            }
        }
    }

    #[inline]
    pub fn whole(&self, at: At) -> Option<i64> {
        unsafe { (ffi::lua_isinteger(self.0, at) != 0).then(|| ffi::lua_tointeger(self.0, at)) }
    }

    /// As messages name the type.
    pub fn type_name(&self, at: At) -> &'static str {
        match unsafe { ffi::lua_type(self.0, at) } {
            ffi::LUA_TNUMBER if self.whole(at).is_some() => "integer",
            ffi::LUA_TNONE => "nil",
            kind => unsafe { std::ffi::CStr::from_ptr(ffi::lua_typename(self.0, kind)) }.to_str().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn address(&self, at: At) -> usize {
        unsafe { ffi::lua_topointer(self.0, at) as usize }
    }

    #[inline]
    pub fn metatable_address(&self, at: At) -> Option<usize> {
        (unsafe { ffi::lua_getmetatable(self.0, at) } != 0).then(|| {
            let address = self.address(-1);
            self.pop(1);
            address
        })
    }

    #[inline]
    fn holder(&self, at: At) -> Option<&Held> {
        unsafe {
            let held = ffi::lua_touserdata(self.0, at).cast::<Held>();
            let is_ours = !held.is_null() && ffi::lua_rawlen(self.0, at) == size_of::<Held>() && (*held).tag == TAG;
            is_ours.then(|| &*held)
        }
    }

    #[inline(always)]
    pub fn held<T: 'static>(&self, at: At) -> Option<Rc<T>> {
        let value = self.holder(at).filter(|held| held.kind == TypeId::of::<T>())?.value.clone()?;
        // This is `downcast` with no call through a table of methods.
        Some(unsafe { Rc::from_raw(Rc::into_raw(value).cast()) })
    }

    #[inline]
    pub fn push_nil(&self) {
        unsafe { ffi::lua_pushnil(self.0) }
    }

    #[inline]
    pub fn push_flag(&self, flag: bool) {
        unsafe { ffi::lua_pushboolean(self.0, flag.into()) }
    }

    #[inline]
    pub fn push_whole(&self, whole: i64) {
        unsafe { ffi::lua_pushinteger(self.0, whole) }
    }

    #[inline]
    pub fn push_whole_or_nil(&self, whole: Option<i32>) {
        whole.map_or_else(|| self.push_nil(), |whole| self.push_whole(whole.into()));
    }

    #[inline]
    pub fn push_number(&self, number: f64) {
        unsafe { ffi::lua_pushnumber(self.0, number) }
    }

    #[inline]
    pub fn push_copy(&self, of: At) {
        unsafe { ffi::lua_pushvalue(self.0, of) }
    }

    #[inline]
    pub fn push_kept(&self, key: &RegistryKey) {
        unsafe { ffi::lua_rawgeti(self.0, ffi::LUA_REGISTRYINDEX, key.id().into()) };
    }

    /// Pops a value into a place.
    pub fn replace(&self, at: At) {
        unsafe { ffi::lua_replace(self.0, at) }
    }

    /// Turns the key on top into its value, and returns whether that is not nil.
    #[inline]
    pub fn get(&self, table: At) -> bool {
        unsafe { ffi::lua_rawget(self.0, table) != ffi::LUA_TNIL }
    }

    /// Pushes an item of a list, and returns whether it is not nil.
    #[inline]
    pub fn get_at(&self, table: At, place: i64) -> bool {
        unsafe { ffi::lua_rawgeti(self.0, table, place) != ffi::LUA_TNIL }
    }

    pub fn length(&self, table: At) -> usize {
        unsafe { ffi::lua_rawlen(self.0, table) }
    }

    /// Does `table.move` within one plain table, if it keeps all those places side by side. Returns whether it does.
    /// The table gains no value, so the collector need not be told.
    pub fn slide(&self, table: At, places: RangeInclusive<i64>, to: i64) -> bool {
        let (first, last) = places.into_inner();
        unsafe {
            let table = ffi::lua_topointer(self.0, table);
            let side_by_side = 1..=i64::from(luaH_realasize(table));
            let ends = [2, first, last, to, to.saturating_add(last.saturating_sub(first))];
            if first > last || !ends.iter().all(|place| side_by_side.contains(place)) {
                return false;
            }
            let item_bytes = luaH_getint(table, 2).offset_from_unsigned(luaH_getint(table, 1));
            std::ptr::copy(luaH_getint(table, first), luaH_getint(table, to), item_bytes * (last - first + 1) as usize);
        }
        true
    }

    /// Turns the key on top, nil at first, into the next key and its value. At the end it leaves neither.
    #[inline]
    pub fn next(&self, table: At) -> bool {
        unsafe { ffi::lua_next(self.0, table) != 0 }
    }

    /// Pushes a value's metatable, if it has one.
    pub fn push_metatable(&self, of: At) -> bool {
        unsafe { ffi::lua_getmetatable(self.0, of) != 0 }
    }

    /// The name that its code was loaded under, if the value is a function written in Lua.
    pub fn chunk_of(&self, at: At) -> Option<&[u8]> {
        unsafe {
            if ffi::lua_isfunction(self.0, at) == 0 || ffi::lua_iscfunction(self.0, at) != 0 {
                return None;
            }
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            self.push_copy(at);
            ffi::lua_getinfo(self.0, c">S".as_ptr(), &mut info);
            Some(std::ffi::CStr::from_ptr(info.source).to_bytes())
        }
    }

    /// Pushes one of the outer variables that a function uses, from 1, and returns its name.
    pub fn push_variable(&self, function: At, number: c_int) -> Option<&[u8]> {
        let name = unsafe { ffi::lua_getupvalue(self.0, function, number) };
        (!name.is_null()).then(|| unsafe { std::ffi::CStr::from_ptr(name) }.to_bytes())
    }

    /// Pops a metatable, or nil.
    #[inline]
    pub fn set_metatable(&self, of: At) {
        unsafe { ffi::lua_setmetatable(self.0, of) };
    }
}

impl<'a> std::ops::Deref for Heap<'a> {
    type Target = Stack<'a>;

    fn deref(&self) -> &Stack<'a> {
        &self.0
    }
}

impl Heap<'_> {
    #[inline]
    pub fn push_text(&self, bytes: &[u8]) {
        unsafe { ffi::lua_pushlstring(self.0.0, bytes.as_ptr().cast(), bytes.len()) };
    }

    #[inline]
    pub fn push_table(&self, listed: usize, others: usize) {
        unsafe { ffi::lua_createtable(self.0.0, listed as c_int, others as c_int) }
    }

    /// Gives an empty table the room that [`Self::push_table`] would have.
    pub fn resize(&self, table: At, listed: usize, others: usize) {
        unsafe { luaH_resize(self.0.0, ffi::lua_topointer(self.0.0, table), listed as c_uint, others as c_uint) }
    }

    /// Pops a value and then its key, which is neither nil nor NaN.
    #[inline]
    pub fn set(&self, table: At) {
        unsafe { ffi::lua_rawset(self.0.0, table) }
    }

    /// Pops a value into a list.
    #[inline]
    pub fn set_at(&self, table: At, place: i64) {
        unsafe { ffi::lua_rawseti(self.0.0, table, place) }
    }

    /// Turns the metatable on top, whose `__gc` is the [`finaliser`], into a userdata that holds `value`.
    #[inline]
    pub fn push_held<T: 'static>(&self, value: Rc<T>) {
        unsafe {
            let held = ffi::lua_newuserdatauv(self.0.0, size_of::<Held>(), 0).cast::<Held>();
            held.write(Held { tag: TAG, kind: TypeId::of::<T>(), value: Some(value) });
            ffi::lua_insert(self.0.0, -2);
        }
        self.set_metatable(-2);
    }

    /// Turns such a metatable into a function that returns each pair in turn.
    pub fn push_walk(&self, pairs: Vec<(i32, i32)>) {
        self.push_held(Rc::<Pairs>::new(pairs.into_iter().into()));
        unsafe { ffi::lua_pushcclosure(self.0.0, next_pair, 1) }
    }

    pub fn collect_garbage(&self) {
        unsafe { ffi::lua_gc(self.0.0, ffi::LUA_GCCOLLECT) };
    }
}

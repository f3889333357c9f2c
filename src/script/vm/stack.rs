//! Lua's own stack, reached without mlua's handles, which cost several times the work of a small call. With
//! `stack_layout.rs`, this is all the `unsafe` of the VM. `tests/it/twin.rs` and `stock.rs` do the same jobs through safe
//! mlua, and compare.
//!
//! No use of this interface can cause undefined behaviour:
//! - Each method checks its places, the types at them and the room for what it pushes, and panics if they are wrong.
//! - A panic in a native function becomes a Lua error, so it never unwinds through C.
//! - A Lua error never jumps over Rust code. Only [`trampoline`] raises one, once its function has returned. What
//!   allocates is on [`Heap`], which exists only while the memory limit is lifted.
//! - While a [`Text`] is borrowed, nothing can be taken off the stack.

#![expect(unsafe_code, reason = "a command's cost is mostly that of crossing between Lua and Rust")]

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_uint, c_void};
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, RegistryKey, Value as LuaValue};

use super::stack_layout::{ABSENT_KEY, FLOAT, INTEGER, IS_OBJECT, ObjectHeader, StackSlot, State, TYPE_BITS};
use crate::model::limits;
use crate::script::error::ScriptError;

unsafe extern "C-unwind" {
    /// Lua's interface can size only a new table, and `#` on a list with holes depends on that size.
    fn luaH_resize(state: *mut lua_State, table: *const c_void, listed: c_uint, others: c_uint);
    /// How many items a table keeps side by side, and where one is. The interface moves them only one at a time.
    fn luaH_realasize(table: *const c_void) -> c_uint;
    fn luaH_get(table: *const c_void, key: *const StackSlot) -> *const StackSlot;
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
    Text(Text<'a>),
    Table,
    Other,
}

/// The bytes of a string on the stack. Lua may free a string that has left the stack, so none may while this lives.
pub struct Text<'a>(&'a [u8], PhantomData<*const ()>);

thread_local! {
    static BORROWED_TEXTS: Cell<usize> = const { Cell::new(0) };
}

impl std::ops::Deref for Text<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0
    }
}

impl Drop for Text<'_> {
    #[inline]
    fn drop(&mut self) {
        BORROWED_TEXTS.set(BORROWED_TEXTS.get() - 1);
    }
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

/// Lua raises an error for a table of more entries than it can number.
const LARGEST_TABLE: usize = 1 << 24;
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
        let run = || {
            let stack = Stack(state, PhantomData);
            let exit = body(&stack);
            if let Exit::Return(count) = exit {
                assert!(count <= stack.top() as usize, "a native function returns more than it has pushed");
            }
            exit
        };
        match catch_unwind(AssertUnwindSafe(run)).unwrap_or(Exit::Raise(c"Gridling has a fault of its own here")) {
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
        if Stack(state, PhantomData).holder(1).is_some() {
            let value = unsafe { (*ffi::lua_touserdata(state, 1).cast::<Held>()).value.take() };
            catch_unwind(AssertUnwindSafe(|| drop(value))).ok();
        }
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
    // A C function starts with room for twenty values, so nothing here can panic.
    unsafe { ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1)) };
    let pair = stack.held::<Pairs>(-1).and_then(|pairs| pairs.try_borrow_mut().ok()?.next());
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

    #[inline(always)]
    fn state(&self) -> *const State {
        self.0.cast()
    }

    /// `None` above the top, where a function's missing arguments are.
    #[inline(always)]
    fn slot(&self, at: At) -> Option<*const StackSlot> {
        let top = self.top();
        let place = if at < 0 { top + 1 + at } else { at };
        assert!(place > 0, "a place is below the stack");
        (place <= top).then(|| unsafe { (*(*self.state()).frame).function.add(place as usize) })
    }

    #[inline(always)]
    fn tag(&self, at: At) -> u8 {
        self.slot(at).map_or(0, |slot| unsafe { (*slot).tag })
    }

    #[inline(always)]
    fn kind(&self, at: At) -> c_int {
        (self.tag(at) & TYPE_BITS).into()
    }

    #[inline(always)]
    fn require_table(&self, at: At) {
        assert!(self.kind(at) == ffi::LUA_TTABLE, "a place holds no table");
    }

    /// Before `count` values are taken off the stack, or overwritten.
    #[inline(always)]
    fn require_values(&self, count: At) {
        assert!(count <= self.top() && BORROWED_TEXTS.get() == 0, "values can't be taken off the stack");
    }

    /// Before one or two values are pushed.
    #[inline(always)]
    fn require_room(&self) {
        let room = unsafe { (*(*self.state()).frame).end.offset_from((*self.state()).top) };
        assert!(room >= 2 || unsafe { ffi::lua_checkstack(self.0, 2) } != 0, "the stack is full");
    }

    fn require_running(&self) {
        assert!(self.lua().exec_raw_lua(|raw| raw.state()) == self.0, "it is not the stack that mlua is using");
    }

    fn lua(&self) -> &Lua {
        unsafe { Lua::get_or_init_from_ptr(self.0) }
    }

    /// Runs `work` with the memory limit lifted, and checks the limit afterwards.
    pub fn allocating<T, E: From<ScriptError>>(&self, work: impl FnOnce(&Heap) -> Result<T, E>) -> Result<T, E> {
        let (lua, heap) = (self.lua(), Heap(Stack(self.0, PhantomData)));
        let limit = lua.set_memory_limit(0).map_err(ScriptError::from)?;
        let result = catch_unwind(AssertUnwindSafe(|| work(&heap))).unwrap_or_else(|panic| {
            lua.set_memory_limit(limit).ok();
            std::panic::resume_unwind(panic)
        });
        if lua.used_memory() > limits::LUA_BYTES {
            heap.collect_garbage();
        }
        lua.set_memory_limit(limit).map_err(ScriptError::from)?;
        if lua.used_memory() > limits::LUA_BYTES { Err(ScriptError::out_of_memory().into()) } else { result }
    }

    /// Makes room for `count` values and a dozen more.
    #[inline]
    pub fn reserve(&self, count: usize) -> Result<(), ScriptError> {
        let has_room = c_int::try_from(count.saturating_add(12))
            .is_ok_and(|count| unsafe { ffi::lua_checkstack(self.0, count) } != 0);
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
        self.require_values(At::try_from(args).unwrap_or(At::MAX).saturating_add(1));
        self.require_room();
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
        self.require_running();
        self.reserve(0)?;
        Ok(self.lua().exec_raw_lua(|raw| unsafe { raw.push_value(value) })?)
    }

    /// It needs the stack of [`Self::of`].
    pub fn pop_value(&self) -> LuaValue {
        self.require_running();
        self.require_values(1);
        self.require_room();
        self.lua().exec_raw_lua(|raw| unsafe { raw.pop_value() })
    }

    #[inline(always)]
    pub fn top(&self) -> At {
        unsafe { (*self.state()).top.offset_from((*(*self.state()).frame).function) as At - 1 }
    }

    #[inline]
    pub fn set_top(&self, top: At) {
        self.require_values(0);
        if top > self.top() {
            assert!(self.reserve((top - self.top()) as usize).is_ok(), "the stack is full");
        }
        assert!(top >= 0, "a place is below the stack");
        unsafe { ffi::lua_settop(self.0, top) }
    }

    #[inline]
    pub fn pop(&self, count: At) {
        self.set_top(self.top() - count);
    }

    #[inline]
    pub fn item(&self, at: At) -> Item<'_> {
        unsafe {
            match self.kind(at) {
                ffi::LUA_TNIL => Item::Nil,
                ffi::LUA_TBOOLEAN => Item::Flag(ffi::lua_toboolean(self.0, at) != 0),
                ffi::LUA_TNUMBER => {
                    self.whole(at).map_or_else(|| Item::Number(ffi::lua_tonumber(self.0, at)), Item::Whole)
                }
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(self.0, at, &mut length);
                    BORROWED_TEXTS.set(BORROWED_TEXTS.get() + 1);
                    Item::Text(Text(std::slice::from_raw_parts(start.cast(), length), PhantomData))
                }
                ffi::LUA_TTABLE => Item::Table,
                _ => Item::Other,
            }
        }
    }

    #[inline]
    pub fn is_table(&self, at: At) -> bool {
        self.kind(at) == ffi::LUA_TTABLE
    }

    #[inline]
    pub fn whole(&self, at: At) -> Option<i64> {
        self.slot(at).and_then(|slot| unsafe { ((*slot).tag == INTEGER).then(|| (*slot).value.assume_init()) })
    }

    /// As messages name the type.
    pub fn type_name(&self, at: At) -> &'static str {
        match self.kind(at) {
            ffi::LUA_TNUMBER if self.whole(at).is_some() => "integer",
            kind => unsafe { std::ffi::CStr::from_ptr(ffi::lua_typename(self.0, kind)) }.to_str().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn address(&self, at: At) -> usize {
        self.slot(at).map_or(0, |_| unsafe { ffi::lua_topointer(self.0, at) as usize })
    }

    #[inline]
    fn header(&self, at: At) -> Option<*mut ObjectHeader> {
        let slot = self.slot(at).filter(|_| self.tag(at) & IS_OBJECT != 0)?;
        Some(unsafe { slot.cast::<*mut ObjectHeader>().read() })
    }

    /// The serial number of a value that is an object.
    #[inline]
    pub fn serial(&self, at: At) -> Option<u32> {
        self.header(at).map(|header| unsafe { (*header).serial })
    }

    /// For an object that is no table's key yet, since that table would not find it again.
    #[inline]
    pub fn set_serial(&self, at: At, serial: u32) {
        if let Some(header) = self.header(at) {
            unsafe { (*header).serial = serial }
        }
    }

    #[inline]
    pub fn metatable_address(&self, at: At) -> Option<usize> {
        self.push_metatable(at).then(|| {
            let address = self.address(-1);
            // It is no string, so it may go while one is borrowed.
            unsafe { ffi::lua_settop(self.0, -2) };
            address
        })
    }

    #[inline]
    fn holder(&self, at: At) -> Option<&Held> {
        if self.kind(at) != ffi::LUA_TUSERDATA {
            return None;
        }
        unsafe {
            let held = ffi::lua_touserdata(self.0, at).cast::<Held>();
            let is_ours = ffi::lua_rawlen(self.0, at) == size_of::<Held>() && (*held).tag == TAG;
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
        self.require_room();
        unsafe { ffi::lua_pushnil(self.0) }
    }

    #[inline]
    pub fn push_flag(&self, flag: bool) {
        self.require_room();
        unsafe { ffi::lua_pushboolean(self.0, flag.into()) }
    }

    #[inline]
    pub fn push_whole(&self, whole: i64) {
        self.require_room();
        unsafe { ffi::lua_pushinteger(self.0, whole) }
    }

    #[inline]
    pub fn push_whole_or_nil(&self, whole: Option<i32>) {
        whole.map_or_else(|| self.push_nil(), |whole| self.push_whole(whole.into()));
    }

    #[inline]
    pub fn push_number(&self, number: f64) {
        self.require_room();
        unsafe { ffi::lua_pushnumber(self.0, number) }
    }

    #[inline]
    pub fn push_copy(&self, of: At) {
        self.require_room();
        if self.slot(of).is_some() { unsafe { ffi::lua_pushvalue(self.0, of) } } else { self.push_nil() }
    }

    #[inline]
    pub fn push_kept(&self, key: &RegistryKey) {
        self.require_room();
        unsafe { ffi::lua_rawgeti(self.0, ffi::LUA_REGISTRYINDEX, key.id().into()) };
    }

    /// Pops a value into a place.
    pub fn replace(&self, at: At) {
        self.require_values(1);
        assert!(self.slot(at).is_some(), "a place is above the stack");
        unsafe { ffi::lua_replace(self.0, at) }
    }

    /// Turns the key on top into its value, and returns whether that is not nil.
    #[inline]
    pub fn get(&self, table: At) -> bool {
        self.require_table(table);
        self.require_values(1);
        unsafe { ffi::lua_rawget(self.0, table) != ffi::LUA_TNIL }
    }

    /// Pushes an item of a list, and returns whether it is not nil.
    #[inline]
    pub fn get_at(&self, table: At, place: i64) -> bool {
        self.require_table(table);
        self.require_room();
        unsafe { ffi::lua_rawgeti(self.0, table, place) != ffi::LUA_TNIL }
    }

    pub fn length(&self, table: At) -> usize {
        self.require_table(table);
        unsafe { ffi::lua_rawlen(self.0, table) }
    }

    /// Does `table.move` within one plain table, if it keeps all those places side by side. Returns whether it does.
    /// The table gains no value, so the collector need not be told.
    pub fn slide(&self, table: At, places: RangeInclusive<i64>, to: i64) -> bool {
        self.require_table(table);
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
        self.require_table(table);
        self.require_values(1);
        self.require_room();
        // Lua would raise an error for any other key. It keeps a float that is whole as an integer.
        let is_whole_float =
            || matches!(self.item(-1), Item::Number(number) if number.fract() == 0.0 && number.abs() < i64::MAX as f64);
        let is_in_table = |key| unsafe { (*luaH_get(ffi::lua_topointer(self.0, table), key)).tag != ABSENT_KEY };
        let is_key = || self.slot(-1).is_some_and(is_in_table) && !(self.tag(-1) == FLOAT && is_whole_float());
        assert!(self.kind(-1) == ffi::LUA_TNIL || is_key(), "a walk goes on from a key that the table lacks");
        unsafe { ffi::lua_next(self.0, table) != 0 }
    }

    /// Pushes a value's metatable, if it has one.
    pub fn push_metatable(&self, of: At) -> bool {
        self.require_room();
        self.slot(of).is_some() && unsafe { ffi::lua_getmetatable(self.0, of) != 0 }
    }

    /// The name that its code was loaded under, if the value is a function written in Lua.
    pub fn chunk_of(&self, at: At) -> Option<Vec<u8>> {
        unsafe {
            if self.kind(at) != ffi::LUA_TFUNCTION || ffi::lua_iscfunction(self.0, at) != 0 {
                return None;
            }
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            self.push_copy(at);
            ffi::lua_getinfo(self.0, c">S".as_ptr(), &mut info);
            Some(std::ffi::CStr::from_ptr(info.source).to_bytes().to_vec())
        }
    }

    /// Pushes one of the outer variables that a function uses, from 1, and returns its name.
    pub fn push_variable(&self, function: At, number: c_int) -> Option<String> {
        self.require_room();
        self.slot(function)?;
        let name = unsafe { ffi::lua_getupvalue(self.0, function, number) };
        (!name.is_null()).then(|| unsafe { std::ffi::CStr::from_ptr(name) }.to_string_lossy().into())
    }

    /// Pops a metatable, or nil.
    #[inline]
    pub fn set_metatable(&self, of: At) {
        self.require_values(1);
        let is_object = matches!(self.kind(of), ffi::LUA_TTABLE | ffi::LUA_TUSERDATA);
        assert!(is_object && matches!(self.kind(-1), ffi::LUA_TTABLE | ffi::LUA_TNIL), "a metatable can't be set");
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
        self.require_room();
        unsafe { ffi::lua_pushlstring(self.0.0, bytes.as_ptr().cast(), bytes.len()) };
    }

    #[inline]
    pub fn push_table(&self, listed: usize, others: usize) {
        self.require_room();
        let [listed, others] = [listed, others].map(|count| count.min(LARGEST_TABLE));
        unsafe { ffi::lua_createtable(self.0.0, listed as c_int, others as c_int) }
    }

    /// Gives an empty table the room that [`Self::push_table`] would have.
    pub fn resize(&self, table: At, listed: usize, others: usize) {
        self.require_table(table);
        let [listed, others] = [listed, others].map(|count| count.min(LARGEST_TABLE));
        unsafe { luaH_resize(self.0.0, ffi::lua_topointer(self.0.0, table), listed as c_uint, others as c_uint) }
    }

    /// Pops a value and then its key.
    #[inline]
    pub fn set(&self, table: At) {
        self.require_table(table);
        self.require_values(2);
        let is_nan = self.tag(-2) == FLOAT && matches!(self.item(-2), Item::Number(number) if number.is_nan());
        assert!(self.kind(-2) != ffi::LUA_TNIL && !is_nan, "a key is nil or NaN");
        unsafe { ffi::lua_rawset(self.0.0, table) }
    }

    /// Pops a value into a list.
    #[inline]
    pub fn set_at(&self, table: At, place: i64) {
        self.require_table(table);
        self.require_values(1);
        unsafe { ffi::lua_rawseti(self.0.0, table, place) }
    }

    /// Turns the metatable on top, whose `__gc` is the [`finaliser`], into a userdata that holds `value`.
    #[inline]
    pub fn push_held<T: 'static>(&self, value: Rc<T>) {
        self.require_table(-1);
        self.require_values(1);
        self.require_room();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_agrees_with_luas_interface() {
        let lua = Lua::new();
        let work = |heap: &Heap| {
            heap.push_nil();
            heap.push_flag(true);
            heap.push_whole(i64::MIN);
            heap.push_number(0.5);
            heap.push_text(b"text");
            heap.push_table(0, 0);
            assert_eq!(
                (heap.top(), heap.whole(-4), heap.tag(-3)),
                (unsafe { ffi::lua_gettop(heap.0.0) }, Some(i64::MIN), FLOAT)
            );
            (-6..0).for_each(|at| assert_eq!(heap.kind(at), unsafe { ffi::lua_type(heap.0.0, at) }));
            Ok(())
        };
        Stack::of(&lua, |stack| stack.allocating(work)).unwrap();
    }

    #[test]
    fn any_misuse_in_a_native_function_is_a_lua_error() {
        let misuses: [fn(&Heap); 7] = [
            |heap| heap.pop(9),
            |heap| _ = heap.item(-9),
            |heap| _ = heap.get_at(2, 1),
            |heap| _ = heap.next(1),
            |heap| {
                heap.push_nil();
                heap.push_nil();
                heap.set(1);
            },
            |heap| {
                let _text = heap.item(2);
                heap.pop(1);
            },
            |_| panic!("a fault"),
        ];
        for misuse in misuses {
            let lua = Lua::new();
            let body = move |stack: &Stack| {
                let work = |heap: &Heap| {
                    misuse(heap);
                    Ok::<_, ScriptError>(())
                };
                stack.allocating(work).unwrap();
                Exit::Return(0)
            };
            let function = native(&lua, &lua.create_function(|_, ()| Ok(())).unwrap(), body).unwrap();
            let error = function.call::<()>((lua.create_table().unwrap(), "no key")).unwrap_err();
            assert!(error.to_string().contains("a fault of its own"), "{error}");
        }
    }
}

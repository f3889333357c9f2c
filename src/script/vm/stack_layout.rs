//! The few fields of Lua 5.4's own structures that the checks in `stack.rs` read. To ask for them through Lua's
//! interface would cost a call each. They are from `lstate.h` and `lobject.h`, of the Lua that `build.rs` compiles.

use std::ffi::c_void;

/// How every object begins.
#[repr(C)]
pub struct ObjectHeader {
    next: *const c_void,
    kind: u8,
    marked: u8,
    pub serial: u32,
}

#[repr(C)]
pub struct State {
    header: ObjectHeader,
    status: u8,
    allows_hook: u8,
    frame_count: u16,
    /// The first free slot.
    pub top: *const StackSlot,
    global: *const c_void,
    pub frame: *const CallFrame,
}

#[repr(C)]
pub struct CallFrame {
    /// The slot below place 1.
    pub function: *const StackSlot,
    /// The end of the room that the frame has.
    pub end: *const StackSlot,
}

#[repr(C)]
pub struct StackSlot {
    /// An integer, a float or a pointer. It is not initialised in a nil or a boolean.
    pub value: std::mem::MaybeUninit<i64>,
    pub tag: u8,
}

/// Of a tag, the part that is one of the `LUA_T` types.
pub const TYPE_BITS: u8 = 0xf;
/// Of a tag, the bit that says that the value points to an object.
pub const IS_OBJECT: u8 = 0x40;
pub const INTEGER: u8 = 0x03;
pub const FLOAT: u8 = 0x13;
/// What a table gives for a key that it has no room for.
pub const ABSENT_KEY: u8 = 0x20;

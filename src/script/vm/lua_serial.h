/* Gives each Lua object a serial number, and hashes objects by it instead of by address. Lua includes this through
** its LUA_USER_H hook. `serial.rs` hands the numbers out. */

#if defined(LUA_CORE) && !defined(lopcodes_c)

#include "llimits.h"
#include "lmem.h"

/* `marked` is the last field of the header that all objects share, so this adds one after it. */
#define marked marked; unsigned int serial
#include "lobject.h"
#undef marked
#undef CommonHeader
#define CommonHeader struct GCObject *next; lu_byte tt; lu_byte marked; unsigned int serial

unsigned int gridling_next_serial(void);

static inline void *gridling_number(void *object, int type) {
  ((GCObject *)object)->serial = type == LUA_TTABLE || type == LUA_TFUNCTION ? gridling_next_serial() : 0;
  return object;
}

#undef luaM_newobject
#define luaM_newobject(L, type, size) gridling_number(luaM_malloc_(L, (size), type), type)

/* A thread does not start where its block does. */
#undef luai_userstateopen
#undef luai_userstatethread
#define luai_userstateopen(L) ((L)->serial = 0)
#define luai_userstatethread(L, thread) ((thread)->serial = gridling_next_serial())

/* ltable.c calls an object `o`, a function with no upvalues `f` and a light userdata `p`. Any other name fails to
** compile. */
#if defined(ltable_c)
#undef point2uint
#define point2uint(key) gridling_hash_##key(key)
#define gridling_hash_o(object) ((object)->serial)
#define gridling_hash_f(function) 0u
#define gridling_hash_p(pointer) ((unsigned int)(size_t)(pointer))
#endif

#endif

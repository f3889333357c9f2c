//! The stated limits. `docs/formats.md` lists them for users.

const MIB: usize = 1 << 20;

/// Steps for one command, one draw, or loading the scripts.
pub const STEPS: u64 = 120_000_000;
/// Steps for all the timer firings of one `wait`.
pub const WAIT_STEPS: u64 = 2 * STEPS;
pub const WAIT_MS: u64 = 24 * 60 * 60 * 1000;
pub const TIMER_MS: u64 = 1000 * WAIT_MS;
pub const LUA_BYTES: usize = 128 * MIB;
/// Cells in all the grids that a script holds at once.
pub const GRID_CELLS: usize = 64_000_000;
pub const STATE_VALUES: usize = 2_000_000;
/// Bytes of a string that count as one more value.
pub const BYTES_PER_VALUE: usize = 16;
/// Cells of a grid that count as one more value.
pub const CELLS_PER_VALUE: usize = 8;
pub const NESTING: usize = 64;
pub const TIMERS: usize = 4096;
pub const EFFECTS: usize = 4096;
/// Calls of `Grid:move` in one command that are shown.
pub const GLIDING_STEPS: usize = 4096;
pub const SOUNDS: usize = 256;
pub const DRAW_CALLS: usize = 100_000;
/// Characters of text and points of lines in one frame.
pub const FRAME_DETAIL: usize = 400_000;
pub const STATUS_ITEMS: usize = 16;
pub const PRINTED_LINES: usize = 1000;
pub const PRINTED_BYTES: usize = MIB;
pub const MESSAGE_CHARS: usize = 500;
pub const DECLARATIONS: usize = 1000;
/// The commands to try in one position.
pub const MOVES: usize = 100_000;
pub const PACK_LEVELS: usize = 20_000;
pub const UNDO_BYTES: usize = 4 * MIB;
pub const TIMELINE_BYTES: usize = 32 * MIB;
pub const LINE_BYTES: usize = 64 * 1024;
pub const TEXT_FILE_BYTES: usize = 16 * MIB;
pub const ASSET_BYTES: usize = 32 * MIB;
pub const SAVE_BYTES: usize = 512 * MIB;
pub const ARCHIVE_BYTES: usize = 256 * MIB;
pub const ARCHIVE_FILES: usize = 50_000;
/// Of a logic puzzle.
pub const UNKNOWNS: usize = 10_000;
pub const PUZZLE_RULES: usize = 100_000;
/// The combinations of values that one `puzzle:test` may have.
pub const TEST_CASES: usize = 100_000;
/// In the solver's own units, which take about a nanosecond.
pub const DEALING_WORK: u64 = 60_000_000_000;
/// For a logic puzzle's verdict, and again for its grade.
pub const DEDUCING_STEPS: u64 = 5_000_000_000;
pub const LINK_CHARS: usize = 500_000;
/// Of a link once it is unpacked.
pub const LINK_BYTES: usize = 2 * MIB;
/// Steps for all the moves in a link.
pub const LINK_STEPS: u64 = 4 * STEPS;
pub const IMAGE_SIDE: u32 = 4096;
/// An image or frame of up to this many pixels a side is taken for pixel art.
pub const PIXEL_ART_SIDE: u32 = 64;
pub const SOUND_SECONDS: usize = 600;

//! Lua 5.4's compiled functions, with each instruction cut down to what it reads and writes. The layout is that of
//! Lua's `ldump.c` and `lopcodes.h`.

use std::ops::Range;
use std::rc::Rc;

const HEADER_BYTES: usize = 32;
const VERSION: u8 = 0x54;

pub type Name = Rc<str>;
pub type Register = usize;

#[derive(Clone, Debug, PartialEq)]
pub struct Prototype {
    pub line: usize,
    pub parameters: usize,
    pub is_vararg: bool,
    pub registers: usize,
    pub code: Vec<Instruction>,
    /// Where each upvalue is in the function around this one.
    pub upvalues: Vec<Variable>,
    pub children: Vec<Rc<Prototype>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Register(Register),
    Upvalue(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Index {
    Name(Name),
    Register(Register),
    Number,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Register(Register),
    Whole(i64),
}

enum Constant {
    Text(Name),
    Whole(i64),
    Other,
}

/// A count of `None` means all the values that the instruction before has left.
#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Nothing,
    Text {
        to: Register,
        text: Name,
    },
    Move {
        to: Register,
        from: Variable,
    },
    Whole {
        to: Register,
        number: i64,
    },
    /// `from % by`.
    Remainder {
        to: Register,
        from: Register,
        by: i64,
    },
    /// Goes on or jumps, by how a register compares with another or with a number.
    Compare {
        one: Register,
        other: Operand,
        to: usize,
    },
    /// Other arithmetic, and other constants, which come from nothing.
    Compute {
        to: Range<Register>,
        from: Vec<Register>,
    },
    SetUpvalue {
        from: Register,
    },
    NewTable {
        to: Register,
    },
    Get {
        to: Register,
        table: Variable,
        index: Index,
    },
    Method {
        to: Register,
        object: Register,
        index: Index,
    },
    Set {
        table: Variable,
        index: Index,
        value: Option<Register>,
    },
    SetList {
        table: Register,
        count: Option<usize>,
    },
    Jump {
        to: usize,
    },
    /// Goes on, or jumps. A loop or an `or` also writes to registers.
    Branch {
        on: Vec<Register>,
        to: usize,
        writes: Range<Register>,
    },
    Call {
        function: Register,
        args: Option<usize>,
        results: Option<usize>,
    },
    /// The call of a `for` loop's iterator.
    Iterate {
        function: Register,
        results: Range<Register>,
    },
    Return {
        first: Register,
        count: Option<usize>,
    },
    Closure {
        to: Register,
        child: usize,
    },
    Vararg {
        to: Register,
        count: Option<usize>,
    },
}

/// `dump` has no debug information.
pub fn read(dump: &[u8]) -> Option<Prototype> {
    (dump.get(4) == Some(&VERSION)).then(|| Reader(dump.get(HEADER_BYTES..)?).prototype())?
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes(&mut self, count: usize) -> Option<&[u8]> {
        self.0.split_off(..count)
    }

    fn byte(&mut self) -> Option<usize> {
        Some(self.bytes(1)?[0].into())
    }

    fn size(&mut self) -> Option<usize> {
        let mut size = 0;
        loop {
            let byte = self.byte()?;
            size = size << 7 | byte & 0x7f;
            if byte >= 0x80 {
                return Some(size);
            }
        }
    }

    fn text(&mut self) -> Option<Name> {
        let length = self.size()?.saturating_sub(1);
        Some(String::from_utf8_lossy(self.bytes(length)?).into())
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.size()?).map(|_| read(self)).collect()
    }

    fn constant(&mut self) -> Option<Constant> {
        match self.byte()? {
            0x03 => Some(Constant::Whole(i64::from_ne_bytes(self.bytes(8)?.try_into().ok()?))),
            0x13 => self.bytes(8).map(|_| Constant::Other),
            0x04 | 0x14 => self.text().map(Constant::Text),
            _ => Some(Constant::Other),
        }
    }

    fn prototype(&mut self) -> Option<Prototype> {
        let (_source, line, _last_line) = (self.text()?, self.size()?, self.size()?);
        let (parameters, is_vararg, registers) = (self.byte()?, self.byte()? != 0, self.byte()?);
        let words = self.list(|reader| Some(u32::from_ne_bytes(reader.bytes(4)?.try_into().ok()?)))?;
        let constants = self.list(Self::constant)?;
        let upvalues = self.list(|reader| match *reader.bytes(3)? {
            [0, index, _] => Some(Variable::Upvalue(index.into())),
            [_, index, _] => Some(Variable::Register(index.into())),
            _ => None,
        })?;
        let children = self.list(|reader| reader.prototype().map(Rc::new))?;
        // The four lists of debug information are empty.
        self.bytes(4)?;
        let code = words.iter().enumerate().map(|(at, &word)| decode(word, at + 1, &constants)).collect();
        Some(Prototype { line, parameters, is_vararg, registers, code, upvalues, children })
    }
}

/// `next` is the place of the instruction after this one.
fn decode(word: u32, next: usize, constants: &[Constant]) -> Instruction {
    use Instruction::*;
    use Variable::{Register, Upvalue};
    let field = |shift: u32, bits: u32| (word >> shift & ((1 << bits) - 1)) as usize;
    let (a, b, c, bx, is_constant) = (field(7, 8), field(16, 8), field(24, 8), field(15, 17), field(15, 1) == 1);
    let text = |at: usize| if let Some(Constant::Text(text)) = constants.get(at) { Some(text.clone()) } else { None };
    let whole = |at: usize| if let Some(&Constant::Whole(number)) = constants.get(at) { Some(number) } else { None };
    let compare = |other| Compare { one: a, other, to: next + 1 };
    let name = |at| text(at).map_or(Index::Number, Index::Name);
    let compute = |from: &[usize]| Compute { to: a..a + 1, from: from.to_vec() };
    let test = |on: &[usize], writes| Branch { on: on.to_vec(), to: next + 1, writes };
    let value = (!is_constant).then_some(c);
    match field(0, 7) {
        0 => Move { to: a, from: Register(b) },
        3 => text(bx).map_or(compute(&[]), |text| Text { to: a, text }),
        1 => Whole { to: a, number: bx as i64 - 0xffff },
        2 | 4 | 5 | 7 => compute(&[]),
        6 => test(&[], a..a + 1),
        8 => Compute { to: a..a + b + 1, from: Vec::new() },
        9 => Move { to: a, from: Upvalue(b) },
        10 => SetUpvalue { from: a },
        11 => Get { to: a, table: Upvalue(b), index: name(c) },
        12 => Get { to: a, table: Register(b), index: Index::Register(c) },
        13 => Get { to: a, table: Register(b), index: Index::Number },
        14 => Get { to: a, table: Register(b), index: name(c) },
        15 => Set { table: Upvalue(a), index: name(b), value },
        16 => Set { table: Register(a), index: Index::Register(b), value },
        17 => Set { table: Register(a), index: Index::Number, value },
        18 => Set { table: Register(a), index: name(b), value },
        19 => NewTable { to: a },
        20 => Method { to: a, object: b, index: if is_constant { name(c) } else { Index::Register(c) } },
        25 => whole(c).map_or(compute(&[b]), |by| Remainder { to: a, from: b, by }),
        21..=33 | 49..=52 => compute(&[b]),
        34..=45 => compute(&[b, c]),
        53 => Compute { to: a..a + 1, from: (a..a + b).collect() },
        56 => Jump { to: (next + field(7, 25)).saturating_sub((1 << 24) - 1) },
        57..=59 => compare(Operand::Register(b)),
        60 => whole(b).map_or(test(&[a], 0..0), |number| compare(Operand::Whole(number))),
        61..=65 => compare(Operand::Whole(b as i64 - 0x7f)),
        66 => test(&[a], 0..0),
        67 => test(&[b], a..a + 1),
        68 => Call { function: a, args: b.checked_sub(1), results: c.checked_sub(1) },
        // A `return` follows a tail call.
        69 => Call { function: a, args: b.checked_sub(1), results: None },
        70 => Return { first: a, count: b.checked_sub(1) },
        71 => Return { first: a, count: Some(0) },
        72 => Return { first: a, count: Some(1) },
        73 => Branch { on: (a..a + 3).collect(), to: next.saturating_sub(bx), writes: a + 3..a + 4 },
        74 => Branch { on: (a..a + 3).collect(), to: next + bx + 1, writes: a + 3..a + 4 },
        75 => Jump { to: next + bx },
        76 => Iterate { function: a, results: a + 4..a + 4 + c },
        77 => Branch { on: vec![a + 4], to: next.saturating_sub(bx), writes: 0..0 },
        78 => SetList { table: a, count: (b > 0).then_some(b) },
        79 => Closure { to: a, child: bx },
        80 => Vararg { to: a, count: c.checked_sub(1) },
        _ => Nothing,
    }
}

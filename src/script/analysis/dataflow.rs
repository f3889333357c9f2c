//! What one function may do, and which of its side effects depend on some chosen values: a taint analysis, with the taint of a
//! condition passed on to all that it guards.

use std::collections::{BTreeMap, BTreeSet};

use super::bytecode::{Index, Instruction, Name, Operand, Prototype, Register, Variable};

/// A bit for each of the values that are followed.
pub type Taint = u64;

/// What a value is known to be.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    #[default]
    Other,
    Text(Name),
    /// An upvalue that never changes.
    Whole(i64),
    Globals,
    State,
    Global(Name),
    /// A field of a global other than `game`, such as `sound.play`.
    Library(Name, Name),
    /// Any other field or method, by its name alone.
    Field(Name),
    /// What a table gives for a key that is worked out in play.
    Computed,
    Child(usize),
    /// By its number in the graph.
    Function(usize),
    Parameter(usize),
    Varargs,
    /// A table that nothing else refers to yet.
    NewTable,
    /// The rule that the function wraps, and what that returns.
    Wrapped,
    WrappedResults,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SideEffect {
    Call(Kind),
    /// A call of the wrapped rule with all the wrapper's own arguments, and no others.
    PassOn,
    /// It reads a field or an upvalue, which may be a function.
    Mention(Kind),
    /// A function goes to other code as an argument or a result.
    Pass(Kind),
    SetState(Name),
    Store {
        key: Option<Name>,
        value: Kind,
        is_local: bool,
    },
    /// `state` goes where it can't be followed, or is indexed by a key that is worked out.
    LeakState,
    /// It compares a key of `state` with this number, or takes its remainder by it. Only noted if such uses are free.
    Bound(Name, i64),
    Period(Name, i64),
    /// `passes` is how many times the wrapped rule may have been called by then.
    Return {
        result: Option<Kind>,
        passes: Count,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Count {
    #[default]
    Never,
    Once,
    Unknown,
}

/// Where taint comes from.
pub trait Sources {
    fn of_state(&self, key: &str) -> Taint;

    fn of_result(&self, callee: &Kind) -> Taint;

    /// Whether no taint comes of comparing a key with a number, or of taking its remainder by one.
    fn are_coarse_uses_free(&self) -> bool {
        false
    }

    /// `level.NAME`, if it is known and whole.
    fn option(&self, _name: &str) -> Option<i64> {
        None
    }
}

#[derive(Default)]
pub struct Summary {
    pub effects: BTreeMap<SideEffect, Taint>,
    /// For each child, what its upvalues are.
    pub captures: BTreeMap<usize, Vec<Kind>>,
}

#[derive(Clone, Default, PartialEq)]
struct Value {
    kind: Kind,
    taint: Taint,
    exactly: Option<Exactly>,
}

#[derive(Clone, PartialEq)]
enum Exactly {
    /// The value of this key of `state`.
    Key(Name),
    Whole(i64),
}

impl Value {
    fn new(kind: Kind, taint: Taint) -> Self {
        Self { kind, taint, exactly: None }
    }
}

#[derive(Clone, PartialEq)]
struct Frame {
    registers: Vec<Value>,
    /// The register from which the latest call or `...` has left all its values.
    open: Register,
    passes: Count,
}

struct Analysis<'a> {
    prototype: &'a Prototype,
    upvalues: &'a [Kind],
    sources: &'a dyn Sources,
    /// The registers that children capture.
    captured: BTreeSet<Register>,
    /// By the place that is jumped to.
    entries: BTreeMap<usize, Frame>,
    /// By instruction, the taint of the conditions that guard it.
    guards: Vec<Taint>,
    at: usize,
    needs_another_pass: bool,
    /// Whether a variable that a child has captured may be given another value.
    may_change_variables: bool,
    summary: Summary,
}

pub fn summarise(prototype: &Prototype, upvalues: &[Kind], sources: &dyn Sources) -> Summary {
    let mut analysis = Analysis {
        prototype,
        upvalues,
        sources,
        captured: BTreeSet::new(),
        entries: BTreeMap::new(),
        guards: vec![0; prototype.code.len()],
        at: 0,
        needs_another_pass: true,
        may_change_variables: sets_upvalue(prototype),
        summary: Summary::default(),
    };
    while std::mem::take(&mut analysis.needs_another_pass) {
        analysis.pass();
    }
    analysis.summary
}

impl Analysis<'_> {
    fn pass(&mut self) {
        let first = |at| Value::new(if at < self.prototype.parameters { Kind::Parameter(at) } else { Kind::Other }, 0);
        let registers = (0..self.prototype.registers + 4).map(first).collect();
        let mut frame = Some(Frame { registers, open: 0, passes: Count::Never });
        self.summary = Summary::default();
        self.captured.clear();
        for (at, instruction) in self.prototype.code.iter().enumerate() {
            self.at = at;
            if let Some(entry) = self.entries.get(&at).cloned() {
                frame = Some(frame.map_or(entry.clone(), |frame| self.join(frame, &entry)));
            }
            frame = frame.and_then(|mut frame| self.step(instruction, &mut frame).then_some(frame));
        }
    }

    fn join(&mut self, mut frame: Frame, other: &Frame) -> Frame {
        for (value, other) in frame.registers.iter_mut().zip(&other.registers) {
            value.taint |= other.taint;
            value.exactly.take_if(|own| Some(&*own) != other.exactly.as_ref());
            if value.kind != other.kind {
                // A temporary that still holds `state` is no leak unless it is used, so it stays `state`.
                let is_state = value.kind == Kind::State || other.kind == Kind::State;
                value.kind = if is_state { Kind::State } else { Kind::Computed };
            }
        }
        if frame.passes != other.passes {
            frame.passes = Count::Unknown;
        }
        frame
    }

    fn jump(&mut self, to: usize, frame: &Frame) {
        let known = self.entries.remove(&to);
        let joined = known.clone().map_or(frame.clone(), |known| self.join(known, frame));
        self.needs_another_pass |= to <= self.at && known.as_ref() != Some(&joined);
        self.entries.insert(to, joined);
    }

    /// Lua's blocks nest, so a condition guards a stretch of code: up to the last place that it jumps to from within.
    fn guard(&mut self, taint: Taint) {
        let (mut start, mut end, mut at) = (self.at, self.at + 1, self.at);
        while at < end.min(self.prototype.code.len()) {
            match self.prototype.code[at] {
                Instruction::Jump { to } | Instruction::Branch { to, .. } if to <= at => {
                    (start, end) = (start.min(to), end.max(at + 1));
                }
                Instruction::Jump { to } | Instruction::Branch { to, .. } | Instruction::Compare { to, .. } => {
                    end = end.max(to)
                }
                Instruction::Return { .. } => end = self.prototype.code.len(),
                _ => {}
            }
            at += 1;
        }
        for (guard, place) in self.guards[start..at].iter_mut().zip(start..) {
            self.needs_another_pass |= place < self.at && *guard | taint != *guard;
            *guard |= taint;
        }
    }

    fn note(&mut self, effect: SideEffect, taint: Taint) {
        *self.summary.effects.entry(effect).or_default() |= taint | self.guards[self.at];
    }

    /// The taint of values that go to other code.
    fn hand_over(&mut self, values: &[Value]) -> Taint {
        if values.iter().any(|value| matches!(value.kind, Kind::State | Kind::Globals)) {
            self.note(SideEffect::LeakState, 0);
        }
        values.iter().fold(0, |taint, value| taint | value.taint)
    }

    fn note_passed(&mut self, values: &[Value]) {
        for value in
            values.iter().filter(|value| matches!(value.kind, Kind::Child(_) | Kind::Function(_) | Kind::Field(_)))
        {
            self.summary.effects.entry(SideEffect::Pass(value.kind.clone())).or_default();
        }
    }

    fn put(&mut self, frame: &mut Frame, to: Register, kind: Kind, taint: Taint) {
        let value = Value::new(kind, taint | self.guards[self.at]);
        if self.captured.contains(&to) && frame.registers[to].exactly.is_some() && !self.may_change_variables {
            (self.may_change_variables, self.needs_another_pass) = (true, true);
        }
        if self.captured.contains(&to) && (value.taint != 0 || value.kind == Kind::State) {
            self.store_outside(&value);
        }
        frame.registers[to] = value;
    }

    /// A register that a child captures may be changed by any call.
    fn put_value(&mut self, frame: &mut Frame, to: Register, value: Value) {
        self.put(frame, to, value.kind, value.taint);
        frame.registers[to].exactly = value.exactly.filter(|_| !self.captured.contains(&to));
    }

    /// The taint that comes of using `value` together with a constant.
    fn taint_of_use(&mut self, value: &Value, effect: impl FnOnce(Name) -> SideEffect) -> Taint {
        match &value.exactly {
            Some(Exactly::Key(key)) if self.sources.are_coarse_uses_free() => {
                self.note(effect(key.clone()), 0);
                0
            }
            _ => value.taint,
        }
    }

    fn store_outside(&mut self, value: &Value) {
        let taint = self.hand_over(std::slice::from_ref(value));
        self.note(SideEffect::Store { key: None, value: value.kind.clone(), is_local: false }, taint);
    }

    fn read(&mut self, frame: &Frame, variable: Variable) -> Value {
        match variable {
            Variable::Register(at) => frame.registers[at].clone(),
            Variable::Upvalue(at) => {
                let kind = self.upvalues.get(at).cloned().unwrap_or_default();
                self.note(SideEffect::Mention(kind.clone()), 0);
                let exactly = if let Kind::Whole(number) = kind { Some(Exactly::Whole(number)) } else { None };
                Value { kind, taint: 0, exactly }
            }
        }
    }

    /// The key if it is a known name, whether it is worked out, and its taint.
    fn key(frame: &Frame, index: &Index) -> (Option<Name>, bool, Taint) {
        match index {
            Index::Name(name) => (Some(name.clone()), false, 0),
            Index::Number => (None, false, 0),
            Index::Register(at) => match &frame.registers[*at] {
                Value { kind: Kind::Text(name), taint, .. } => (Some(name.clone()), false, *taint),
                other => (None, true, other.taint),
            },
        }
    }

    fn get(&mut self, frame: &Frame, table: &Value, index: &Index) -> Value {
        let (name, is_computed, mut taint) = Self::key(frame, index);
        let exactly = match (&table.kind, &name) {
            (Kind::State, Some(name)) => Some(Exactly::Key(name.clone())),
            (Kind::Global(global), Some(name)) if &**global == "level" => self.sources.option(name).map(Exactly::Whole),
            _ => None,
        };
        let kind = match (&table.kind, name) {
            (Kind::Globals, Some(name)) => match &*name {
                "state" => Kind::State,
                "_G" | "load" => Kind::Globals,
                _ => Kind::Global(name),
            },
            (Kind::State, Some(name)) => {
                taint |= self.sources.of_state(&name);
                Kind::Field(name)
            }
            (Kind::State | Kind::Globals, None) if is_computed => {
                self.note(SideEffect::LeakState, 0);
                Kind::Computed
            }
            (Kind::Global(global), Some(name)) if &**global != "game" => Kind::Library(global.clone(), name),
            (_, Some(name)) => Kind::Field(name),
            (_, None) => Kind::Computed,
        };
        if kind != Kind::Computed {
            self.note(SideEffect::Mention(kind.clone()), 0);
        }
        Value { kind, taint: taint | table.taint, exactly }
    }

    fn set(&mut self, frame: &mut Frame, variable: Variable, index: &Index, values: &[Value]) {
        let (table, (key, _, key_taint)) = (self.read(frame, variable), Self::key(frame, index));
        let taint = self.hand_over(values) | key_taint;
        let value = values.first().map(|value| value.kind.clone()).unwrap_or_default();
        match (&table.kind, key, variable) {
            (Kind::State, Some(key), _) => self.note(SideEffect::SetState(key), taint),
            (Kind::State, None, _) => self.note(SideEffect::LeakState, taint),
            (Kind::NewTable, key, Variable::Register(at)) => {
                frame.registers[at].taint |= taint | self.guards[self.at];
                self.note(SideEffect::Store { key, value, is_local: true }, taint);
            }
            (_, key, _) => self.note(SideEffect::Store { key, value, is_local: false }, taint | table.taint),
        }
    }

    fn call(&mut self, frame: &mut Frame, function: Register, args: Option<usize>) -> Value {
        let (callee, args) = (frame.registers[function].clone(), values(frame, function + 1, args));
        let taint = self.hand_over(&args) | self.hand_over(std::slice::from_ref(&callee));
        self.note_passed(&args);
        let own = (0..self.prototype.parameters).map(Kind::Parameter);
        let own = own.chain(self.prototype.is_vararg.then_some(Kind::Varargs));
        if callee.kind == Kind::Wrapped && own.eq(args.iter().map(|arg| arg.kind.clone())) {
            frame.passes = if frame.passes == Count::Never { Count::Once } else { Count::Unknown };
            self.note(SideEffect::PassOn, taint);
            return Value::new(Kind::WrappedResults, taint);
        }
        self.note(SideEffect::Call(callee.kind.clone()), taint);
        Value::new(Kind::Other, taint | self.sources.of_result(&callee.kind))
    }

    /// Only a value that stands for all the results keeps its kind.
    fn put_results(&mut self, frame: &mut Frame, first: Register, count: Option<usize>, value: Value) {
        frame.open = first;
        frame.registers[first..].fill(Value::default());
        for to in first..first + count.unwrap_or(1) {
            self.put(frame, to, if count.is_none() { value.kind.clone() } else { Kind::Other }, value.taint);
        }
    }

    fn capture(&mut self, frame: &mut Frame, child: usize) {
        let mut kinds = Vec::new();
        for &variable in &self.prototype.children[child].upvalues {
            let value = self.read(frame, variable);
            if let Variable::Register(at) = variable {
                self.captured.insert(at);
                if self.may_change_variables {
                    frame.registers[at].exactly = None;
                }
                if value.taint != 0 {
                    self.store_outside(&value);
                }
                if value.kind == Kind::NewTable {
                    frame.registers[at].kind = Kind::Other;
                }
            }
            kinds.push(match value.kind {
                _ if let Some(Exactly::Whole(number)) = value.exactly
                    && !self.may_change_variables =>
                {
                    Kind::Whole(number)
                }
                Kind::Parameter(_) | Kind::NewTable | Kind::Text(_) | Kind::Other => Kind::Computed,
                kind => kind,
            });
        }
        self.summary.captures.insert(child, kinds);
    }

    /// Returns whether the next instruction may follow.
    fn step(&mut self, instruction: &Instruction, frame: &mut Frame) -> bool {
        let taint_of =
            |frame: &Frame, all: &[Register]| all.iter().fold(0, |taint, &at| taint | frame.registers[at].taint);
        match instruction {
            Instruction::Nothing => {}
            Instruction::Text { to, text } => self.put(frame, *to, Kind::Text(text.clone()), 0),
            Instruction::NewTable { to } => self.put(frame, *to, Kind::NewTable, 0),
            Instruction::Move { to, from } => {
                let mut value = self.read(frame, *from);
                if let (Kind::NewTable, Variable::Register(from)) = (&value.kind, from) {
                    (value.kind, frame.registers[*from].kind) = (Kind::Other, Kind::Other);
                }
                self.put_value(frame, *to, value);
            }
            Instruction::Whole { to, number } => {
                self.put_value(frame, *to, Value { exactly: Some(Exactly::Whole(*number)), ..Value::default() });
            }
            Instruction::Remainder { to, from, by } => {
                let taint = self.taint_of_use(&frame.registers[*from], |key| SideEffect::Period(key, *by));
                self.put(frame, *to, Kind::Other, taint);
            }
            Instruction::Compare { one, other, to } => {
                let other = match *other {
                    Operand::Register(at) => frame.registers[at].clone(),
                    Operand::Whole(number) => Value { exactly: Some(Exactly::Whole(number)), ..Value::default() },
                };
                let taint = match (&frame.registers[*one], &other) {
                    (value, &Value { exactly: Some(Exactly::Whole(number)), taint, .. })
                    | (&Value { exactly: Some(Exactly::Whole(number)), taint, .. }, value) => {
                        taint | self.taint_of_use(value, |key| SideEffect::Bound(key, number))
                    }
                    (one, other) => one.taint | other.taint,
                };
                if taint != 0 {
                    self.guard(taint);
                }
                self.jump(*to, frame);
            }
            Instruction::Compute { to, from } => {
                let taint = taint_of(frame, from);
                to.clone().for_each(|to| self.put(frame, to, Kind::Other, taint));
            }
            Instruction::SetUpvalue { from } => self.store_outside(&frame.registers[*from]),
            Instruction::Get { to, table, index } => {
                let table = self.read(frame, *table);
                let value = self.get(frame, &table, index);
                self.put_value(frame, *to, value);
            }
            Instruction::Method { to, object, index } => {
                let object = frame.registers[*object].clone();
                let method = match Self::key(frame, index).0 {
                    Some(name) => Kind::Library(METHOD.into(), name),
                    None => Kind::Computed,
                };
                self.put(frame, *to, method, object.taint);
                self.put(frame, to + 1, object.kind, object.taint);
            }
            Instruction::Set { table, index, value } => {
                let value = Vec::from_iter(value.map(|at| frame.registers[at].clone()));
                self.set(frame, *table, index, &value);
            }
            Instruction::SetList { table, count } => {
                let items = values(frame, table + 1, *count);
                self.set(frame, Variable::Register(*table), &Index::Number, &items);
            }
            Instruction::Jump { to } => {
                self.jump(*to, frame);
                return false;
            }
            Instruction::Branch { on, to, writes } => {
                let taint = taint_of(frame, on);
                if taint != 0 {
                    self.guard(taint);
                }
                let is_state = on.iter().any(|&at| frame.registers[at].kind == Kind::State);
                writes
                    .clone()
                    .for_each(|to| self.put(frame, to, if is_state { Kind::State } else { Kind::Computed }, taint));
                self.jump(*to, frame);
            }
            Instruction::Call { function, args, results } => {
                let result = self.call(frame, *function, *args);
                self.put_results(frame, *function, *results, result);
            }
            Instruction::Iterate { function, results } => {
                let mut taint = taint_of(frame, &[*function, function + 1, function + 2]);
                // An iterator that a call has returned was judged with that call.
                if frame.registers[*function].kind != Kind::Other {
                    taint |= self.call(frame, *function, Some(2)).taint;
                }
                results.clone().for_each(|to| self.put(frame, to, Kind::Computed, taint));
            }
            Instruction::Return { first, count } => {
                let results = values(frame, *first, *count);
                self.note_passed(&results);
                let taint = self.hand_over(&results);
                self.note(
                    SideEffect::Return {
                        result: results.first().map(|first| first.kind.clone()),
                        passes: frame.passes,
                    },
                    taint,
                );
                return false;
            }
            Instruction::Closure { to, child } => {
                self.put(frame, *to, Kind::Child(*child), 0);
                self.note(SideEffect::Mention(Kind::Child(*child)), 0);
                self.capture(frame, *child);
            }
            Instruction::Vararg { to, count } => self.put_results(frame, *to, *count, Value::new(Kind::Varargs, 0)),
        }
        true
    }
}

/// What stands for the table in the [`Kind::Library`] of a call such as `board:get()`.
pub const METHOD: &str = ":";

fn values(frame: &Frame, first: Register, count: Option<usize>) -> Vec<Value> {
    frame.registers.get(first..count.map_or(frame.open + 1, |count| first + count)).unwrap_or_default().to_vec()
}

fn sets_upvalue(prototype: &Prototype) -> bool {
    prototype.code.iter().any(|instruction| matches!(instruction, Instruction::SetUpvalue { .. }))
        || prototype.children.iter().any(|child| sets_upvalue(child))
}

//! Lua's string patterns, matched here because the stock matcher can backtrack for hours where no
//! hook can stop it. Every step of this one is paid for.

use super::meter::Meter;
use crate::script::error::ScriptError;

const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Capture {
    Open(usize),
    Text(usize, usize),
    Position(usize),
}

pub struct Matcher<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    meter: &'a Meter,
    pub captures: Vec<Capture>,
}

/// The end of the match, if there is one.
type Attempt = Result<Option<usize>, ScriptError>;

impl<'a> Matcher<'a> {
    /// `pattern` has had its `^` taken off.
    pub fn new(text: &'a [u8], pattern: &'a [u8], meter: &'a Meter) -> Self {
        Self { text, pattern, meter, captures: Vec::new() }
    }

    pub fn match_at(&mut self, start: usize) -> Attempt {
        self.captures.clear();
        self.rest(start, 0, 0)
    }

    /// Matches the pattern from `item` on against the text from `at` on.
    fn rest(&mut self, mut at: usize, mut item: usize, depth: usize) -> Attempt {
        if depth > MAX_DEPTH {
            return Err("pattern too complex".into());
        }
        loop {
            self.meter.charge(2)?;
            let advanced = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position(at), at, item + 2, depth),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1, depth),
                [b')', ..] => return self.close(at, item + 1, depth),
                [b'%', b'b', open, close, ..] => self.balanced(at, open, close)?.map(|end| (end, item + 4)),
                [b'%', b'b', ..] => return Err("malformed pattern (missing arguments to '%b')".into()),
                [b'%', b'f', b'[', ..] => self.frontier(at, item + 2)?.map(|next| (at, next)),
                [b'%', b'f', ..] => return Err("missing '[' after '%f' in pattern".into()),
                [b'%', digit @ b'0'..=b'9', ..] => self.repeat_of(digit, at)?.map(|end| (end, item + 2)),
                _ => {
                    let end = self.class_end(item)?;
                    let class = &self.pattern[item..end];
                    match (self.pattern.get(end), self.fits(at, class)?) {
                        (Some(b'*'), _) => return self.longest(at, class, end + 1, depth),
                        (Some(b'+'), true) => return self.longest(at + 1, class, end + 1, depth),
                        (Some(b'-'), _) => return self.shortest(at, class, end + 1, depth),
                        (Some(b'?'), true) => match self.rest(at + 1, end + 1, depth + 1)? {
                            None => Some((at, end + 1)),
                            found => return Ok(found),
                        },
                        (Some(b'?'), false) => Some((at, end + 1)),
                        (_, fits) => fits.then_some((at + 1, end)),
                    }
                }
            };
            let Some(next) = advanced else { return Ok(None) };
            (at, item) = next;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, item: usize, depth: usize) -> Attempt {
        if self.captures.len() == MAX_CAPTURES {
            return Err("too many captures".into());
        }
        self.captures.push(capture);
        let end = self.rest(at, item, depth + 1)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, item: usize, depth: usize) -> Attempt {
        let started = |(place, capture): (usize, &Capture)| {
            if let Capture::Open(start) = *capture { Some((place, start)) } else { None }
        };
        let (place, start) =
            self.captures.iter().enumerate().rev().find_map(started).ok_or("invalid pattern capture")?;
        self.captures[place] = Capture::Text(start, at);
        let end = self.rest(at, item, depth + 1)?;
        if end.is_none() {
            self.captures[place] = Capture::Open(start);
        }
        Ok(end)
    }

    fn longest(&mut self, from: usize, class: &[u8], item: usize, depth: usize) -> Attempt {
        let mut last = from;
        while self.fits(last, class)? {
            last += 1;
        }
        (from..=last).rev().find_map(|at| self.rest(at, item, depth + 1).transpose()).transpose()
    }

    fn shortest(&mut self, mut at: usize, class: &[u8], item: usize, depth: usize) -> Attempt {
        loop {
            let end = self.rest(at, item, depth + 1)?;
            if end.is_some() || !self.fits(at, class)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn balanced(&self, at: usize, open: u8, close: u8) -> Attempt {
        if self.text.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        let length = self.text[at + 1..].iter().position(|&byte| {
            unclosed += if byte == close { -1 } else { i64::from(byte == open) };
            unclosed == 0
        });
        self.meter.charge(length.unwrap_or(self.text.len() - at) / 2)?;
        Ok(length.map(|length| at + length + 2))
    }

    /// The item after the set at `item`, if `at` is where the text enters that set.
    fn frontier(&self, at: usize, item: usize) -> Attempt {
        let end = self.class_end(item)?;
        let is_inside = |place: usize| in_class(self.text.get(place).copied().unwrap_or(0), &self.pattern[item..end]);
        Ok((!is_inside(at.wrapping_sub(1)) && is_inside(at)).then_some(end))
    }

    fn repeat_of(&self, digit: u8, at: usize) -> Attempt {
        match self.captures.get(usize::from(digit).wrapping_sub(usize::from(b'1'))) {
            Some(&Capture::Text(start, end)) => {
                self.meter.charge((end - start) / 16)?;
                Ok(self.text[at..].starts_with(&self.text[start..end]).then_some(at + end - start))
            }
            Some(Capture::Position(_)) => Ok(None),
            _ => Err(format!("invalid capture index %{} in pattern", char::from(digit)).into()),
        }
    }

    fn fits(&self, at: usize, class: &[u8]) -> Result<bool, ScriptError> {
        self.meter.charge(1 + class.len() / 2)?;
        Ok(self.text.get(at).is_some_and(|&byte| in_class(byte, class)))
    }

    /// Where the single-character class that starts at `item` ends.
    fn class_end(&self, item: usize) -> Result<usize, ScriptError> {
        let mut at = match self.pattern[item..] {
            [b'%'] => return Err("malformed pattern (ends with '%')".into()),
            [b'%', ..] => return Ok(item + 2),
            [b'[', b'^', ..] => item + 2,
            [b'[', ..] => item + 1,
            _ => return Ok(item + 1),
        };
        // A set's first character is never its end, so `[]]` is a set of one.
        loop {
            let &byte = self.pattern.get(at).ok_or("malformed pattern (missing ']')")?;
            at += if byte == b'%' { 2 } else { 1 };
            if self.pattern.get(at) == Some(&b']') {
                self.meter.charge((at - item) / 2)?;
                return Ok(at + 1);
            }
        }
    }
}

fn in_class(byte: u8, class: &[u8]) -> bool {
    match class {
        [b'.'] => true,
        [b'%', name] => in_named_class(byte, *name),
        [b'[', b'^', set @ .., b']'] => !in_set(byte, set),
        [b'[', set @ .., b']'] => in_set(byte, set),
        _ => class == [byte],
    }
}

fn in_set(byte: u8, mut set: &[u8]) -> bool {
    loop {
        let (is_in, rest) = match set {
            [] => return false,
            [b'%', name, rest @ ..] => (in_named_class(byte, *name), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [one, rest @ ..] => (*one == byte, rest),
        };
        if is_in {
            return true;
        }
        set = rest;
    }
}

fn in_named_class(byte: u8, name: u8) -> bool {
    let is_in = match name.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == name,
    };
    is_in != name.is_ascii_uppercase()
}

//! Text as people save it: UTF-8 or UTF-16, with or without a BOM, with any line endings.

use std::io::{self, BufRead};

use crate::model::command::line_too_long;
use crate::model::limits;

const NOT_UNICODE: &str = "this is not UTF-8 text (GBK or Latin-1, perhaps); save it as UTF-8";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
}

impl Encoding {
    /// Without a BOM, UTF-16 shows by the zero byte in its first, ASCII, character.
    fn of(start: &[u8]) -> Self {
        match start {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Self::Utf16 { big_endian: false },
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Self::Utf16 { big_endian: true },
            _ => Self::Utf8,
        }
    }

    /// The text, or the part of it before the first fault.
    fn decode(self, bytes: &[u8]) -> Result<String, String> {
        let Self::Utf16 { big_endian } = self else {
            let valid =
                |error: std::str::Utf8Error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned();
            return std::str::from_utf8(bytes).map(str::to_owned).map_err(valid);
        };
        let (pairs, odd) = bytes.as_chunks();
        let units =
            pairs.iter().map(|&pair| if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) });
        let mut text = String::new();
        for decoded in char::decode_utf16(units) {
            let Ok(c) = decoded else { return Err(text) };
            text.push(c);
        }
        if odd.is_empty() { Ok(text) } else { Err(text) }
    }
}

/// Clean text with `\n` line ends, or the line at fault and the cause.
pub fn decode(bytes: &[u8]) -> Result<String, (usize, &'static str)> {
    let clean = |text: &str| {
        text.trim_start_matches('\u{feff}').replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    };
    if bytes.starts_with(b"\x1bLua") {
        return Err((1, "this is compiled Lua bytecode, which is never loaded; use the source text"));
    }
    match Encoding::of(bytes).decode(bytes) {
        // Some DOS tools end a file with Ctrl+Z.
        Ok(text) => Ok(clean(text.trim_end_matches('\u{1a}'))),
        Err(valid) => Err((1 + clean(&valid).matches('\n').count(), NOT_UNICODE)),
    }
}

/// Lines of a stream, as they come. A bad or overlong line is an error of its own; the rest go on.
pub struct Lines<R> {
    input: R,
    encoding: Option<Encoding>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, encoding: None }
    }

    fn read_line(&mut self) -> io::Result<Option<Result<String, String>>> {
        let start = self.input.fill_buf()?;
        if start.is_empty() {
            return Ok(None);
        }
        let encoding = *self.encoding.get_or_insert_with(|| Encoding::of(start));
        let ends: [&[u8]; 2] = match encoding {
            Encoding::Utf8 => [b"\n", b"\r"],
            Encoding::Utf16 { big_endian: false } => [b"\n\0", b"\r\0"],
            Encoding::Utf16 { big_endian: true } => [b"\0\n", b"\0\r"],
        };
        let (mut line, mut is_too_long) = (Vec::new(), false);
        let mut unit = vec![0; ends[0].len()];
        while self.input.read_exact(&mut unit).is_ok() && !ends.contains(&&unit[..]) {
            is_too_long |= line.len() >= limits::LINE_BYTES;
            if !is_too_long {
                line.extend(&unit);
            }
        }
        let text = encoding.decode(&line).map(|text| text.trim_matches(['\u{feff}', '\u{1a}']).to_owned());
        Ok(Some(if is_too_long { Err(line_too_long()) } else { text.map_err(|_| NOT_UNICODE.to_owned()) }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().ok().flatten()
    }
}

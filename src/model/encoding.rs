//! Bytes as text. A BOM says which encoding they are in, or else an XML declaration may. Any other are UTF-8.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::problem::Problem;
use crate::browser;

/// Some DOS tools end a file with Ctrl+Z.
pub const END_OF_FILE: char = '\u{1a}';

pub struct Decoded {
    /// With `\n` line ends.
    pub text: String,
    /// The first line on which bytes had to be replaced.
    pub mended_line: Option<usize>,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let encoding = Encoding::for_bom(bytes).map(|found| found.0).or_else(|| declared(bytes));
    let (text, was_mended) = decode_as(encoding.unwrap_or(UTF_8), bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(END_OF_FILE);
    let text = if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    };
    let first_mended = || 1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
    Decoded { mended_line: was_mended.then(first_mended), text }
}

fn decode_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> (Cow<'a, str>, bool) {
    if !browser::IS_IN_PAGE {
        return encoding.decode_without_bom_handling(bytes);
    }
    // A browser has the same decoders, and their tables would be a twentieth of a page.
    let text = browser::ask("decode", encoding.name().into(), bytes).ok().flatten().unwrap_or_default();
    let text = String::from_utf8_lossy(&text).into_owned();
    let was_mended = text.contains(char::REPLACEMENT_CHARACTER) && text.as_bytes() != bytes;
    (text.into(), was_mended)
}

/// A file that is UTF-8 has been saved again since it made its declaration.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let rest = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let encoding = Encoding::for_label(rest.split(|byte| b"\"'".contains(byte)).nth(1)?)?;
    str::from_utf8(bytes).is_err().then(|| encoding.output_encoding())
}

pub fn warning(file: &str, line: Option<usize>) -> Problem {
    Problem::in_file(file, line, "warning: some bytes are not UTF-8, and were replaced; save it as UTF-8")
}

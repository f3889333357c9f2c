//! The lines of a stream, as they come.

use std::collections::VecDeque;
use std::io::BufRead;

use encoding_rs::{Decoder, UTF_8};

use crate::model::encoding::END_OF_FILE;
use crate::model::limits;
use crate::model::run::command::line_too_long;

/// A line that is too long is an error of its own, and the rest go on.
pub struct Lines<R> {
    input: R,
    /// `None` once the stream has ended. `encoding_rs_io` would wait for three bytes before it gave
    /// any, which stalls a program whose first command is one letter.
    decoder: Option<Decoder>,
    ready: VecDeque<Result<String, String>>,
    partial: String,
    /// A line feed that comes next belongs to the line that has ended.
    is_after_return: bool,
    /// Whether bytes have had to be replaced.
    pub was_mended: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            decoder: Some(UTF_8.new_decoder()),
            ready: VecDeque::new(),
            partial: String::new(),
            is_after_return: false,
            was_mended: false,
        }
    }

    /// Whether a whole line has already arrived.
    pub fn has_next(&self) -> bool {
        !self.ready.is_empty()
    }

    /// `None` when there is no more to read.
    fn read_more(&mut self) -> Option<()> {
        let decoder = self.decoder.as_mut()?;
        let bytes = self.input.fill_buf().unwrap_or_default();
        let is_last = bytes.is_empty();
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len())?);
        let (_, read, was_mended) = decoder.decode_to_string(bytes, &mut text, is_last);
        self.input.consume(read);
        self.was_mended |= was_mended;
        for piece in text.split_inclusive(['\n', '\r']) {
            let is_rest_of_break = self.is_after_return && piece == "\n";
            self.is_after_return = piece.ends_with('\r');
            if is_rest_of_break {
                continue;
            }
            if self.partial.len() <= limits::LINE_BYTES {
                self.partial += piece.trim_end_matches(['\n', '\r']);
            }
            if piece.ends_with(['\n', '\r']) {
                self.end_line();
            }
        }
        if is_last {
            self.decoder = None;
            if !self.partial.is_empty() {
                self.end_line();
            }
        }
        Some(())
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.partial);
        self.ready.push_back(if line.len() > limits::LINE_BYTES {
            Err(line_too_long())
        } else {
            Ok(line.trim_matches(['\u{feff}', END_OF_FILE]).trim().to_owned())
        });
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, String>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            self.read_more()?;
        }
        self.ready.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    #[test]
    fn a_return_and_a_line_feed_end_one_line_however_they_arrive() {
        for bytes_at_once in [1, 64] {
            let input = BufReader::with_capacity(bytes_at_once, "up\r\ndown\r\n\r\nleft\rright\n".as_bytes());
            let lines: Vec<String> = Lines::new(input).map(Result::unwrap).collect();
            assert_eq!(lines, ["up", "down", "", "left", "right"]);
        }
    }
}

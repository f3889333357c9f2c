//! The parts that a web page is made of. Each is gzipped, and on lines of its own there, so a page can be taken apart again.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::read::GzDecoder;

use super::base122;
use super::players::Players;
use crate::model::problem::Problem;

/// The HTML and the script that load the rest, with gaps for a game.
pub const SHELL: &str = "shell";
pub const PLAYER: &str = "player";
pub const CODECS: &str = "codecs";
pub const STUDIO: &str = "studio";
pub const CHINESE: &str = "chinese";
/// The games. The only part that differs between pages.
pub const ARCHIVE: &str = "archive";
const NAMES: [&str; 5] = [SHELL, PLAYER, CODECS, STUDIO, CHINESE];
/// Each line moves the progress bar.
const LINE_BYTES: usize = 96 * 1024;

/// Alone in a module, it is a unit of compilation by itself.
mod embedded {
    #[cfg(not(target_os = "emscripten"))]
    pub static PAGE: &str = include_str!("../../../web/gridling.html");
    #[cfg(target_os = "emscripten")]
    pub static PAGE: &str = "";
}

pub struct Parts(BTreeMap<&'static str, Vec<u8>>);

impl Parts {
    pub fn gather(find: impl Fn(&str) -> Result<Vec<u8>, Problem>) -> Result<Self, Problem> {
        NAMES.into_iter().map(|name| Ok((name, find(name)?))).collect::<Result<_, _>>().map(Self)
    }

    /// Those of `web/gridling.html`. `dist/build web` makes that very page, so it puts new ones among the players.
    pub fn of_program(players: &Players) -> Result<Self, Problem> {
        Self::gather(|name| players.read("web", &format!("{name}.gz")))
            .or_else(|_| Self::gather(|name| Ok(from_lines(embedded::PAGE, name))))
    }

    pub fn lines(&self, name: &str) -> Vec<String> {
        to_lines(name, &self.0[name])
    }

    pub fn unzipped(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        let read = GzDecoder::new(&self.0[name][..]).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| Problem::new(format!("the web player's {name} is damaged: {error}")))
    }
}

fn start_of_line(name: &str) -> String {
    format!("<script>part(\"{name}\",")
}

pub fn to_lines(name: &str, bytes: &[u8]) -> Vec<String> {
    let line =
        |bytes: &[u8]| format!("{}{},\"{}\")</script>", start_of_line(name), bytes.len(), base122::encode(bytes));
    bytes.chunks(LINE_BYTES).map(line).collect()
}

fn from_lines(page: &str, name: &str) -> Vec<u8> {
    let start = start_of_line(name);
    let read = |line: &str| {
        let (length, text) = line.trim_start().strip_prefix(&start)?.split_once(",\"")?;
        Some(base122::decode(text.split('"').next()?, length.parse().ok()?))
    };
    page.lines().filter_map(read).flatten().collect()
}

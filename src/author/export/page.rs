//! A web page: the player's HTML, with a game in its gaps.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::fonts;
use super::players::Players;
use crate::content::archive::icon::Icon;
use crate::content::archive::{Archive, licences};
use crate::model::encoding;
use crate::model::problem::Problem;

const SYSTEM: &str = "web";
const GENERATOR: &str = concat!("content=\"Gridling ", env!("CARGO_PKG_VERSION"), "\"");
/// Each part moves the progress bar.
const PART_BYTES: usize = 96 * 1024;

pub struct Player {
    page: String,
    chinese_font: Vec<u8>,
}

impl Player {
    pub fn find(players: &Players) -> Result<Self, Problem> {
        let page = encoding::decode(&players.read(SYSTEM, "page.html")?).text;
        // The fonts are cut down to this version's own words.
        if !page.contains(GENERATOR) {
            return Err(players.lack(SYSTEM, "another version of Gridling made the"));
        }
        Ok(Self { page, chinese_font: players.read(SYSTEM, "chinese-font")? })
    }

    pub fn join(self, archive: &Archive) -> Result<Vec<u8>, Problem> {
        let fonts = fonts::cut_down(archive, &self.chinese_font)?;
        let packed = archive.clone().with_files(fonts).pack().map_err(Problem::new)?;
        let part = |bytes: &[u8]| format!("<script>archivePart(\"{}\")</script>", BASE64_STANDARD.encode(bytes));
        let parts: Vec<String> = packed.chunks(PART_BYTES).map(part).collect();
        let notices: String =
            licences::in_archive(archive).iter().map(|(file, text)| format!("\n== {file}\n\n{text}")).collect();
        let fillings = [
            ("title}}", escape(&archive.cover.title)),
            ("icon}}", icon_address(archive)),
            ("parts}}", (self.page.matches("<script>playerPart(").count() + parts.len()).to_string()),
            ("archive}}", parts.join("\n")),
            ("licences}}", escape(&notices)),
        ];
        // In one pass, so that nothing in a title is taken for a gap.
        let mut pieces = self.page.split("{{");
        let mut page = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let gap = fillings.iter().find_map(|(name, filling)| Some((&**filling, piece.strip_prefix(name)?)));
            let (filling, rest) = gap.unwrap_or(("{{", piece));
            page.extend([filling, rest]);
        }
        Ok(page.into())
    }
}

/// For text between tags. None of a game's words goes in an attribute or a script.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn icon_address(archive: &Archive) -> String {
    match Icon::in_archive(archive) {
        Some(Icon::Png(bytes)) => format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)),
        Some(Icon::Svg(text)) => format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(text)),
        None => "data:,".into(),
    }
}

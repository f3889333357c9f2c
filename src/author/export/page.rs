//! A web page: the player's HTML, with a game in its gaps.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::fonts::cut_down;
use super::parts::{self, Parts};
use crate::content::archive::icon::Icon;
use crate::content::archive::{Archive, licences};
use crate::content::assets::AssetKind;
use crate::model::problem::Problem;
use crate::window::text::fonts;

/// `whole_fonts` are all but the Chinese one, by name. A page with the studio has every part, so it can make others.
pub fn join(
    parts: &Parts,
    whole_fonts: &[(&str, &[u8])],
    archive: &Archive,
    has_studio: bool,
) -> Result<Vec<u8>, Problem> {
    let chinese = (!has_studio).then(|| parts.unzipped(parts::CHINESE)).transpose()?;
    let whole_fonts = [whole_fonts, &Vec::from_iter(chinese.as_deref().map(|font| (fonts::CHINESE, font)))].concat();
    let fonts = cut_down(archive, &whole_fonts, has_studio)?;
    let packed = archive.clone().with_files(fonts).pack_for_page().map_err(Problem::new)?;
    let is_asset =
        |file: &String| (file.starts_with("scripts/") || file.starts_with("levels/")) && AssetKind::of(file).is_some();
    let others: &[&str] = match has_studio {
        true => &[parts::CODECS, parts::CHINESE, parts::STUDIO, parts::SHELL],
        false if archive.contents().keys().any(is_asset) => &[parts::CODECS],
        false => &[],
    };
    let mut lines = [parts.lines(parts::PLAYER), parts::to_lines(parts::ARCHIVE, &packed)].concat();
    lines.extend(others.iter().flat_map(|name| parts.lines(name)));
    let notices: String =
        licences::in_archive(archive).iter().map(|(file, text)| format!("\n== {file}\n\n{text}")).collect();
    let fillings = [
        ("title}}", escape(&archive.cover.title)),
        ("icon}}", icon_address(archive)),
        ("count}}", lines.len().to_string()),
        ("parts}}", lines.join("\n")),
        ("licences}}", escape(&notices)),
    ];
    // In one pass, so that nothing in a title is taken for a gap.
    let shell = String::from_utf8(parts.unzipped(parts::SHELL)?).map_err(Problem::new)?;
    let mut pieces = shell.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let gap = fillings.iter().find_map(|(name, filling)| Some((&**filling, piece.strip_prefix(name)?)));
        let (filling, rest) = gap.unwrap_or(("{{", piece));
        page.extend([filling, rest]);
    }
    Ok(page.into())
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

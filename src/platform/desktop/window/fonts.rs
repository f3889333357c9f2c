//! Finds fonts on the system.

use std::cell::LazyCell;

use egui::FontData;

use crate::window::text::fonts::{FontFinder, can_draw};

/// Many fonts have Chinese, and these draw it as its readers expect.
const PREFERRED: [&str; 5] = ["Sans CJK SC", "Han Sans SC", "PingFang SC", "YaHei", "Micro Hei"];

/// It goes by a font's glyphs rather than its name, and lists the system's fonts only once it is asked.
pub fn finder() -> FontFinder {
    let system = LazyCell::new(|| {
        let mut system = fontdb::Database::new();
        system.load_system_fonts();
        system
    });
    Box::new(move |letters| find(&system, letters))
}

fn find(system: &fontdb::Database, letters: &str) -> Option<FontData> {
    let rank = |face: &&fontdb::FaceInfo| {
        let preference = PREFERRED.iter().position(|name| face.families.iter().any(|family| family.0.contains(name)));
        let is_slanted = face.style != fontdb::Style::Normal;
        (preference.unwrap_or(PREFERRED.len()), is_slanted, face.weight.0.abs_diff(400), face.monospaced)
    };
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(rank);
    // It is used until the program ends, and so is never copied.
    let load = |bytes: &[u8], index: u32| {
        can_draw(bytes, index, letters).then(|| FontData { index, ..FontData::from_static(bytes.to_vec().leak()) })
    };
    faces.into_iter().find_map(|face| system.with_face_data(face.id, load).flatten())
}

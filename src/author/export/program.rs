//! A program: a copy of Gridling with an archive joined to it, and on Windows the game's icon.

use std::error::Error;

use super::players::Players;
use crate::content::archive::icon::Icon;
use crate::content::archive::{Archive, joined};
use crate::content::disk::read_bounded;
use crate::model::problem::Problem;
use crate::window::paint::render_icon;

const WINDOWS_MARK: &[u8] = b"MZ";
const ICON_SIDES: [u32; 4] = [256, 48, 32, 16];

pub struct Player(Vec<u8>);

impl Player {
    pub fn find(players: &Players, is_for_windows: bool) -> Result<Self, Problem> {
        let own = read_bounded(&players.own, usize::MAX)?;
        if is_for_windows && !own.starts_with(WINDOWS_MARK) {
            return players.read("windows", "gridling.exe").map(Self);
        }
        Ok(Self(own))
    }

    pub fn join(self, archive: &Archive) -> Result<Vec<u8>, Problem> {
        let player = match Icon::in_archive(archive) {
            Some(icon) if self.0.starts_with(WINDOWS_MARK) => with_icon(self.0, &icon)
                .map_err(|error| Problem::new(format!("the windows player can't take an icon: {error}")))?,
            _ => self.0,
        };
        Ok(joined::join(player, &archive.pack().map_err(Problem::new)?))
    }
}

fn with_icon(program: Vec<u8>, icon: &Icon) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut sizes = ico::IconDir::new(ico::ResourceType::Icon);
    for side in ICON_SIDES {
        let pixels = render_icon(icon, side).ok_or("the picture is damaged")?;
        sizes.add_entry(ico::IconDirEntry::encode(&ico::IconImage::from_rgba_data(side, side, pixels))?);
    }
    let mut file = Vec::new();
    sizes.write(&mut file)?;
    let mut program = editpe::Image::parse(program)?;
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(file)?;
    program.set_resource_directory(resources)?;
    Ok(program.data().to_vec())
}

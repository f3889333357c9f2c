//! Reads which picture a draw call or a cell's style means.

use crate::content::assets::AssetKind;
use crate::model::frame::{Image, Picture, Pose};
use crate::model::limits;
use crate::model::value::error::ValueError;
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::Fields;

pub fn emoji(host: &Host, name: &str) -> Result<Picture, ScriptError> {
    let is_known = host.library.emoji().knows(name);
    if is_known { Ok(Picture::Emoji(name.into())) } else { Err(format!("`{name}` is not one emoji").into()) }
}

pub fn image(host: &Host, name: &str, options: &Fields, number: Option<i64>) -> Result<Picture, ScriptError> {
    let size = host.check_asset(name, AssetKind::Image)?;
    let frame = match (options.get("sheet")?, number) {
        (None, None) => None,
        (Some(sheet), number) => Some(frame(name, size, sheet, number.unwrap_or(1))?),
        (None, Some(_)) => {
            return Err("`frame` needs `sheet = { width, height }`, the size of a frame in pixels".into());
        }
    };
    let longest = frame.map_or(size.0.max(size.1), |[_, _, width, height]| width.max(height).into());
    let is_crisp = options.get("crisp")?.unwrap_or(longest <= limits::PIXEL_ART_SIDE);
    Ok(Picture::Image(Image { name: name.into(), frame, is_crisp }))
}

pub fn pose(options: &Fields) -> Result<Pose, ScriptError> {
    Ok(Pose {
        angle: options.get("angle")?.unwrap_or(0.0),
        flips_x: options.get("flip_x")?.unwrap_or(false),
        flips_y: options.get("flip_y")?.unwrap_or(false),
    })
}

fn frame(name: &str, size: (u32, u32), (width, height): (i64, i64), number: i64) -> Result<[u16; 4], ValueError> {
    let error = |word: &str, message: String| ValueError { message, word: Some(word.into()) };
    if !(1..=size.0.into()).contains(&width) || !(1..=size.1.into()).contains(&height) {
        let (wide, high) = size;
        return Err(error(
            "sheet",
            format!("{name} is {wide} by {high} pixels, so it has no frame of {width} by {height}"),
        ));
    }
    let (across, down) = (i64::from(size.0) / width, i64::from(size.1) / height);
    if !(1..=across * down).contains(&number) {
        let frames = format!("frames 1 to {} of {width} by {height} pixels", across * down);
        return Err(error("frame", format!("frame {number} is outside its sheet: {name} has {frames}")));
    }
    Ok([(number - 1) % across * width, (number - 1) / across * height, width, height].map(|pixels| pixels as u16))
}

//! Reads one entry of `game.cells`.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::actions::check_name;
use crate::model::frame::Picture;
use crate::model::frame::colour::Colour;
use crate::model::frame::sprite::{Palette, Sprite, SpriteError};
use crate::model::manifest::layers::BOARD;
use crate::model::manifest::map::default_char;
use crate::model::manifest::{CellShape, CellStyle};
use crate::model::text::{Text, printable};
use crate::model::value::error::ValueError;
use crate::model::value::{Key, Value};
use crate::script::api::pictures::{emoji, image, pose};
use crate::script::error::ScriptError;
use crate::script::host::Host;
use crate::script::plain::{Fields, OneOrMore, Plain};

pub const PALETTE: &str = "palette";
const USUAL_FRAMES_PER_SECOND: f32 = 3.0;
const FIELDS: [&str; 20] = [
    "char", "map", "name", "layer", "shape", "fill", "under", "text", "ink", "emoji", "image", "sheet", "sprite",
    PALETTE, "frame", "fps", "crisp", "flip_x", "flip_y", "size",
];

pub struct CellReader<'a> {
    host: &'a Host,
    shared_palette: Palette,
    /// By text and own palette, since many cells take frames of one sprite.
    sprites: HashMap<(Value, Value), Arc<Sprite>>,
}

impl Plain for Palette {
    fn read(value: &Value) -> Result<Self, ValueError> {
        let entry = |(key, colour): (String, Colour)| {
            let wrong = |_| ValueError::about(&key, format!("has the key `{key}`, which is not one character"));
            Ok((key.parse().map_err(wrong)?, colour))
        };
        BTreeMap::<String, Colour>::read(value)?.into_iter().map(entry).collect()
    }
}

impl<'a> CellReader<'a> {
    pub fn new(host: &'a Host, shared_palette: Palette) -> Self {
        Self { host, shared_palette, sprites: HashMap::new() }
    }

    pub fn read(&mut self, key: &Key, what: &str, value: &Value) -> Result<(i32, CellStyle), ScriptError> {
        let number = if let Key::Int(number) = key { i32::try_from(*number).ok() } else { None };
        let number = number.ok_or_else(|| {
            format!("{what}: the keys of game.cells are `{PALETTE}`, and the whole numbers that a grid holds")
        })?;
        let fields = Fields::new(what, value, &FIELDS)?;
        let layer = fields.get::<String>("layer")?.filter(|name| name != BOARD);
        if let Some(name) = &layer {
            check_name(&format!("{what}: `layer`"), name)?;
            if number <= 0 {
                return Err(
                    format!("{what}: a thing on a layer needs a value above 0, since 0 is nothing there").into()
                );
            }
        }
        let char = fields.get("char")?.unwrap_or_else(|| default_char(number));
        let map = match fields.get::<Value>("map")? {
            Some(Value::Bool(false)) => Vec::new(),
            None | Some(Value::Bool(true)) if char == '-' && layer.as_deref() == Some("edges") => vec!['-', '|'],
            None | Some(Value::Bool(true)) => vec![char],
            Some(_) => printable(&fields.get::<String>("map")?.unwrap_or_default()).chars().collect(),
        };
        let under = match fields.get::<Colour>("under") {
            Ok(plain) => plain.map(|colour| [colour; 2]),
            Err(_) => fields
                .get::<OneOrMore<Colour>>("under")?
                .and_then(|colours| Some([*colours.0.first()?, *colours.0.last()?])),
        };
        let pictures = self.pictures(what, &fields)?;
        let shapes = [CellShape::Square, CellShape::Tile, CellShape::Flat, CellShape::Circle];
        let style = CellStyle {
            char,
            map,
            layer,
            under,
            name: fields.get("name")?,
            shape: shapes[fields.choice("shape", &["square", "tile", "flat", "circle"])?.unwrap_or(0)],
            fill: fields.get("fill")?,
            text: fields.get::<Text>("text")?.map(|text| text.english.chars().take(16).collect()),
            ink: fields.get("ink")?,
            picture: pictures.first().cloned(),
            animation: if pictures.len() > 1 { pictures } else { Vec::new() },
            frames_per_second: fields.get("fps")?.unwrap_or(USUAL_FRAMES_PER_SECOND).clamp(0.0, 60.0),
            pose: pose(&fields)?,
            size: fields.get("size")?,
        };
        Ok((number, style))
    }

    /// Those that the cell shows in turn.
    fn pictures(&mut self, what: &str, fields: &Fields) -> Result<Vec<Picture>, ScriptError> {
        let frames = fields.get::<OneOrMore<i64>>("frame")?.map(|frames| frames.0);
        match (fields.get::<Value>("sprite")?, fields.get::<String>("image")?, frames) {
            (Some(_), Some(_), _) => Err(format!("{what}: it can't have both `sprite` and `image`").into()),
            (Some(text), None, frames) => {
                let sprite = self.sprite(what, text, fields)?;
                let count = sprite.frame_count() as i64;
                let frame = |number: i64| {
                    let outside = || format!("{what}: there is no frame {number}; the sprite has frames 1 to {count}");
                    let at = (1..=count).contains(&number).then(|| number as usize - 1);
                    Ok(Picture::Sprite(sprite.clone(), at.ok_or_else(|| ValueError::about("frame", outside()))?))
                };
                frames.unwrap_or_else(|| (1..=count).collect()).into_iter().map(frame).collect()
            }
            (None, Some(name), None) => Ok(vec![image(self.host, &name, fields, None)?]),
            (None, Some(name), Some(frames)) => {
                frames.into_iter().map(|number| image(self.host, &name, fields, Some(number))).collect()
            }
            (None, None, Some(_)) => Err(format!("{what}: `frame` needs `image` or `sprite`").into()),
            (None, None, None) => fields.get::<String>("emoji")?.iter().map(|name| emoji(self.host, name)).collect(),
        }
    }

    fn sprite(&mut self, what: &str, text: Value, fields: &Fields) -> Result<Arc<Sprite>, ScriptError> {
        let key = (text, fields.get(PALETTE)?.unwrap_or_default());
        if let Some(known) = self.sprites.get(&key) {
            return Ok(known.clone());
        }
        let text: String = fields.get("sprite")?.unwrap_or_default();
        self.host.meter.charge(10 * text.len())?;
        let mut palette = self.shared_palette.clone();
        palette.extend(fields.get::<Palette>(PALETTE)?.unwrap_or_default());
        let sprite = Sprite::parse(&text, &palette).map_err(|error| self.locate(what, &text, error))?;
        Ok(self.sprites.entry(key).or_insert(Arc::new(sprite)).clone())
    }

    /// At the row itself, if a script or a data file has the text as it is.
    fn locate(&self, what: &str, text: &str, SpriteError { line, message }: SpriteError) -> ScriptError {
        let (scripts, data) = (self.host.sources.borrow(), self.host.data_files.borrow());
        let message = format!("{what}: the sprite {message}");
        let in_source = scripts.iter().rev().map(|(_, source)| source).chain(data.values()).find_map(|source| {
            let start = source.text.find(text).filter(|_| text.contains('\n'))?;
            Some(source.problem(Some(1 + source.text[..start].matches('\n').count() + line), &message))
        });
        in_source.map_or_else(|| ValueError::about("sprite", message).into(), Into::into)
    }
}

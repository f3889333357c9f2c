//! The browser's devices, as the window takes them.

use std::rc::Rc;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Instant;

use egui::{ColorImage, FontData};
use serde_json::{Value as Json, json};

use super::searcher::Workers;
use crate::browser::{ask, fetch, tell};
use crate::content::archive::Archive;
use crate::content::library::Library;
use crate::platform::clock::date;
use crate::play::Capabilities;
use crate::store::Store;
use crate::store::write_queue::Inline;
use crate::window::services::{Clock, PlatformServices};
use crate::window::sound::{Fill, RATE, SoundDevice};
use crate::window::text::fonts::{self, Fonts};

/// Set once the first sound is played.
static SOUND: Mutex<Option<Fill>> = Mutex::new(None);

struct PageClock(Instant);

impl Clock for PageClock {
    fn seconds(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }

    fn date(&self) -> u64 {
        date()
    }
}

struct PageSpeaker;

impl SoundDevice for PageSpeaker {
    fn open(&mut self, fill: Fill) {
        *SOUND.lock().unwrap_or_else(PoisonError::into_inner) = Some(fill);
        tell("openSpeaker", json!(RATE), &[]);
    }
}

impl Drop for PageSpeaker {
    fn drop(&mut self) {
        SOUND.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

pub fn play_sound(frames: usize) {
    let mut samples = vec![0.0; 2 * frames];
    if let Some(fill) = &mut *SOUND.lock().unwrap_or_else(PoisonError::into_inner) {
        fill(&mut samples);
    }
    tell("samples", Json::Null, &samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<u8>>());
}

fn draw_emoji(emoji: &str, svg: Option<&str>, side: u32) -> Option<ColorImage> {
    let pixels = ask("drawEmoji", json!([emoji, side]), svg.unwrap_or_default().as_bytes()).ok()??;
    Some(ColorImage::from_rgba_unmultiplied([side as usize; 2], &pixels))
}

/// The fonts are those of `archive`.
pub fn services(
    archive: &Archive,
    library: Library,
    store: Store,
    capabilities: Capabilities,
    locale: String,
) -> PlatformServices {
    let font = |name: &str| archive.contents().get(&fonts::file_of(name)).cloned();
    // A page with the studio has the whole font, as a part of its own.
    let own = font(fonts::CHINESE);
    let chinese = LazyLock::new(|| own.or_else(|| fetch("chineseFont").ok()).map(FontData::from_owned));
    PlatformServices {
        fonts: Fonts::gather(|name| font(name).map(FontData::from_owned)),
        find_font: Box::new(move |letters| {
            chinese.iter().find(|font| fonts::can_draw(&font.font, 0, letters)).cloned()
        }),
        clock: Box::new(PageClock(Instant::now())),
        sound_device: Box::new(PageSpeaker),
        new_executor: || Box::new(Inline),
        searcher: Rc::new(Workers::default()),
        draw_emoji,
        capabilities,
        library,
        store,
        locale,
    }
}

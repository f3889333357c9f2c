//! Gridling in a page: gives the window the browser's devices, and answers the page's calls.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use egui::FontData;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::bridge::{ask, tell};
use super::input::Report;
use super::searcher::Slices;
use super::{painter, storage};
use crate::console;
use crate::content::archive::Archive;
use crate::content::emoji::EmojiArt;
use crate::model::problem::Problem;
use crate::platform::clock::date;
use crate::play::{Capabilities, Launch, LaunchOptions, Surroundings};
use crate::session::Session;
use crate::store::write_queue::Inline;
use crate::window::services::{Clock, PlatformServices};
use crate::window::sound::{Fill, RATE, SoundDevice};
use crate::window::text::fonts::{self, Fonts};
use crate::window::{App, Damage, Input, PlatformRequest};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Start {
        link: LaunchOptions,
        locale: String,
    },
    Frame {
        size: [f32; 2],
        density: f32,
        has_touch: bool,
        reports: Vec<Report>,
    },
    Command(String),
    /// This many frames of it.
    Sound(usize),
    /// The page may be about to close.
    Store,
    /// The text of a backup. The reply says whether it was taken, and the page must then start again.
    Restore(String),
}

struct Host {
    app: App,
    damage: Damage,
    has_picker: bool,
    /// Whether it was exported with any.
    has_mods: bool,
}

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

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

/// The page has a call waiting.
#[cfg_attr(target_os = "emscripten", unsafe(no_mangle), expect(unsafe_code, reason = "the page calls it by name"))]
extern "C" fn gridling_wake() {
    match HOST.with_borrow_mut(answer) {
        Ok(reply) => tell("reply", reply, &[]),
        Err(problem) => tell("refuse", json!(problem.to_string()), &[]),
    }
}

fn answer(host: &mut Option<Host>) -> Result<Json, Problem> {
    let call = serde_json::from_slice(&fetch("call")?).map_err(Problem::new)?;
    match (call, host) {
        (Call::Start { link, locale }, host) => *host = Some(Host::start(link, locale)?),
        (_, None) => return Err(Problem::new("the game has not started")),
        (Call::Frame { size, density, has_touch, reports }, Some(host)) => {
            let raw_inputs = reports.into_iter().map(Into::into).collect();
            return Ok(host.frame(Input { size: size.into(), density, has_touch, raw_inputs, ..Input::default() }));
        }
        (Call::Command(line), Some(host)) => {
            let reply = host.app.drive(|session, store| console::commands::answer(session, store, &line));
            return Ok(reply.unwrap_or_else(|| json!({ "ok": false, "error": "no run is open" })));
        }
        (Call::Sound(frames), _) => play_sound(frames),
        (Call::Store, Some(host)) => host.app.store_now(),
        (Call::Restore(text), Some(host)) => {
            let store = host.app.settled_store();
            return Ok(store.restore(text.as_bytes()).map_err(|error| store.warn(error)).is_ok().into());
        }
    }
    Ok(Json::Null)
}

fn fetch(name: &str) -> Result<Vec<u8>, Problem> {
    ask(name, Json::Null, &[]).map(Option::unwrap_or_default).map_err(Problem::new)
}

fn play_sound(frames: usize) {
    let mut samples = vec![0.0; 2 * frames];
    if let Some(fill) = &mut *SOUND.lock().unwrap_or_else(PoisonError::into_inner) {
        fill(&mut samples);
    }
    tell("samples", Json::Null, &samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<u8>>());
}

impl Host {
    fn start(link: LaunchOptions, locale: String) -> Result<Self, Problem> {
        let archive = Archive::unpack("game", &fetch("archive")?)?;
        let (library, store) = (archive.library(EmojiArt::default()), storage::open(&archive.cover.identity()));
        let open = |wanted| Launch::wanted(&archive.cover, &library, wanted, Session::start);
        let opening = open(link).or_else(|problem| {
            store.warn(format!("The link can't be followed: {problem}"));
            open(LaunchOptions::default())
        })?;
        let font = |name: &str| archive.contents().get(&fonts::file_of(name)).cloned().map(FontData::from_owned);
        let chinese = font(fonts::CHINESE);
        let platform = PlatformServices {
            capabilities: Capabilities::of_archive(&archive, Surroundings::Page),
            fonts: Fonts::gather(font),
            find_font: Box::new(move |letters| {
                chinese.iter().find(|font| fonts::can_draw(&font.font, 0, letters)).cloned()
            }),
            draw_other_emoji: |emoji, side| ask("drawEmoji", json!([emoji, side]), &[]).ok()?,
            clock: Box::new(PageClock(Instant::now())),
            sound_device: Box::new(PageSpeaker),
            new_executor: || Box::new(Inline),
            searcher: Rc::new(Slices),
            library,
            store,
            locale,
        };
        Ok(Self {
            app: App::new(platform, opening),
            damage: Damage::default(),
            has_mods: !archive.cover.mods.is_empty(),
            has_picker: archive.cover.game.is_none(),
        })
    }

    fn frame(&mut self, input: Input) -> Json {
        let output = self.app.frame(input);
        let patches = self.damage.patches(&output.scene, &output.textures);
        if !patches.is_empty() || !output.textures.is_empty() {
            painter::paint(&output.scene, &patches, &output.textures);
        }
        for request in output.platform_requests {
            match request {
                PlatformRequest::Copy(text) => tell("copy", json!(text), &[]),
                PlatformRequest::CopyLink(link) => {
                    let game = link.game.clone().filter(|_| self.has_picker);
                    let mods = link.mods.clone().filter(|mods| self.has_mods || !mods.is_empty());
                    tell("copyLink", json!(LaunchOptions { game, mods, ..link }), &[]);
                }
                PlatformRequest::BackUp => match self.app.settled_store().back_up() {
                    Ok(text) => tell("download", Json::Null, text.as_bytes()),
                    Err(error) => self.app.settled_store().warn(error.for_player()),
                },
                PlatformRequest::Restore => tell("chooseBackup", Json::Null, &[]),
                PlatformRequest::FullScreen(is_on) => tell("fullScreen", json!(is_on), &[]),
                // A browser pastes by itself, and a page has no files and no other games.
                PlatformRequest::Paste
                | PlatformRequest::Watch(_)
                | PlatformRequest::Check { .. }
                | PlatformRequest::Export { .. }
                | PlatformRequest::GoHome => {}
            }
        }
        json!({ "wait": output.wait.map(|wait| wait.as_millis() as u32), "isTyping": output.is_typing })
    }
}

//! The window in a page. It shows the page's own games, a run from a link, or the studio's project.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::input::Report;
use super::{devices, painter, project, sharing, storage, tools};
use crate::browser::{ask, tell};
use crate::console;
use crate::content::archive::{Archive, Cover};
use crate::content::emoji::EmojiArt;
use crate::content::library::Library;
use crate::model::problem::Problem;
use crate::play::{Capabilities, Launch, LaunchOptions, Request, Surroundings};
use crate::session::Session;
use crate::window::{App, Damage, Input, PlatformRequest};

const LINK_OF_FILE: &str = "Link copied. A friend opens their copy of this file, and pastes it there";

#[derive(Deserialize)]
pub struct Start {
    locale: String,
    has_studio: bool,
    #[serde(default)]
    link: LaunchOptions,
    /// What follows `share=` in the link.
    share: Option<String>,
    /// The name of the place for a project's scores, if this is the studio.
    project: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HostCall {
    Frame {
        size: [f32; 2],
        density: f32,
        has_touch: bool,
        prefers_reduced_motion: bool,
        reports: Vec<Report>,
        /// Files of the project.
        saved: Vec<PathBuf>,
    },
    Command(String),
    /// This many frames of it.
    Sound(usize),
    /// The page may be about to close.
    Store,
    /// The text of a backup. The reply says whether it was taken, and the page must then start again.
    Restore(String),
    /// The browser has read more art.
    RetryEmoji,
    /// The browser's Back button.
    Back,
    /// The browser has left full screen.
    Windowed,
    /// The editor has the keyboard.
    PauseInSight,
    /// If the run can't start, the game's page shows, and the reply is the problem.
    Play(LaunchOptions),
    /// Replies with the fields of a link to this run from its start.
    LinkToStart(LaunchOptions),
    /// The same for the run on screen as it stands.
    LinkToRun,
}

pub struct Host {
    app: App,
    damage: Damage,
    /// What the page was exported with.
    own: Archive,
    library: Library,
}

impl Host {
    pub fn start(own: &Archive, Start { locale, has_studio, link, share, project }: Start) -> Result<Self, Problem> {
        let identity = own.cover.identity();
        let mut capabilities = Capabilities::of_archive(own, Surroundings::Page);
        capabilities.can_remix = has_studio;
        let (mut library, mut store) = (own.library(EmojiArt::default()), storage::open(&identity, project.as_deref()));
        let opening = match (project, share) {
            (Some(_), _) => {
                capabilities = Capabilities { only_game: None, has_tools: true, can_remix: false, ..capabilities };
                library = project::library(own);
                Ok(link.game.map_or(Launch::Picker, Launch::Levels))
            }
            (None, Some(text)) => sharing::follow(own, &text).map(|(changed, opening)| {
                (library, store) = (changed.library(EmojiArt::default()), storage::for_visit(&identity));
                store.warn("Opened from a link. Nothing that you do here is kept");
                capabilities.only_game = changed.cover.game;
                opening
            }),
            (None, None) => Launch::wanted(&own.cover, &library, link, Session::start),
        };
        let opening = opening.or_else(|problem| {
            // The name of an option or a level is no help to a player.
            let cause = if problem.is_wrong_call {
                "it asks for something that this page does not have".into()
            } else {
                problem.to_string()
            };
            store.warn(format!("The link can't be followed: {cause}"));
            tell("linkRefused", json!(problem.to_string()), &[]);
            Launch::wanted(&own.cover, &library, LaunchOptions::default(), Session::start)
        })?;
        let app = App::new(devices::services(own, library.clone(), store, capabilities, locale), opening);
        Ok(Self { app, damage: Damage::default(), own: own.clone(), library })
    }

    /// Stores what the screens hold.
    pub fn close(&mut self) {
        self.app.open(Launch::Picker);
        self.app.store_now();
    }

    pub fn answer(&mut self, call: HostCall) -> Result<Json, Problem> {
        match call {
            HostCall::Frame { size, density, has_touch, prefers_reduced_motion, reports, saved } => {
                let raw_inputs = reports.into_iter().map(Into::into).collect();
                let input = Input {
                    size: size.into(),
                    density,
                    has_touch,
                    prefers_reduced_motion,
                    raw_inputs,
                    ..Input::default()
                };
                return Ok(self.frame(Input { changed_files: saved, ..input }));
            }
            HostCall::Command(line) => {
                let reply = self.app.drive(|session, store| console::commands::answer(session, store, &line));
                return Ok(reply.unwrap_or_else(|| json!({ "ok": false, "error": "no run is open" })));
            }
            HostCall::Sound(frames) => devices::play_sound(frames),
            HostCall::Store => self.app.store_now(),
            HostCall::Restore(text) => {
                let store = self.app.settled_store();
                return Ok(store.restore(text.as_bytes()).map_err(|error| store.warn(error)).is_ok().into());
            }
            HostCall::RetryEmoji => self.app.retry_emoji(),
            HostCall::Back => self.app.leave_screen(),
            HostCall::Windowed => self.app.note_windowed(),
            HostCall::PauseInSight => self.app.request(Request::PauseInSight),
            HostCall::Play(run) => return Ok(self.play(run).err().as_ref().map_or(Json::Null, tools::describe)),
            HostCall::LinkToStart(run) => return sharing::to_start(&self.own, &self.library, run),
            HostCall::LinkToRun => {
                let session = self.app.session().ok_or_else(|| Problem::new("no run is open"))?;
                return self.link_to(session.played_again()?.play_file());
            }
        }
        Ok(Json::Null)
    }

    fn play(&mut self, run: LaunchOptions) -> Result<(), Problem> {
        let game = run.game.clone().unwrap_or_default();
        let opening = Launch::wanted(&Cover::default(), &self.library, run, Session::start);
        let problem = opening.as_ref().err().cloned();
        // A slip in a name should not cost the run on screen.
        if problem.as_ref().is_none_or(|problem| !problem.is_wrong_call) {
            self.app.open(opening.unwrap_or(Launch::Levels(game)));
        }
        problem.map_or(Ok(()), Err)
    }

    fn link_to(&self, play: String) -> Result<Json, Problem> {
        sharing::to_play(&self.own, &self.library, self.app.game().unwrap_or_default(), play)
    }

    fn frame(&mut self, input: Input) -> Json {
        let output = self.app.frame(input);
        let patches = self.damage.patches(&output.scene, &output.textures);
        if !patches.is_empty() || !output.textures.is_empty() {
            painter::paint(&output.scene, &patches, &output.textures);
        }
        output.platform_requests.into_iter().for_each(|request| self.meet(request));
        let run = self.app.session().map(Session::spec);
        json!({
            "wait": output.wait.map(|wait| wait.as_millis() as u32),
            "isTyping": output.is_typing,
            "canGoBack": self.app.can_go_back(),
            "shown": {
                "game": self.app.game(),
                "run": run.map(|run| json!({ "game": run.game, "level": run.level, "mods": run.mods, "set": run.set })),
                "fault": self.app.fault_on_screen().map(tools::describe),
                "isDark": self.app.is_dark(),
                "language": self.app.language(),
            },
        })
    }

    fn meet(&mut self, request: PlatformRequest) {
        match request {
            PlatformRequest::Copy(text) => tell("copy", json!(text), &[]),
            PlatformRequest::CopyLink(run) => self.copy_link(sharing::to_start(&self.own, &self.library, run)),
            PlatformRequest::CopyRunLink(play) => self.copy_link(self.link_to(play)),
            PlatformRequest::Studio(request) => tell("studio", json!(request), &[]),
            PlatformRequest::BackUp => match self.app.settled_store().back_up() {
                Ok(text) => tell("download", Json::Null, text.as_bytes()),
                Err(error) => self.app.settled_store().warn(error.for_player()),
            },
            PlatformRequest::Restore => tell("chooseBackup", Json::Null, &[]),
            PlatformRequest::FullScreen(is_on) => tell("fullScreen", json!(is_on), &[]),
            PlatformRequest::Paste => tell("paste", Json::Null, &[]),
            // The studio watches, checks and exports by itself.
            PlatformRequest::Watch(_)
            | PlatformRequest::Check { .. }
            | PlatformRequest::Export { .. }
            | PlatformRequest::GoHome => {}
        }
    }

    fn copy_link(&mut self, fields: Result<Json, Problem>) {
        match fields {
            Ok(fields) => {
                let is_of_file = ask("copyLink", fields, &[]).is_ok_and(|answer| answer.is_some());
                self.app.notices().notify(if is_of_file { LINK_OF_FILE } else { "Link copied" }, &[]);
            }
            Err(problem) => self.app.notices().complain(problem),
        }
    }
}

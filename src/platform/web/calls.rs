//! The functions that the page calls, and where each call goes.

use std::cell::RefCell;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::host::{Host, HostCall, Start};
use super::project::{self, ProjectCall};
use super::searcher;
use super::tools::{self, ToolCall};
use crate::browser::{fetch, tell};
use crate::codecs;
use crate::content::archive::Archive;
use crate::content::emoji::EmojiArt;
use crate::content::library::Library;
use crate::model::problem::Problem;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    /// The first call. A worker runs only tools, so it starts no window.
    Load,
    Start(Start),
    Host(HostCall),
    Project(ProjectCall),
    Tool(ToolCall),
    /// These two are for a worker that searches.
    SearchFiles,
    Search,
}

#[derive(Default)]
struct Page {
    archive: Option<Archive>,
    host: Option<Host>,
    searched: Option<Library>,
}

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
}

/// The page has a call waiting.
#[cfg_attr(target_os = "emscripten", unsafe(no_mangle), expect(unsafe_code, reason = "the page calls it by name"))]
extern "C" fn gridling_wake() {
    match PAGE.with_borrow_mut(answer) {
        Ok(reply) => tell("reply", reply, &[]),
        Err(problem) => tell("refuse", json!(problem.to_string()), &[]),
    }
}

/// The same, in the module that has the codecs.
#[cfg_attr(target_os = "emscripten", unsafe(no_mangle), expect(unsafe_code, reason = "the page calls it by name"))]
extern "C" fn gridling_codecs() {
    match waiting_call().and_then(|job| codecs::serve(job, &fetch("data")?)) {
        Ok(bytes) => tell("replyData", Json::Null, &bytes),
        Err(cause) => tell("refuse", json!(cause), &[]),
    }
}

fn waiting_call<T: DeserializeOwned>() -> Result<T, String> {
    serde_json::from_slice(&fetch("call")?).map_err(|error| error.to_string())
}

fn answer(page: &mut Page) -> Result<Json, Problem> {
    match (waiting_call().map_err(Problem::new)?, &page.archive, &mut page.host) {
        (Call::Load, ..) => page.archive = Some(Archive::unpack("game", &fetch("data").map_err(Problem::new)?)?),
        (Call::Start(start), Some(archive), host) => {
            host.iter_mut().for_each(Host::close);
            *host = Some(Host::start(archive, start)?);
        }
        (Call::Host(call), _, Some(host)) => return host.answer(call),
        (Call::Project(call), Some(archive), _) => return project::answer(archive, call),
        (Call::Tool(call), Some(archive), _) => return tools::answer(archive, call),
        (Call::SearchFiles, ..) => page.searched = Some(searcher::take_files(EmojiArt::default())?),
        (Call::Search, ..) if let Some(library) = &page.searched => searcher::answer(library)?,
        _ => return Err(Problem::new("the game has not started")),
    }
    Ok(Json::Null)
}

//! The author's commands, on the studio's project. They print as they do in a terminal. The page runs the slow ones
//! in a worker, which it can stop.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{project, storage};
use crate::author::check::{self, saved};
use crate::author::export::parts::Parts;
use crate::author::export::{self, Export, page};
use crate::author::solve::{self, SolveLimits, Solver};
use crate::author::{new, test};
use crate::browser::{ask, tell};
use crate::content::archive::{Archive, Cover};
use crate::content::library::Library;
use crate::model::problem::Problem;
use crate::play::LaunchOptions;
use crate::search::Limits;
use crate::session::Session;
use crate::store::Store;
use crate::window::text::fonts;

/// A browser may refuse a page much more.
const SEARCH_MEGABYTES: u64 = 500;
/// The page stops a worker by ending it.
static NEVER: AtomicBool = AtomicBool::new(false);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolCall {
    NewGame {
        name: String,
        like: String,
    },
    NewLevel {
        game: String,
        name: String,
    },
    NewMod {
        game: String,
        name: String,
    },
    /// Replies with what `check` finds in these files and in this run.
    CheckSaved {
        files: Vec<PathBuf>,
        run: Option<LaunchOptions>,
    },
    /// Replies with its problems.
    Check {
        paths: Vec<PathBuf>,
        solve: bool,
    },
    Test {
        paths: Vec<PathBuf>,
    },
    Solve {
        run: LaunchOptions,
        json: bool,
    },
    /// Replies with a page, or else an archive.
    Export {
        run: Option<LaunchOptions>,
        has_studio: bool,
        is_page: bool,
    },
}

pub fn describe(problem: &Problem) -> Json {
    json!({ "file": problem.file, "line": problem.line, "message": problem.message })
}

pub fn answer(own: &Archive, call: ToolCall) -> Result<Json, Problem> {
    let (library, store, out) = (&project::library(own), &storage::of_tools(), &mut io::stdout());
    let spec = |run: LaunchOptions| run.spec(&Cover::default(), library);
    let limits = Limits::default().megabytes(SEARCH_MEGABYTES).threads(1);
    let allowance = SolveLimits { limits, time: None, is_interrupted: &NEVER };
    let reply = match call {
        ToolCall::NewGame { name, like } => json!(new::game(library, store, &name, &like)?.files),
        ToolCall::NewLevel { game, name } => json!(new::level(library, store, &game, &name)?.files),
        ToolCall::NewMod { game, name } => json!(new::modification(library, store, &game, &name)?.files),
        ToolCall::CheckSaved { files, run } => {
            saved::check(library, &files, run.map(spec).transpose()?.as_ref(), |_| true).iter().map(describe).collect()
        }
        ToolCall::Check { paths, solve } => {
            let targets = check::find(library, &paths)?;
            let problems = check::run(&targets, store, out).map_err(Problem::new)?;
            if solve {
                let allowance = SolveLimits { time: Some(solve::TIME_FOR_PROOF), ..allowance };
                solve::prove(&targets, allowance, out).map_err(Problem::new)?;
            }
            problems.iter().map(describe).collect()
        }
        ToolCall::Test { paths } => {
            test::run(library, &test::find(library, &paths)?, out).map_err(Problem::new)?.into()
        }
        ToolCall::Solve { run, json } => {
            let session = Session::start(library, spec(run)?)?;
            Solver { allowance, is_json: json, store, out }.run(&session, None)?.map_err(Problem::new)?.into()
        }
        ToolCall::Export { run, has_studio, is_page } => {
            let wanted = Export { opens_on: run.map(spec).transpose()?, has_studio };
            tell("replyData", Json::Null, &exported(own, library, store, wanted, is_page)?);
            Json::Null
        }
    };
    out.flush().map_err(Problem::new)?;
    Ok(reply)
}

fn exported(
    own: &Archive,
    library: &Library,
    store: &Store,
    wanted: Export,
    is_page: bool,
) -> Result<Vec<u8>, Problem> {
    let has_studio = wanted.has_studio;
    // A remix keeps the licences that the page came with.
    let licences = own.contents().iter().filter(|(file, _)| file.starts_with("licences/"));
    let licences = licences.map(|(file, bytes)| (file.clone(), bytes.clone())).collect();
    let archive = export::checked_archive(library, store, wanted, &mut io::stdout())?.with_files(licences);
    if !is_page {
        return archive.pack().map_err(Problem::new);
    }
    let parts =
        Parts::gather(|name| ask("part", json!(name), &[]).map(Option::unwrap_or_default).map_err(Problem::new))?;
    let font = |name| Some((name, &own.contents().get(&fonts::file_of(name))?[..]));
    page::join(&parts, &Vec::from_iter(fonts::BUILT_IN.into_iter().filter_map(font)), &archive, has_studio)
}

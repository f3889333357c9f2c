//! Searches in a page. Each runs in a worker, which has a player of its own with no window.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value as Json, json};

use crate::browser::{ask, fetch, tell};
use crate::content::emoji::EmojiArt;
use crate::content::library::Library;
use crate::model::problem::Problem;
use crate::search::{Answer, Pending, Question, Searcher, SentQuestion};

/// The page's side.
#[derive(Default)]
pub struct Workers {
    /// What the page has the files of.
    sent: RefCell<Option<(Library, String)>>,
}

/// The page knows it by its number.
struct Search(Result<u64, Problem>);

thread_local! {
    static SEARCHES: Cell<u64> = const { Cell::new(0) };
}

impl Searcher for Workers {
    fn begin(&self, question: Question) -> Box<dyn Pending> {
        Box::new(Search(self.send(question)))
    }
}

impl Workers {
    fn send(&self, question: Question) -> Result<u64, Problem> {
        let (question, library) = question.take_apart();
        let game = &question.spec.game;
        if !self.sent.borrow().as_ref().is_some_and(|sent| sent.0.reads_as(&library) && sent.1 == *game) {
            let files = library.files_of(game)?.into_iter().map(|(file, bytes)| (file, BASE64_STANDARD.encode(bytes)));
            tell("searchFiles", Json::Null, &serde_json::to_vec(&BTreeMap::from_iter(files)).map_err(Problem::new)?);
            self.sent.replace(Some((library, game.clone())));
        }
        let number = SEARCHES.replace(SEARCHES.get() + 1);
        ask("beginSearch", json!(number), &serde_json::to_vec(&question).map_err(Problem::new)?)
            .map_err(Problem::new)?;
        Ok(number)
    }
}

impl Pending for Search {
    fn poll(&mut self) -> Option<Answer> {
        let bytes = self.0.clone().and_then(|number| ask("pollSearch", json!(number), &[]).map_err(Problem::new));
        let answer = bytes.transpose()?.and_then(|bytes| serde_json::from_slice(&bytes).map_err(Problem::new));
        Some(answer.unwrap_or_else(Answer::Fault))
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.0.iter().for_each(|number| tell("endSearch", json!(number), &[]));
    }
}

/// The worker's side: the call's data is what `searchFiles` was given.
pub fn take_files(emoji: EmojiArt) -> Result<Library, Problem> {
    let files: BTreeMap<String, String> = data()?;
    let decode = |(file, text): (String, String)| Ok((file, BASE64_STANDARD.decode(text).map_err(Problem::new)?));
    let files: Vec<(String, Vec<u8>)> = files.into_iter().map(decode).collect::<Result<_, Problem>>()?;
    // A level or mod may be named by its path.
    let texts = files.iter().filter_map(|(file, bytes)| Some((file.clone(), String::from_utf8(bytes.clone()).ok()?)));
    Ok(Library::empty(emoji).with_copies(texts).with_files(files))
}

/// The call's data is a question, and the reply's is its answer.
pub fn answer(library: &Library) -> Result<(), Problem> {
    let answer = data::<SentQuestion>()?.restore(library)?.into_task().finish();
    tell("replyData", Json::Null, &serde_json::to_vec(&answer).map_err(Problem::new)?);
    Ok(())
}

fn data<T: serde::de::DeserializeOwned>() -> Result<T, Problem> {
    serde_json::from_slice(&fetch("data").map_err(Problem::new)?).map_err(Problem::new)
}

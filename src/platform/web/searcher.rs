//! Searches in a page, which has no threads: a few milliseconds in each frame.

use std::time::{Duration, Instant};

use crate::search::{Answer, Pending, Question, SearchTask, Searcher};

const SLICE: Duration = Duration::from_millis(9);

pub struct Slices;

struct Search(SearchTask<'static, Answer>);

impl Searcher for Slices {
    fn begin(&self, question: Question) -> Box<dyn Pending> {
        Box::new(Search(question.into_task()))
    }
}

impl Pending for Search {
    fn poll(&mut self) -> Option<Answer> {
        let began = Instant::now();
        while began.elapsed() < SLICE {
            if let Some(answer) = self.0.advance() {
                return Some(answer);
            }
        }
        None
    }
}

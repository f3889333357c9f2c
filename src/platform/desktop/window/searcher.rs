//! Searches on threads of their own, so that no frame waits for one.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Weak};

use crate::model::problem::Problem;
use crate::search::{Answer, Pending, Question, STACK_BYTES, Searcher};

pub struct Threads;

struct Search {
    answer: Receiver<Answer>,
    /// The thread stops once this is gone.
    _is_wanted: Arc<()>,
}

impl Searcher for Threads {
    fn begin(&self, question: Question) -> Box<dyn Pending> {
        let ((sender, answer), is_wanted) = (channel(), Arc::new(()));
        let wanted: Weak<()> = Arc::downgrade(&is_wanted);
        let work = move || {
            if let Ok(answer) = question.into_task().run(|_| wanted.strong_count() > 0) {
                sender.send(answer).ok();
            }
        };
        // If there is no thread to be had, `poll` finds that nobody will answer.
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok();
        Box::new(Search { answer, _is_wanted: is_wanted })
    }
}

impl Pending for Search {
    fn poll(&mut self) -> Option<Answer> {
        match self.answer.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Answer::Fault(Problem::new("the search could not run"))),
        }
    }
}

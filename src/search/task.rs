//! Lets a search yield to its caller. Each is an `async` function, so it can be written plainly, recursion and all, and
//! still be run a slice at a time between frames or be dropped half-way.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Well under a millisecond.
const STEPS_PER_SLICE: u64 = 100_000;

#[derive(Default)]
pub struct TaskContext {
    work: Cell<u64>,
    next_breath: Cell<u64>,
    pub progress: Cell<Progress>,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The distinct positions so far.
    pub states: usize,
    /// The memory that they take.
    pub bytes: u64,
    /// While solving, no solution is shorter than this. While generating, the best level so far takes this many.
    pub moves: usize,
}

impl TaskContext {
    /// In the steps that scripts are metered in, so it is the same on every machine.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub fn spend(&self, steps: u64) {
        self.work.set(self.work.get() + steps);
    }

    /// Ends the slice, if it has had its work.
    #[inline]
    pub async fn yield_now(&self) {
        if self.work.get() >= self.next_breath.get() {
            self.pause().await;
        }
    }

    pub async fn pause(&self) {
        self.next_breath.set(self.work.get() + STEPS_PER_SLICE);
        let mut has_paused = false;
        poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
    }
}

/// A search under way. To drop it is to stop it.
pub struct SearchTask<'a, T> {
    future: Pin<Box<dyn Future<Output = T> + 'a>>,
    context: Rc<TaskContext>,
}

impl<'a, T> SearchTask<'a, T> {
    pub fn new(search: impl AsyncFnOnce(&TaskContext) -> T + 'a) -> Self {
        let context = Rc::<TaskContext>::default();
        Self { context: context.clone(), future: Box::pin(async move { search(&context).await }) }
    }

    pub fn context(&self) -> &TaskContext {
        &self.context
    }

    /// Does one slice. Once it has given the result, it must not be called again.
    pub fn advance(&mut self) -> Option<T> {
        match self.future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// Goes on for as long as `may_go_on` agrees. If it does not, the error is how far the search got.
    pub fn run(mut self, mut may_go_on: impl FnMut(Progress) -> bool) -> Result<T, Progress> {
        loop {
            if let Some(result) = self.advance() {
                return Ok(result);
            }
            if !may_go_on(self.context.progress.get()) {
                return Err(self.context.progress.get());
            }
        }
    }

    /// Runs it as a part of another search, whose progress is the one that shows.
    pub async fn within(mut self, outer: &TaskContext) -> T {
        loop {
            match self.advance() {
                Some(result) => return result,
                None => outer.pause().await,
            }
        }
    }

    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
        }
    }
}

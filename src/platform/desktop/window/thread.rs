//! A worker on a thread of its own.

use std::sync::mpsc::{Sender, channel};

use crate::store::write_queue::{Executor, Job};

/// It lives for as long as this is kept.
pub struct Thread(Sender<Job>);

impl Thread {
    pub fn spawn() -> Box<dyn Executor> {
        let (jobs, waiting) = channel::<Job>();
        std::thread::spawn(move || waiting.iter().for_each(|job| job()));
        Box::new(Self(jobs))
    }
}

impl Executor for Thread {
    fn queue(&self, job: Job) {
        self.0.send(job).ok();
    }

    fn wait(&self) {
        let (alive, done) = channel::<()>();
        self.queue(Box::new(move || drop(alive)));
        done.recv().ok();
    }
}

//! Writes that nobody waits for. They go to a worker, in order, so that a slow disk drops no frame.

use super::error::StoreError;
use super::file::Store;

pub type Job = Box<dyn FnOnce() + Send>;

/// Does jobs in order. A platform that has threads does them on one.
pub trait Executor {
    fn queue(&self, job: Job);

    /// Returns once all the jobs so far are done.
    fn wait(&self);
}

/// Does each job at once, where there are no threads.
pub struct Inline;

impl Executor for Inline {
    fn queue(&self, job: Job) {
        job();
    }

    fn wait(&self) {}
}

pub struct WriteQueue {
    store: Store,
    executor: Box<dyn Executor>,
}

impl WriteQueue {
    pub fn new(store: Store, executor: Box<dyn Executor>) -> Self {
        Self { store, executor }
    }

    /// A write that fails becomes one of the store's warnings.
    pub fn later(&self, write: impl FnOnce(&Store) -> Result<(), StoreError> + Send + 'static) {
        let store = self.store.clone();
        self.executor.queue(Box::new(move || write(&store).unwrap_or_else(|error| store.warn(error.for_player()))));
    }

    /// The store, once all that was left for later is in it.
    pub fn settled(&self) -> &Store {
        self.executor.wait();
        &self.store
    }

    /// The store as it is, for what no waiting write can touch.
    pub fn store(&self) -> &Store {
        &self.store
    }
}

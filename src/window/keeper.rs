//! Writes saves and settings on a thread of its own, in order, so that a slow disk drops no frame.

use std::sync::mpsc::{Receiver, Sender, channel};

use crate::model::record::SavedRun;
use crate::store::Store;
use crate::store::file::StoreError;
use crate::store::settings::Settings;

type Job = Box<dyn FnOnce(&Store) -> Result<(), StoreError> + Send>;

pub struct Keeper {
    jobs: Sender<Job>,
    faults: Receiver<String>,
}

impl Keeper {
    pub fn new(store: Store) -> Self {
        let ((jobs, waiting), (report, faults)) = (channel::<Job>(), channel());
        std::thread::spawn(move || {
            waiting.iter().filter_map(|job| job(&store).err()).try_for_each(|error| report.send(error.to_string()))
        });
        Self { jobs, faults }
    }

    pub fn save_run(&self, run: SavedRun) {
        self.queue(move |store| store.save_run(&run));
    }

    pub fn forget_run(&self, game: String, seed: u64) {
        self.queue(move |store| store.forget_run(&game, seed));
    }

    pub fn save_settings(&self, settings: Settings) {
        self.queue(move |store| store.save_settings(&settings));
    }

    /// Returns once all the jobs so far are done.
    pub fn wait(&self) {
        let (alive, done) = channel::<()>();
        self.queue(move |_| {
            drop(alive);
            Ok(())
        });
        done.recv().ok();
    }

    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.faults.try_iter()
    }

    fn queue(&self, job: impl FnOnce(&Store) -> Result<(), StoreError> + Send + 'static) {
        // The thread lives as long as the keeper does.
        self.jobs.send(Box::new(job)).ok();
    }
}

//! The other threads of a search. Each has a VM of its own, and is handed shares of positions.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::batch::{ExpandedBatch, Waiting};
use super::expander::{Expander, ExpanderSetup};
use crate::model::problem::Problem;
use crate::search::state::visited::Visited;
use crate::search::task::{SearchTask, TaskContext};
use crate::session::Checkpoint;

/// A search that waits for a thread still yields this often.
const PATIENCE: Duration = Duration::from_millis(5);
/// Lua's own limits on nesting assume a main thread's stack.
pub const STACK_BYTES: usize = 8 << 20;

type Job = (Arc<Visited>, Vec<Waiting>);

/// Its thread ends soon after it is dropped.
pub struct Worker {
    jobs: Sender<Job>,
    batches: Receiver<ExpandedBatch>,
    is_wanted: Arc<AtomicBool>,
}

impl Worker {
    /// `None` if the system has no more threads.
    pub fn spawn(from: Checkpoint, setup: ExpanderSetup) -> Option<Self> {
        let ((jobs, waiting), (done, batches)) = (channel(), channel());
        let is_wanted = Arc::new(AtomicBool::new(true));
        let flag = is_wanted.clone();
        let work = move || {
            if let Err(problem) = work(&from, setup, &waiting, &done, &flag) {
                done.send(ExpandedBatch { end: Some(Err(problem.into())), ..ExpandedBatch::default() }).ok();
            }
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok()?;
        Some(Self { jobs, batches, is_wanted })
    }

    pub fn give(&self, visited: &Arc<Visited>, share: &[Waiting]) {
        self.jobs.send((visited.clone(), share.to_vec())).ok();
    }

    /// The result of the share that it was given. By then it has let go of the positions.
    pub async fn take(&self, context: &TaskContext) -> Result<ExpandedBatch, Problem> {
        loop {
            match self.batches.recv_timeout(PATIENCE) {
                Ok(batch) => return Ok(batch),
                Err(RecvTimeoutError::Timeout) => context.pause().await,
                Err(RecvTimeoutError::Disconnected) => return Err(Problem::new("a thread of the search has stopped")),
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

fn work(
    from: &Checkpoint,
    setup: ExpanderSetup,
    jobs: &Receiver<Job>,
    done: &Sender<ExpandedBatch>,
    is_wanted: &AtomicBool,
) -> Result<(), Problem> {
    let mut expander = Expander::new(from.open()?, setup)?;
    for (visited, share) in jobs {
        // An empty share asks for a last look.
        if share.is_empty() {
            expander.doubt()?;
        }
        let task =
            SearchTask::new(async |context| ExpandedBatch::gather(&mut expander, &visited, &share, context).await);
        let Ok(batch) = task.run(|_| is_wanted.load(Ordering::Relaxed)) else { break };
        drop(visited);
        done.send(batch).ok();
    }
    Ok(())
}

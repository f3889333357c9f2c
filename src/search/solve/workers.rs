//! The other threads of a search. Each has a VM of its own, and is handed shares of positions.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::batch::{Harvest, Waiting};
use super::expander::{Explorer, Terrain};
use crate::model::problem::Problem;
use crate::search::state::visited::Visited;
use crate::search::task::{Errand, Pace};
use crate::session::Standpoint;

/// A search that waits for a thread still stops for breath this often.
const PATIENCE: Duration = Duration::from_millis(5);
/// Lua's own limits on nesting assume a main thread's stack.
pub const STACK_BYTES: usize = 8 << 20;

type Job = (Arc<Visited>, Vec<Waiting>);

/// Its thread ends soon after it is dropped.
pub struct Hand {
    jobs: Sender<Job>,
    harvests: Receiver<Harvest>,
    is_wanted: Arc<AtomicBool>,
}

impl Hand {
    /// `None` if the system has no more threads.
    pub fn hire(from: Standpoint, terrain: Terrain) -> Option<Self> {
        let ((jobs, waiting), (done, harvests)) = (channel(), channel());
        let is_wanted = Arc::new(AtomicBool::new(true));
        let flag = is_wanted.clone();
        let work = move || {
            if let Err(problem) = work(&from, terrain, &waiting, &done, &flag) {
                done.send(Harvest { end: Some(Err(problem.into())), ..Harvest::default() }).ok();
            }
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok()?;
        Some(Self { jobs, harvests, is_wanted })
    }

    pub fn give(&self, visited: &Arc<Visited>, share: &[Waiting]) {
        self.jobs.send((visited.clone(), share.to_vec())).ok();
    }

    /// The result of the share that it was given. By then it has let go of the positions.
    pub async fn take(&self, pace: &Pace) -> Result<Harvest, Problem> {
        loop {
            match self.harvests.recv_timeout(PATIENCE) {
                Ok(harvest) => return Ok(harvest),
                Err(RecvTimeoutError::Timeout) => pace.pause().await,
                Err(RecvTimeoutError::Disconnected) => return Err(Problem::new("a thread of the search has stopped")),
            }
        }
    }
}

impl Drop for Hand {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

fn work(
    from: &Standpoint,
    terrain: Terrain,
    jobs: &Receiver<Job>,
    done: &Sender<Harvest>,
    is_wanted: &AtomicBool,
) -> Result<(), Problem> {
    let mut explorer = Explorer::new(from.open()?, terrain)?;
    for (visited, share) in jobs {
        // An empty share asks for a last look.
        if share.is_empty() {
            explorer.doubt()?;
        }
        let errand = Errand::new(async |pace| Harvest::gather(&mut explorer, &visited, &share, pace).await);
        let Ok(harvest) = errand.run(|_| is_wanted.load(Ordering::Relaxed)) else { break };
        drop(visited);
        done.send(harvest).ok();
    }
    Ok(())
}

//! Shares a round of jobs among threads, each with a VM of its own. The results come back in the jobs' order, so a
//! search goes the same way on any number of threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::task::{SearchTask, TaskContext};
use crate::browser::IS_IN_PAGE;
use crate::model::problem::Problem;

/// Lua's own limits on nesting assume a main thread's stack.
pub const STACK_BYTES: usize = 8 << 20;
const MOST_THREADS: usize = 64;
/// Other threads are worth their VMs once the search has done this much alone.
const STEPS_ALONE: u64 = 3_000_000;
/// A search that waits for a thread still yields this often.
const PATIENCE: Duration = Duration::from_millis(5);

/// Jobs that only read what they share. `T` is what each thread has for itself.
pub trait Round<T>: Send + Sync + 'static {
    type Output: Send + 'static;

    fn jobs(&self) -> usize;

    async fn run(&self, job: usize, local: &mut T, context: &TaskContext) -> Self::Output;
}

type Order<T> = Box<dyn FnOnce(&mut T) + Send>;

/// Its threads end soon after it is dropped.
pub struct Pool<T> {
    pub local: T,
    open: Arc<dyn Fn() -> Result<T, Problem> + Send + Sync>,
    /// How many more may be started.
    spare_threads: usize,
    work: u64,
    /// Each with whether it has loaded its VM.
    workers: Vec<(Sender<Order<T>>, Arc<AtomicBool>)>,
    is_wanted: Arc<AtomicBool>,
}

struct Queue<R> {
    round: R,
    next: AtomicUsize,
}

impl<R> Queue<R> {
    /// Takes jobs until none is left.
    async fn work<T>(&self, local: &mut T, context: &TaskContext) -> Vec<(usize, R::Output)>
    where
        R: Round<T>,
    {
        let mut done = Vec::new();
        loop {
            let job = self.next.fetch_add(1, Ordering::Relaxed);
            if job >= self.round.jobs() {
                return done;
            }
            done.push((job, self.round.run(job, local, context).await));
        }
    }
}

impl<T: 'static> Pool<T> {
    /// `open` makes another thread's `local`.
    pub fn new(local: T, threads: usize, open: impl Fn() -> Result<T, Problem> + Send + Sync + 'static) -> Self {
        let (spare_threads, is_wanted) = (threads.clamp(1, MOST_THREADS) - 1, Arc::new(AtomicBool::new(true)));
        Self { local, open: Arc::new(open), spare_threads, work: 0, workers: Vec::new(), is_wanted }
    }

    pub fn threads(&self) -> usize {
        1 + self.workers.len()
    }

    /// Gives the round back, with each job's result. `context` is charged for the work of all threads.
    pub async fn run<R: Round<T>>(&mut self, round: R, context: &TaskContext) -> Result<(R, Vec<R::Output>), Problem> {
        let (began, others) = (context.work(), round.jobs().saturating_sub(1));
        let (queue, (sender, replies)) = (Arc::new(Queue { round, next: AtomicUsize::new(0) }), channel());
        let mut busy = 0;
        for orders in self.ready_workers().take(others) {
            let (queue, sender, is_wanted) = (queue.clone(), sender.clone(), self.is_wanted.clone());
            let order = move |local: &mut T| {
                let task = SearchTask::new(async |context| (queue.work(local, context).await, context.work()));
                let reply = task.run(|_| is_wanted.load(Ordering::Relaxed));
                drop(queue);
                reply.map(|reply| sender.send(reply)).ok();
            };
            busy += usize::from(orders.send(Box::new(order)).is_ok());
        }
        drop(sender);
        let mut done = queue.work(&mut self.local, context).await;
        for _ in 0..busy {
            let (more, work) = receive(&replies, context).await?;
            done.extend(more);
            context.spend(work);
        }
        if !IS_IN_PAGE {
            done.sort_by_key(|job| job.0);
            self.work += context.work() - began;
            self.grow();
        }
        let round = Arc::into_inner(queue).ok_or_else(thread_has_stopped)?.round;
        Ok((round, done.into_iter().map(|job| job.1).collect()))
    }

    /// What `look` finds on each thread that may have had a job.
    pub async fn on_each<O: Send + 'static>(
        &mut self,
        look: fn(&mut T) -> O,
        context: &TaskContext,
    ) -> Result<Vec<O>, Problem> {
        let mut found = vec![look(&mut self.local)];
        for orders in self.ready_workers() {
            let (sender, reply) = channel();
            orders.send(Box::new(move |local| _ = sender.send(look(local)))).ok();
            found.push(receive(&reply, context).await?);
        }
        Ok(found)
    }

    fn ready_workers(&self) -> impl Iterator<Item = &Sender<Order<T>>> {
        let is_ready = |worker: &&(_, Arc<AtomicBool>)| !IS_IN_PAGE && worker.1.load(Ordering::Relaxed);
        self.workers.iter().filter(is_ready).map(|worker| &worker.0)
    }

    /// One thread more. If the system has none, or it can't load its VM, the others do its jobs.
    fn grow(&mut self) {
        if self.work < STEPS_ALONE || self.spare_threads == 0 {
            return;
        }
        self.spare_threads -= 1;
        let ((orders, waiting), is_ready) = (channel::<Order<T>>(), Arc::<AtomicBool>::default());
        let (open, flag) = (self.open.clone(), is_ready.clone());
        let serve = move || {
            let Ok(mut local) = open() else { return };
            flag.store(true, Ordering::Relaxed);
            waiting.into_iter().for_each(|order| order(&mut local));
        };
        if std::thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).is_ok() {
            self.workers.push((orders, is_ready));
        }
    }
}

impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

async fn receive<O>(replies: &Receiver<O>, context: &TaskContext) -> Result<O, Problem> {
    if IS_IN_PAGE {
        return Err(thread_has_stopped());
    }
    loop {
        match replies.recv_timeout(PATIENCE) {
            Ok(reply) => return Ok(reply),
            Err(RecvTimeoutError::Timeout) => context.pause().await,
            Err(RecvTimeoutError::Disconnected) => return Err(thread_has_stopped()),
        }
    }
}

fn thread_has_stopped() -> Problem {
    Problem::new("a thread of the search has stopped")
}

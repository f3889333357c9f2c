//! Checks saved files on a thread of its own, so that no frame waits for it.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use super::proxy::{EventLoopProxy, UserEvent};
use crate::author::check::saved;
use crate::content::library::Library;
use crate::model::run::spec::RunSpec;
use crate::search::STACK_BYTES;

/// The frame that shows the save gets the cores first.
const HEAD_START: Duration = Duration::from_millis(30);

/// The files that were saved, and the run on screen.
pub type Request = (Vec<PathBuf>, Option<RunSpec>);

pub fn spawn(library: Library, proxy: EventLoopProxy) -> std::io::Result<Sender<Request>> {
    let (requests, inbox) = channel();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(&library, &inbox, &proxy))?;
    Ok(requests)
}

/// A newer save takes over from a check that is under way.
fn serve(library: &Library, inbox: &Receiver<Request>, proxy: &EventLoopProxy) {
    // Files stay here until a check finds nothing, so that saving another does not hide what is wrong with them.
    let (mut files, mut next) = (Vec::new(), None);
    while let Some((saved, run)) = next.take().or_else(|| inbox.recv().ok()) {
        std::thread::sleep(HEAD_START);
        files.extend(saved);
        files.sort();
        files.dedup();
        let mut told = 0;
        let found = saved::check(library, &files, run.as_ref(), |found| {
            next = inbox.try_recv().ok();
            if next.is_none() && std::mem::replace(&mut told, found.len()) < found.len() {
                proxy.send(UserEvent::Checked(found.to_vec()));
            }
            next.is_none()
        });
        if found.is_empty() && next.is_none() {
            files.clear();
        }
    }
}

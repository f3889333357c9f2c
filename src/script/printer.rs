//! What a script has to say besides its results: `print` output, and warnings about its files.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::Write;
use std::rc::Rc;

use crate::model::problem::Problem;

/// Where `print` goes: the latest lines are kept, and echoed to standard error unless it is quiet.
#[derive(Debug, Default)]
pub struct Printer {
    pub is_quiet: Cell<bool>,
    pub lines: RefCell<VecDeque<String>>,
    /// Until a front end takes them.
    pub warnings: RefCell<Vec<Problem>>,
}

impl Printer {
    const KEPT_LINES: usize = 200;

    pub fn quiet() -> Rc<Self> {
        Rc::new(Self { is_quiet: true.into(), ..Self::default() })
    }

    pub fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_quiet = self.is_quiet.replace(true);
        let result = work();
        self.is_quiet.set(was_quiet);
        result
    }

    pub fn warn(&self, warning: Problem) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub(super) fn print(&self, line: &str) {
        if !self.is_quiet.get() {
            // A closed standard error is no reason to stop a game.
            writeln!(std::io::stderr(), "{line}").ok();
        }
        let mut lines = self.lines.borrow_mut();
        if lines.len() == Self::KEPT_LINES {
            lines.pop_front();
        }
        lines.push_back(crate::model::text::printable(line));
    }
}

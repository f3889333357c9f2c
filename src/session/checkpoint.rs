//! A moment of a run, in a form that another thread can take up.

use super::rules::Rules;
use super::session::Session;
use crate::content::library::Library;
use crate::model::problem::Problem;
use crate::model::run::snapshot::Snapshot;
use crate::model::run::spec::RunSpec;
use crate::script::Printer;

#[derive(Clone)]
pub struct Checkpoint {
    library: Library,
    spec: RunSpec,
    /// `None` is the start.
    snapshot: Option<Snapshot>,
}

impl Checkpoint {
    /// `spec` has a seed.
    pub fn at_start(library: &Library, spec: RunSpec) -> Self {
        Self { library: library.remembering(), spec, snapshot: None }
    }

    pub fn at(self, snapshot: &Snapshot) -> Self {
        Self { snapshot: Some(snapshot.clone()), ..self }
    }

    pub fn into_parts(self) -> (Library, RunSpec, Option<Snapshot>) {
        (self.library, self.spec, self.snapshot)
    }

    /// A run from here, in a VM of its own that prints nothing.
    pub fn open(&self) -> Result<Session, Problem> {
        let printer = Printer::quiet();
        let rules = Rules::load_with(&self.library, &self.spec, printer.clone())?;
        if self.snapshot.is_some() {
            rules.program.skip_dealing();
        }
        let mut session = Session::start_under(rules, &self.library, self.spec.clone(), printer)?;
        if let Some(snapshot) = &self.snapshot {
            // A run that was loaded must cost a search the same steps as one that was played.
            let state = snapshot.state.clone().with_known_sharing();
            session.live.now = Snapshot { state, ..snapshot.clone() };
        }
        Ok(session)
    }
}

impl Session {
    /// The start of the level with another map of the same size, with no new VM. It is only for a quick try, and spoils
    /// this run: a script may have kept something of the old map.
    pub(crate) fn sketch_with_map(&self, map: &str) -> Result<Self, Problem> {
        self.rules.program.swap_map(map)?;
        self.sibling(self.rules.clone(), self.seed())
    }

    /// The run as it stands, under the scripts as it loaded them.
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint::at_start(self.rules.library(), self.spec().clone().seed(self.seed())).at(self.snapshot())
    }
}

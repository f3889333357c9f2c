//! A question as plain data, for a page's worker, which shares no memory with the page.

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::content::library::Library;
use crate::model::manifest::search::Strength;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::model::value::stored::StoredSnapshot;
use crate::session::Checkpoint;

#[derive(Serialize, Deserialize)]
enum Kind {
    Turn(Strength),
    Hint,
    Outlook,
    Flaw,
    Proof,
    HarderMap,
}

/// All but its library.
#[derive(Serialize, Deserialize)]
pub struct SentQuestion {
    kind: Kind,
    pub spec: RunSpec,
    may_be_defaults: bool,
    snapshot: Option<StoredSnapshot>,
}

impl Question {
    pub fn take_apart(self) -> (SentQuestion, Library) {
        let (kind, (library, spec, snapshot)) = match self {
            Self::Turn(from, strength) => (Kind::Turn(strength), from.into_parts()),
            Self::Hint(from) => (Kind::Hint, from.into_parts()),
            Self::Outlook(from) => (Kind::Outlook, from.into_parts()),
            Self::Flaw(from) => (Kind::Flaw, from.into_parts()),
            Self::Proof(from) => (Kind::Proof, from.into_parts()),
            Self::HarderMap(library, spec) => (Kind::HarderMap, (library, spec, None)),
        };
        let snapshot = snapshot.as_ref().map(Into::into);
        (SentQuestion { kind, may_be_defaults: spec.may_be_defaults, spec, snapshot }, library)
    }
}

impl SentQuestion {
    pub fn restore(self, library: &Library) -> Result<Question, Problem> {
        let spec = RunSpec { may_be_defaults: self.may_be_defaults, ..self.spec };
        let mut from = Checkpoint::at_start(library, spec.clone());
        if let Some(snapshot) = self.snapshot {
            from = from.at(&snapshot.restore().map_err(Problem::new)?);
        }
        Ok(match self.kind {
            Kind::Turn(strength) => Question::Turn(from, strength),
            Kind::Hint => Question::Hint(from),
            Kind::Outlook => Question::Outlook(from),
            Kind::Flaw => Question::Flaw(from),
            Kind::Proof => Question::Proof(from),
            Kind::HarderMap => Question::HarderMap(library.clone(), spec),
        })
    }
}

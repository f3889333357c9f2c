//! Finds a run's level again after it has moved.

use crate::content::library::Library;
use crate::model::run::identity::{LevelId, LevelIndex};
use crate::model::run::spec::{RunSpec, is_path};
use crate::script::Printer;
use crate::session::catalog;
use crate::session::rules::Rules;

fn pack_as_it_is(library: &Library, spec: &RunSpec) -> Vec<LevelId> {
    let first = spec.clone().level(spec.level_and_number().0);
    Rules::load_with(library, &first, Printer::quiet()).map(|rules| rules.pack_ids(spec)).unwrap_or_default()
}

/// The name that a saved run's level has now, in its own pack or else anywhere.
pub(in crate::session) fn locate(library: &Library, spec: &RunSpec, level: &LevelId) -> Option<String> {
    let name_in = |levels: Vec<LevelId>| {
        let index = LevelIndex::new(levels);
        index.find(level).map(|at| index.get(at).name.clone())
    };
    name_in(pack_as_it_is(library, spec)).or_else(|| {
        let manifest = catalog::manifest(library, &spec.game).ok().filter(|_| !is_path(&spec.level))?;
        name_in(catalog::levels(library, &spec.game, &manifest).iter().map(|info| info.id(&manifest)).collect())
    })
}

/// The name that the level of `rules` has now that its pack has been saved, if it has moved.
pub(in crate::session) fn follow_in_pack(library: &Library, spec: &RunSpec, rules: &Rules) -> Option<String> {
    let (level, before) = (rules.level_id(spec), rules.pack_ids(spec));
    let now = pack_as_it_is(library, spec);
    let copies = |pack: &[LevelId]| pack.iter().filter(|other| other.has_contents_of(&level)).count();
    if copies(&now) >= copies(&before) {
        let index = LevelIndex::new(now);
        return index.find(&level).map(|at| index.get(at).name.clone());
    }
    // It was edited, and may have been moved as well.
    let mut namesakes = now.iter().filter(|other| !level.title.is_empty() && other.title == level.title);
    namesakes.next().filter(|_| namesakes.next().is_none()).map(|moved| moved.name.clone())
}

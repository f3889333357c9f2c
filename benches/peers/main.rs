//! Gridling beside its peers: both sides in one run, on the same inputs. `docs/performance.md` has
//! the method. Name groups after `cargo bench --` to run only those.

mod boards;
#[path = "../../tests/it/support/dice.rs"]
mod dice;
#[path = "../../tests/it/support/display.rs"]
mod display;
mod frames;
mod host;
mod logic;
mod page;
mod plain;
mod players;
mod routines;
mod rules;
mod scripted;
mod search;
mod solver;
mod table;
mod tables;
mod window;

/// As in the program. The peers that run in this process get it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const GROUPS: [(&str, fn()); 14] = [
    ("routines", routines::run),
    ("no-guess", solver::no_guess),
    ("scripted", scripted::run),
    ("rules", rules::run),
    ("search", search::beside_plain_search),
    ("threads", || [search::hard_level, players::threads].iter().for_each(|run| run())),
    ("tables", tables::run),
    ("boards", boards::run),
    ("logic", logic::run),
    ("host", host::run),
    ("window", window::run),
    ("frames", frames::run),
    ("page", page::run),
    ("expert", solver::expert),
];

/// Each takes many minutes, so they run only when named, or as `long`.
const LONG_GROUPS: [(&str, fn()); 9] = [
    ("microban", search::whole_pack),
    ("four", players::four),
    ("reversi", players::reversi),
    ("gomoku", players::gomoku),
    ("hex", players::hex),
    ("breakthrough", players::breakthrough),
    ("fleet", players::fleet),
    ("first-shot", players::first_shot),
    ("2048", players::tiles),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let is_named = |name: &str| wanted.iter().any(|word| word == name);
    table::heading();
    GROUPS.iter().filter(|(name, _)| wanted.is_empty() || is_named(name)).for_each(|(_, run)| run());
    LONG_GROUPS.iter().filter(|(name, _)| is_named("long") || is_named(name)).for_each(|(_, run)| run());
}

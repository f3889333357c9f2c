//! Each way of using a table in `state`, at ten times its usual size.

use gridling::{Library, RunSpec, Session};

use crate::table::{cost, duration, median, seconds_for};

const USUAL: usize = 2000;
const COMMANDS: usize = 200;
const ROUNDS: usize = 5;
const SCRIPT: &str = include_str!("tables.lua");
const USES: [(&str, &str); 6] = [
    ("list", "Adding to a list"),
    ("names", "Adding a name to a map"),
    ("scattered", "Adding a scattered number to a map"),
    ("queue", "A step of a queue with a head and a tail"),
    ("object", "A write to an object with a class"),
    ("first", "An insertion, and `next`"),
];

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let (library, file) =
        (Library::built_in().with_folder(folder.path()), folder.path().join("scripts/bench/game.lua"));
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    let compare = |work: &str, seconds: &dyn Fn(Session, usize) -> f64| {
        let at = |size: usize| {
            let round = |_| {
                std::fs::write(&file, SCRIPT).unwrap();
                seconds(Session::start(&library, RunSpec::new("bench").set("size", size)).unwrap(), size)
            };
            median((0..ROUNDS).map(round).collect())
        };
        cost(&format!("{work}, at 20,000 entries"), "at 2,000", (at(10 * USUAL), at(USUAL)), duration);
    };
    for (action, work) in USES {
        compare(work, &|mut session, _| {
            seconds_for(|| (0..COMMANDS).for_each(|_| _ = session.run(action).unwrap())) / COMMANDS as f64
        });
    }
    compare("Each `next` between insertions in one command", &|mut session, size| {
        seconds_for(|| session.run("worklist").unwrap()) / size as f64
    });
    compare("A reload that adds a field, with a tenth as many undo steps", &|mut session, size| {
        (0..size / 10).for_each(|_| _ = session.run("list").unwrap());
        std::fs::write(&file, SCRIPT.replace("function game.start()", "function game.start() state.new = 1")).unwrap();
        seconds_for(|| session.reload().unwrap())
    });
}

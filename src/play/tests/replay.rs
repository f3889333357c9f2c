//! Watching a recorded run, and seeking in it.

use crate::content::library::Library;
use crate::model::run::command::Command;
use crate::model::run::spec::RunSpec;
use crate::play::Replay;
use crate::session::Session;

#[test]
fn a_replay_shows_the_same_at_a_moment_however_it_got_there() {
    let lines = ["left true", "wait 0.31", "left false", "rotate", "wait 0.9", "drop", "wait 0.2"];
    let commands = Vec::from_iter(lines.iter().cycle().take(42).map(|line| Command::parse(line).unwrap()));
    let start = || Session::start(&Library::built_in(), RunSpec::new("blocks").seed(2)).unwrap();
    let mut dragged = Replay::new(start(), commands.clone());
    for ms in [dragged.length_ms(), 1500, 7001, 0, 3333, 3200] {
        let mut straight = Replay::new(start(), commands.clone());
        straight.seek(ms, 0.0);
        dragged.seek(ms, 0.0);
        assert_eq!(dragged.shown_ms(), ms);
        assert!(dragged.session_view().session().snapshot() == straight.session_view().session().snapshot(), "at {ms}");
    }
    assert_eq!(dragged.session_view().session().time(), 2.5);
}

//! Snake's web page beside a LÖVE game's, through `page.mjs`.

use std::process::Command;

use gridling::{Library, RunSpec, Session, search};

use crate::table::{cost, duration, median, seconds_for, skipped};
use crate::window::{LOVE_CONF, LOVE_MAIN};

const WORK: &str = "Snake's web page";

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let passes =
        |command: &mut Command| command.current_dir(&folder).output().is_ok_and(|output| output.status.success());
    assert!(passes(Command::new(env!("CARGO_BIN_EXE_gridling")).args(["export", "snake", "ours/index.html"])));
    std::fs::create_dir(folder.path().join("game")).unwrap();
    // love.js crashes with its audio off.
    let conf = LOVE_CONF.replace(" end", " t.modules.audio = true end");
    std::fs::write(folder.path().join("game/conf.lua"), conf).unwrap();
    std::fs::write(folder.path().join("game/main.lua"), LOVE_MAIN).unwrap();
    // Without `--compatibility` it needs headers that a plain host does not send.
    if !passes(Command::new("love.js").args(["--compatibility", "--title", "Peer", "game", "theirs"])) {
        return skipped(WORK, "`love.js`");
    }
    if std::env::var_os("CHROMIUM").is_none() && !passes(Command::new("chromium").arg("--version")) {
        return skipped(WORK, "Chromium");
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/page.mjs");
    let output = Command::new("node").arg(script).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{WORK}: {}", String::from_utf8_lossy(&output.stderr));
    type BytesAndSeconds = (f64, Vec<f64>);
    let (ours, theirs, reloads, hints): (BytesAndSeconds, BytesAndSeconds, Vec<f64>, Vec<f64>) =
        serde_json::from_slice(&output.stdout).unwrap();
    cost(&format!("{WORK}: size"), "love.js", (ours.0, theirs.0), |bytes| format!("{:.2} MB", bytes / 1e6));
    cost(&format!("{WORK}: first frame"), "love.js", (median(ours.1), median(theirs.1)), duration);
    cost("The studio: Ctrl+S to changed frame", "the aim", (median(reloads), 0.1), duration);
    let klotski = Session::start(&Library::built_in(), RunSpec::new("klotski")).unwrap();
    let native = hints.iter().map(|_| seconds_for(|| search::hint(&klotski).unwrap())).collect();
    cost("The first Klotski hint in a page", "on the desktop", (median(hints), median(native)), duration);
}

//! The real window beside LÖVE's, judged by the pixels of a private X display.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::display::{Display, Running, poll};
use crate::table::{cost, duration, median, row, skipped};

const MIDDLE: (i16, i16) = (500, 380);
const SPACE_KEY: u8 = 65;
const SETTLE: Duration = Duration::from_millis(2500);
const WATCHED: Duration = Duration::from_secs(5);
const FRAME_SECONDS: f64 = 1.0 / 60.0;

/// The modules that a still board does not need are off, which only helps the peer.
pub const LOVE_CONF: &str = "function love.conf(t) t.window.width, t.window.height = 1000, 720
t.modules.audio, t.modules.joystick, t.modules.physics = false, false, false end";
pub const LOVE_MAIN: &str = "function love.draw() love.graphics.clear(0.08, 0.09, 0.12) love.graphics.setColor(0.3, 0.4, 0.57)
for row = 0, 9 do for col = 0, 9 do love.graphics.rectangle('fill', 222 + 56 * col, 104 + 56 * row, 52, 52, 8) end end end";

pub fn run() {
    let Some(display) = Display::start() else { return skipped("The window", "`Xvfb`") };
    let folder = tempfile::tempdir().unwrap();
    let launch = |program: &str, args: &[&str]| {
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(folder.path())
            .env("DISPLAY", &display.name)
            .env("GRIDLING_HOME", folder.path().join("home"));
        command.env("XDG_DATA_HOME", folder.path()).stderr(Stdio::null()).spawn().ok().map(Running)
    };
    let ours = |game: &str| launch(env!("CARGO_BIN_EXE_gridling"), &["play", game]).unwrap();
    responses(&display, folder.path(), || ours("swatch"));

    std::fs::write(folder.path().join("conf.lua"), LOVE_CONF).unwrap();
    std::fs::write(folder.path().join("main.lua"), LOVE_MAIN).unwrap();
    if launch("love", &["--version"]).is_none() {
        return skipped("Start-up and processor use", "`love`");
    }
    let (ours, theirs) = (|| ours("mines"), || launch("love", &["."]).unwrap());
    let start_up = |launch: &dyn Fn() -> Running| first_frame(&display, launch).0;
    let (our_starts, their_starts) = (0..9).map(|_| (start_up(&ours), start_up(&theirs))).unzip();
    cost("Start to first frame", "LÖVE", (median(our_starts), median(their_starts)), duration);
    match processor_share(first_frame(&display, ours).1).zip(processor_share(first_frame(&display, theirs).1)) {
        Some(shares) => {
            cost("Processor use on a still board", "LÖVE", shares, |share| format!("{:.1}% of a core", 100.0 * share))
        }
        None => skipped("Processor use on a still board", "`/proc`"),
    }
}

fn wait_for(display: &Display, is_wanted: impl Fn(u32) -> bool) {
    poll(Duration::from_millis(1), || is_wanted(display.pixel(MIDDLE)).then_some(())).expect("the pixel never changed");
}

pub fn first_frame(display: &Display, launch: impl Fn() -> Running) -> (f64, Running) {
    wait_for(display, |pixel| pixel == 0);
    let (began, running) = (Instant::now(), launch());
    wait_for(display, |pixel| pixel != 0);
    (began.elapsed().as_secs_f64(), running)
}

pub fn processor_seconds(running: &Running) -> Option<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", running.0.id())).ok()?;
    let ticks = stat.rsplit(") ").next()?.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<f64>().ok());
    Some(ticks.sum::<Option<f64>>()? / TICKS_PER_SECOND)
}

fn processor_share(running: Running) -> Option<f64> {
    std::thread::sleep(SETTLE);
    let before = processor_seconds(&running)?;
    std::thread::sleep(WATCHED);
    Some((processor_seconds(&running)? - before) / WATCHED.as_secs_f64())
}

/// Each save and key comes after the window has gone idle, which is its slowest state.
fn responses(display: &Display, folder: &Path, launch: impl Fn() -> Running) {
    let save = |colour: u32| {
        let script = format!(
            "game.cells = {{ [0] = {{ fill = '#{colour:06x}', shape = 'flat' }}, {{ fill = '#ffffff', shape = 'flat' }} }}
            game.actions = {{ flip = {{ on = 'space' }} }}
            function game.start() state.board = Grid.new(10, 10) end
            function game.flip() state.board = Grid.new(10, 10, 1 - state.board:get(1, 1)) end"
        );
        std::fs::write(folder.join("scripts/swatch/game.lua"), script).unwrap();
    };
    std::fs::create_dir_all(folder.join("scripts/swatch")).unwrap();
    save(0xff00ff);
    let _running = first_frame(display, launch).1;
    let respond = |work: &str, cause: &dyn Fn(u32)| {
        let one = |round: u32| {
            std::thread::sleep(Duration::from_millis(1400 + 13 * u64::from(round)));
            let (before, began) = (display.pixel(MIDDLE), Instant::now());
            cause(round);
            wait_for(display, |pixel| pixel != before);
            began.elapsed().as_secs_f64()
        };
        let seconds = median((0..11).map(one).collect());
        let frames = seconds / FRAME_SECONDS;
        row(work, &duration(seconds), "a frame at 60 Hz", "16.67 ms", &format!("{frames:.1} frames"));
    };
    respond("Save to changed frame", &|round| save(0x00ff00 + round));
    respond("First key on a still board to changed frame", &|_| display.tap_key(SPACE_KEY));
}

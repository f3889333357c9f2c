//! Scratch projects, and the ways that tests run Gridling in them.

pub mod dice;
pub mod display;
pub mod imports;
#[cfg(feature = "window")]
pub mod window;

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gridling::{Library, RunSpec, Session};
use serde_json::Value as Json;

pub const BUNDLED: [&str; 24] = [
    "2048",
    "akari",
    "binary",
    "blocks",
    "boxes",
    "bridges",
    "delve",
    "fleet",
    "four",
    "gomoku",
    "hitori",
    "jewels",
    "klotski",
    "link",
    "mines",
    "nonogram",
    "reversi",
    "skyscrapers",
    "slitherlink",
    "snake",
    "sokoban",
    "sudoku",
    "tents",
    "thaw",
];

/// A game with one action, `go`, and a counter.
pub const COUNTER: &str = "game.actions = { go = { on = 'space' } }
function game.start() state.board = Grid.new(2, 2) state.score = 0 end
function game.go() state.score = state.score + 1 end
";

pub fn repository() -> &'static Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}

/// Every file under `folder` with this extension.
pub fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| {
        if path.is_dir() {
            files_under(&path, extension)
        } else {
            Vec::from_iter(path.extension().is_some_and(|own| own == extension).then_some(path))
        }
    };
    let mut files: Vec<PathBuf> = paths.flat_map(within).collect();
    files.sort();
    files
}

/// Says, past the test harness's capture, that a test did not run.
pub fn say_skipped(why: &str) {
    writeln!(std::io::stderr(), "skipped {}: {why}", std::thread::current().name().unwrap_or("a test")).ok();
}

/// Skips for want of a tool, which CI must have.
pub fn skip_without(tool: &str) {
    assert!(std::env::var_os("GRIDLING_NO_SKIP").is_none(), "{tool} is not installed");
    say_skipped(&format!("{tool} is not installed"));
}

/// A file of outside data, or `None` where there is none, which in CI is a failure.
pub fn case_path(name: &str) -> Option<PathBuf> {
    let path = repository().join("../shared/cases").join(name);
    assert!(path.exists() || std::env::var_os("GRIDLING_NO_SKIP").is_none(), "../shared/cases/{name} is absent");
    path.canonicalize().inspect_err(|_| say_skipped(&format!("../shared/cases/{name} is absent"))).ok()
}

pub fn case(name: &str) -> Option<Json> {
    case_path(name).map(|path| serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap())
}

/// The rows of a table of outside data, without its heading.
pub fn case_rows(name: &str) -> Option<Vec<Vec<String>>> {
    let text = std::fs::read_to_string(case_path(name)?).unwrap();
    assert!(text.lines().count() > 1, "{name} has no rows");
    Some(text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect())
}

pub fn start(spec: RunSpec) -> Session {
    Session::start(&Library::built_in(), spec).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

pub struct Project(tempfile::TempDir);

pub struct Finished {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Finished {
    pub fn replies(&self) -> Vec<Json> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn passes(self) -> Self {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn fails(self, code: i32, message: &str) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        assert_has(&self.err, message);
        self
    }
}

impl Project {
    /// Its path has a space and Chinese in it, so every test covers those.
    pub fn empty() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(project.path("")).unwrap();
        project
    }

    /// With one game, `g`.
    pub fn with_game(script: &str) -> Self {
        let project = Self::empty();
        project.write("scripts/g/game.lua", script);
        project
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("my 游戏").join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// One of the player's stored files, or nothing if it is not there yet.
    #[cfg(feature = "window")]
    pub fn read_stored(&self, file: &str) -> String {
        std::fs::read_to_string(self.path("../home").join(file)).unwrap_or_default()
    }

    pub fn library(&self) -> Library {
        Library::built_in().with_folder(self.path(""))
    }

    pub fn session(&self) -> Session {
        Session::start(&self.library(), RunSpec::new("g").seed(1)).unwrap()
    }

    /// The binary, in this project, under a cap of 3 GiB and 60 seconds of processor time.
    pub fn command(&self, args: &[&str]) -> Command {
        let binary = std::env::var("GRIDLING_BINARY").unwrap_or(env!("CARGO_BIN_EXE_gridling").into());
        self.program(&binary, args)
    }

    /// The same for a program that was exported.
    pub fn program(&self, binary: &str, args: &[&str]) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", "ulimit -d 3145728; ulimit -t 60; exec \"$0\" \"$@\"", binary]).args(args);
        command.current_dir(self.path("")).env("GRIDLING_HOME", self.path("../home")).env("LC_ALL", "C.UTF-8");
        command.env("GRIDLING_PLAYERS", self.path("../players"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("LANGUAGE");
        command
    }

    pub fn run(&self, args: &[&str]) -> Finished {
        self.run_with(args, "")
    }

    pub fn run_with(&self, args: &[&str], input: impl AsRef<[u8]>) -> Finished {
        self.write("../input", input);
        let output = self.command(args).stdin(std::fs::File::open(self.path("../input")).unwrap()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        // How much progress is shown depends on the machine's speed.
        let is_progress = |line: &str| {
            ["checking ", "solving ", "counting: ", "generating "].iter().any(|start| line.starts_with(start))
        };
        let err = err.split_inclusive('\n').filter(|line| !is_progress(line)).collect();
        Finished { code: output.status.code(), out, err }
    }

    /// A JSON console that stays open while files change.
    pub fn console(&self, args: &[&str]) -> Console {
        self.console_on(1, args)
    }

    pub fn console_on(&self, seed: usize, args: &[&str]) -> Console {
        let mut command = self.command(&[&["console", "--json", "--seed", &seed.to_string()], args].concat());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut console =
            Console { replies: BufReader::new(child.stdout.take().unwrap()).lines(), child: display::Running(child) };
        console.replies.next().expect("the console did not start").unwrap();
        console
    }
}

pub struct Console {
    pub child: display::Running,
    replies: std::io::Lines<BufReader<std::process::ChildStdout>>,
}

impl Console {
    #[track_caller]
    pub fn send(&mut self, line: &str) -> Json {
        writeln!(self.child.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        serde_json::from_str(&self.replies.next().expect("the console died").unwrap()).unwrap()
    }

    #[track_caller]
    pub fn ok(&mut self, line: &str) -> Json {
        let reply = self.send(line);
        assert_eq!(reply["ok"], true, "{line}: {reply}");
        reply
    }

    #[track_caller]
    pub fn error(&mut self, line: &str) -> String {
        let reply = self.send(line);
        reply["error"].as_str().unwrap_or_else(|| panic!("{line} did not fail: {reply}")).to_owned()
    }

    /// State, clock, timers and generator, as saved in `look.json`.
    #[track_caller]
    pub fn whole_run(&mut self, project: &Project) -> Json {
        self.ok("save look.json");
        serde_json::from_str::<Json>(&project.read("look.json")).unwrap()["now"].take()
    }

    #[track_caller]
    pub fn state(&mut self) -> Json {
        self.ok("state")["result"].take()
    }
}

//! Compiles Lua, gathers the licences of the crates that are built in, and rebuilds the program when its games change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const LUA_HEADER: &str = "src/script/vm/lua_serial.h";
const STACK_BYTES: usize = 8 << 20;
const NOTICE_WORDS: [&str; 5] = ["license", "licence", "copying", "notice", "hack-regular.txt"];

fn main() {
    // A page carries its games beside the program.
    let games: &[&str] = if variable("CARGO_CFG_TARGET_OS") == "emscripten" { &[] } else { &["scripts", "levels"] };
    for source in [games, &["Cargo.lock", LUA_HEADER]].concat() {
        println!("cargo::rerun-if-changed={source}");
    }
    // A script may go as deep on Windows as it can elsewhere.
    match (variable("CARGO_CFG_TARGET_OS").as_str(), variable("CARGO_CFG_TARGET_ENV").as_str()) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        ("windows", _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
        _ => {}
    }
    link_lua();
    gather_licences();
}

/// Lua hashes strings with a seed from the clock, and objects by address, and `#` of a list with holes can depend on
/// both. So that a run is the same every time, this Lua has the seed 0, and hashes objects by serial number.
fn link_lua() {
    // The first turns `luai_makeseed(L)` into `!(L)`.
    let flags = format!("{} -Dluai_makeseed=! -I. -DLUA_USER_H=<{LUA_HEADER}>", env::var("CFLAGS").unwrap_or_default());
    // SAFETY: a build script has only this thread.
    unsafe { env::set_var("CFLAGS", &flags) };
    let out = PathBuf::from(variable("OUT_DIR"));
    // This script runs again after every edit to a game, and Lua takes long to compile.
    let stamp = out.join("lua-flags");
    let inputs = flags + &fs::read_to_string(LUA_HEADER).expect("it is in the package");
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&inputs) || is_older_than_this_script(&stamp) {
        // Scripts spend their time here, even in a build that is otherwise made for size or for debugging.
        let level = if variable("CARGO_CFG_TARGET_OS") == "emscripten" { "2" } else { "3" };
        lua_src::Build::new().out_dir(out.join("lua")).opt_level(level).build(lua_src::Lua54);
        fs::write(stamp, inputs).expect("the build folder can be written");
    }
    println!("cargo::rustc-link-search=native={}", out.join("lua/lib").display());
    // GNU ld reads each archive once, and comes to this one before mlua, which calls it.
    let modifier = if variable("CARGO_CFG_TARGET_OS") == "emscripten" { "" } else { ":+whole-archive" };
    println!("cargo::rustc-link-lib=static{modifier}=lua5.4");
}

fn is_older_than_this_script(file: &Path) -> bool {
    let time = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
    time(file) < env::current_exe().ok().and_then(|script| time(&script))
}

fn variable(name: &str) -> String {
    env::var(name).expect("cargo sets it")
}

fn gather_licences() {
    let mut crates_by_notice: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (name, licence) in crates() {
        let notices: Vec<String> = folder_of(&name).iter().flat_map(|folder| notices(folder, &licence)).collect();
        let notice = if notices.is_empty() { format!("Under the licence {licence}.") } else { notices.join("\n\n") };
        crates_by_notice.entry(notice).or_default().push(name);
    }
    let mut sections: Vec<String> =
        crates_by_notice.into_iter().map(|(notice, names)| format!("{}\n{notice}\n", names.join(", "))).collect();
    sections.sort();
    let out = PathBuf::from(variable("OUT_DIR"));
    fs::write(out.join("licences.txt"), sections.join("\u{c}")).expect("the build folder can be written");
}

/// Each as `name-version`, with its licence's name.
fn crates() -> BTreeSet<(String, String)> {
    let mut tree = Command::new(variable("CARGO"));
    tree.args(["tree", "--offline", "--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}|{l}|"]);
    tree.args(["--target", &variable("TARGET")]);
    if env::var_os("CARGO_FEATURE_WINDOW").is_none() {
        tree.arg("--no-default-features");
    }
    let listing = tree.output().map(|output| output.stdout).unwrap_or_default();
    let read = |line: &str| {
        let mut fields = line.split('|');
        Some((fields.next()?.replace(" v", "-"), fields.next()?.to_owned()))
    };
    let crates: BTreeSet<_> = String::from_utf8_lossy(&listing).lines().skip(1).filter_map(read).collect();
    if crates.is_empty() {
        println!("cargo::warning=`cargo tree` failed, so exported programs will lack their crates' licences");
    }
    crates
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn folder_of(name: &str) -> Option<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")))?;
    entries(&home.join("registry/src")).map(|registry| registry.join(name)).find(|folder| folder.is_dir())
}

/// Where a crate offers a choice, the MIT licence is taken.
fn notices(folder: &Path, licence: &str) -> Vec<String> {
    let name = |file: &PathBuf| file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut files: Vec<PathBuf> = entries(folder).chain(entries(&folder.join("fonts"))).collect();
    files.retain(|file| NOTICE_WORDS.iter().any(|word| name(file).starts_with(word)));
    if !licence.contains("AND") && files.iter().any(|file| name(file).contains("mit")) {
        files.retain(|file| !name(file).contains("apache"));
    }
    files.sort();
    let paragraphs = |text: String| {
        let unwrapped = text.replace('\r', "");
        let unwrapped = unwrapped.split("\n\n").map(|lines| lines.split_whitespace().collect::<Vec<_>>().join(" "));
        unwrapped.filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n")
    };
    files.iter().filter_map(|file| fs::read_to_string(file).ok()).map(paragraphs).collect()
}

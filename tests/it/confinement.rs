//! No route leads from content to a file outside the roots, a process, bytecode or the terminal.

use crate::support::{COUNTER, Project, assert_has};

const SECRET: &str = "error('the secret leaked')";

fn with_secret(script: &str) -> Project {
    let project = Project::with_game(&format!("{COUNTER}{script}"));
    project.write("../secret.lua", SECRET);
    project.write("secret.lua", SECRET);
    project
}

#[test]
fn scripts_have_no_way_to_files_processes_or_bytecode() {
    for (script, message) in [
        ("io.open('x')", "unknown global `io`"),
        ("os.execute('true')", "unknown global `os`"),
        ("dofile('secret.lua')", "unknown global `dofile`"),
        ("loadfile('secret.lua')", "unknown global `loadfile`"),
        ("debug.sethook()", "unknown global `debug`"),
        ("package.loadlib('x', 'y')", "nil value"),
        ("load('return os')()", "unknown global `os`"),
        ("string.dump(print)", "nil value"),
        ("assert(load('\\27Lua', 'x', 'b'))", "binary chunk"),
        ("require('../../secret')", "can't require"),
        ("require('....secret')", "can't require"),
        ("require('/etc/passwd')", "can't require"),
        ("require('secret')", "can't require"),
        ("game.cells = { { image = '../../../secret.lua' } }", "must stay inside"),
        ("game.music = '/etc/hosts.ogg'", "must stay inside"),
    ] {
        with_secret(script).run(&["console", "g"]).fails(1, "scripts/g/game.lua:4:").fails(1, message);
    }
    Project::with_game("\x1bLuaT\0").run(&["console", "g"]).fails(1, "bytecode");
}

#[cfg(unix)]
#[test]
fn symbolic_links_do_not_lead_outside() {
    for (link, target, script, args) in [
        ("scripts/g/out.lua", "../../../secret.lua", "require('out')", &["console", "g"][..]),
        ("scripts/g/up", "../..", "require('up.secret')", &["console", "g"]),
        ("scripts/g/assets/a.png", "../../../secret.lua", "game.cells = { { image = 'a.png' } }", &["console", "g"]),
        ("levels/g/out.lua", "../../secret.lua", "", &["console", "g", "--level", "out"]),
        ("scripts/g/mods", "../..", "", &["console", "g", "--mod", "secret"]),
    ] {
        let project = with_secret(script);
        std::fs::create_dir_all(project.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
        project.run(args).fails(1, "leads outside the content folders");
    }
}

#[test]
fn a_play_file_reaches_only_content_and_its_own_folder() {
    let project = with_secret("");
    project.write("plays/near.lua", "level.title = 'near'");
    project.write("plays/fine.play", "game g\nmod near.lua\ngo\nexpect score 1");
    project.run(&["test", "plays/fine.play"]).passes();
    for (line, message) in [
        ("mod ../../secret.lua", "outside"),
        ("level ../secret.lua", "outside"),
        ("mod secret.lua", "unknown mod"),
        ("save x.json", "can't be used here"),
    ] {
        project.write("plays/bad.play", format!("game g\n{line}\n"));
        project.run(&["test", "plays/bad.play"]).fails(1, "plays/bad.play:2:").fails(1, message);
    }
}

#[test]
fn a_save_uses_its_own_copy_of_an_outside_file_and_never_the_file() {
    let project = with_secret("");
    project.write("../harmless.lua", "function game.go() state.score = 5 end");
    project.console(&["g", "--mod", "../harmless.lua"]).ok("save run.json");
    project.write("forged.json", project.read("run.json").replace("harmless.lua", "secret.lua"));
    project.write("bare.json", project.read("run.json").replacen("harmless.lua", "secret.lua", 1));
    let mut console = project.console(&["g"]);
    console.ok("load forged.json");
    assert_eq!(console.ok("go")["score"], 5);
    assert_has(&console.error("load bare.json"), "outside the content folders");
}

#[test]
fn content_sends_no_control_codes_to_the_terminal() {
    let script = r#"local bad = "\27[2J\7\u{9b}31m\u{202e}\r"
game.title, game.actions = bad, { go = { help = bad }, no = {}, boom = {} }
function game.start() print(bad) end
function game.text() return { bad } end
function game.draw() draw.status(bad, bad) draw.note(bad) end
function game.go() state[bad] = bad run.unranked(bad) run.lose(bad) return { bad } end
function game.no() run.refuse(bad) end
function game.boom() error(bad) end -- "#;
    let project = Project::with_game(&format!("{script}\x1b[1m"));
    project.write("levels/g/a.toml", r#"title = "\u001b]0;x\u0007""#);
    project.write("levels/g/b\x1b[1m.toml", "");
    project.write("tests/plays/a.play", "game g\ngo\nexpect row 1 \"\x1b[1m\"");
    for args in [
        &["console", "g", "--level", "a"][..],
        &["console", "g", "--json"],
        &["list"],
        &["list", "--json"],
        &["check", "g"],
        &["test"],
    ] {
        let finished = project.run_with(args, "help\nno\nboom\n\x1b[1m\ngo\nstate\n");
        let printed = finished.out + &finished.err;
        assert!(
            printed.len() > 40 && !printed.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{args:?}: {printed:?}"
        );
    }
}

#[test]
fn names_given_to_new_stay_text() {
    let project = Project::empty();
    for name in ["../up", "a/b", "a\nb", "a\x1b[1m", "x\" error() --", ".hidden", ""] {
        project.run(&["new", "game", name]).fails(2, "can't name a game");
    }
    let name = "it's $(true) `x` ]] 关灯";
    assert_has(&project.run(&["new", "game", name]).passes().out, r"gridling play 'it'\''s $(true) `x` ]] 关灯'");
    project.run(&["new", "level", name, name]).passes();
    project.run(&["new", "mod", name, name]).passes();
    assert_has(&project.run(&["test"]).passes().out, "3 passed");
    assert_has(&project.run(&["console", name, "--level", name]).passes().out, &format!("{name}: {name}, seed"));
}

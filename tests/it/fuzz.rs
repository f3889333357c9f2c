//! Random input to every parser and binding gets a result or a message, and never a panic.
//! `PROPTEST_CASES` and `GRIDLING_FUZZ_SEED` make a run longer or different.

use std::cell::Cell;

use gridling::{Library, RunSpec, Session};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value as Json;

use crate::support::{BUNDLED, COUNTER, Project, start};

fn fuzz<S: Strategy>(cases: u32, input: S, check: impl Fn(S::Value)) {
    let number = |name: &str| std::env::var(name).ok().and_then(|text| text.parse::<u32>().ok());
    let rng_seed = RngSeed::Fixed(number("GRIDLING_FUZZ_SEED").unwrap_or(1).into());
    let mut runner = TestRunner::new(Config {
        cases: number("PROPTEST_CASES").unwrap_or(cases),
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    });
    let passes = |value| {
        check(value);
        Ok(())
    };
    runner.run(&input, passes).unwrap();
}

fn any_line() -> impl Strategy<Value = String> {
    let words = "dig flag pick up left walk wait undo redo pause new expect row state.board.1.1 state.[ status set level mod seed format game rows=2 map=\"\\n\" \
        0 1 -1 3 0.001 1e309 nan 9223372036854775807 -9223372036854775808 true \"a\\u0000\" \" \\ # :1 : 雷 İ ../x";
    prop::collection::vec(
        prop_oneof![9 => select(words.split(' ').map(str::to_owned).collect::<Vec<_>>()), 1 => ".{0,4}"],
        0..5,
    )
    .prop_map(|words| words.join(" "))
}

#[test]
fn commands_that_fail_change_nothing() {
    let counts = [Cell::new(0), Cell::new(0)];
    fuzz(150, (select(&BUNDLED[..]), prop::collection::vec(any_line(), 60)), |(game, lines)| {
        let mut session = start(RunSpec::new(game).seed(1));
        for line in lines {
            let before = (session.snapshot().clone(), session.status(), session.play_file());
            let result = session.run(&line);
            counts[usize::from(result.is_ok())].update(|count| count + 1);
            if let Err(error) = result {
                assert!(matches!(error, gridling::CommandError::Refused(_)), "{line}: {error}");
                assert_eq!((session.snapshot().clone(), session.status(), session.play_file()), before);
            }
        }
    });
    assert!(counts.iter().all(|count| count.get() >= 20), "refused and taken: {counts:?}");
}

#[test]
fn play_files_pass_or_name_their_file() {
    let project = Project::empty();
    fuzz(12, prop::collection::vec(prop::collection::vec(any_line(), 0..3), 60), |files| {
        files.iter().enumerate().for_each(|(at, lines)| {
            project.write(&format!("tests/plays/{at}.play"), format!("game mines\n{}", lines.join("\n")))
        });
        let finished = project.run(&["test"]);
        assert!(
            matches!(finished.code, Some(0 | 1))
                && finished.err.lines().all(|line| line.contains(".play:") || line.contains(".lua:")),
            "{}",
            finished.err
        );
    });
}

#[test]
fn maps_and_packs_start_or_are_refused_by_the_rules() {
    let project = Project::empty();
    let text = prop_oneof![
        "[.#*@o&x1$\n]{0,24}",
        "([.@o&x*1#]{4}\n){1,4}",
        "([AB?#.]{4}\n){1,3}",
        "[ #@$.*+|()23\t\n雷-]{0,40}"
    ];
    fuzz(600, (select(&BUNDLED[..]), text), |(game, text)| {
        project.write("pack.xsb", &text);
        let spec = if game == "sokoban" {
            RunSpec::new(game).level(project.path("pack.xsb").to_str().unwrap())
        } else {
            RunSpec::new(game).set("map", &text)
        };
        match Session::start(&Library::built_in(), spec.seed(1)) {
            Ok(mut session) => {
                for line in ["wait 1", "hint", "left", "drop", "dig 1 1", "shuffle", "wait 1"] {
                    let result = session.run(line);
                    assert!(!matches!(result, Err(gridling::CommandError::Script(_))), "{line}: {result:?}");
                }
            }
            Err(problem) => {
                let is_crash = problem.message.contains("attempt to") || problem.message.contains("must be a");
                assert!(!is_crash, "{problem}");
            }
        }
    });
}

fn leaves(json: &Json, path: String, found: &mut Vec<String>) {
    match json {
        Json::Object(fields) => {
            for (key, value) in fields {
                leaves(value, format!("{path}/{key}"), found);
            }
        }
        Json::Array(items) => {
            for (at, value) in items.iter().enumerate().take(12) {
                leaves(value, format!("{path}/{at}"), found);
            }
        }
        _ => {}
    }
    found.push(path);
}

#[test]
fn a_changed_save_loads_and_can_be_saved_again_or_is_refused_and_changes_nothing() {
    let project = Project::empty();
    project.run_with(&["console", "blocks", "--seed", "1"], "left\ndrop\nwait 0.05\nsave run.json\n").passes();
    let (save, mut paths): (Json, _) = (serde_json::from_str(&project.read("run.json")).unwrap(), Vec::new());
    leaves(&save, String::new(), &mut paths);
    let values = r#"0 1 -1 18446744073709551615 9223372036854775807 1e300 null true "" "nil" "new" "../.." [] [0,0,0,0] {} {"object":0} {"object":999} {"float":"NaN"} {"int":-9223372036854775808}"#;
    let console = std::cell::RefCell::new(project.console(&["blocks"]));
    fuzz(500, prop::collection::vec((select(paths), select(values.split(' ').collect::<Vec<_>>())), 1..3), |changes| {
        let mut changed = save.clone();
        for (path, value) in &changes {
            if let Some(place) = changed.pointer_mut(path) {
                *place = serde_json::from_str(value).unwrap();
            }
        }
        project.write("changed.json", changed.to_string());
        let console = &mut *console.borrow_mut();
        console.ok("load run.json");
        let before = console.whole_run(&project);
        if console.send("load changed.json")["ok"] == false {
            return assert_eq!(console.whole_run(&project), before);
        }
        // The rules may fail on such a state, but the run must stay one that can be stored and loaded.
        let loaded = console.whole_run(&project);
        ["wait 1", "drop", "undo", "pause", "state"].into_iter().for_each(|line| _ = console.send(line));
        console.ok("load look.json");
        assert_eq!(console.whole_run(&project), loaded);
    });
}

#[test]
fn every_binding_takes_any_arguments() {
    let values = "nil;true;0;1;2;3;-1;0.5;1e308;0/0;1/0;math.maxinteger;math.mininteger;2147483647;-2147483648;'';'go';'red';'down';'🍎';'\\255';'%';{};{{}};{1,2};{{1,1},{2,2}};print;\
        state.board;Grid.new(3,3,-1);Grid.new(1,70,1);Grid.new(3,3,2147483647);{shape={{0,0},{9999,-9999}},wrap=true};{shape=4,wrap=true};{turns=math.maxinteger};{slot=0,kinds={1}};{over={}};{size=-1}";
    let standard = "string.find string.match string.gsub string.rep string.format table.insert table.remove table.concat table.unpack table.move table.sort next pairs load require math.random print";
    let functions: Vec<String> =
        crate::api::described_functions().into_iter().chain(standard.split(' ').map(str::to_owned)).collect();
    let values: Vec<&str> = values.split(';').collect();
    // Most bindings start with whole numbers, so small ones are favoured, to get past those checks.
    let argument = prop_oneof![select(values.clone()), select(vec!["1", "2"])];
    let calls = prop::collection::vec((select(functions), any::<Index>(), prop::collection::vec(argument, 0..6)), 120);
    let project = Project::empty();
    fuzz(60, calls, |calls| {
        let grids: Vec<&&str> =
            values.iter().filter(|value| value.contains("Grid") || value.contains("board")).collect();
        let call = |(function, grid, args): &(String, Index, Vec<&str>)| {
            format!(
                "function() return {}({}) end,\n",
                function.replace("Grid:", &format!("{}:", grid.get(&grids))),
                args.join(", ")
            )
        };
        let list: String = calls.iter().map(call).collect();
        let script = format!(
            "{COUNTER}local calls = {{ {list} }}\ngame.actions.go.args = {{ 'n' }} game.actions.go.on = nil\nfunction game.go(n) state.n = n pcall(calls[n]) end\nfunction game.draw() pcall(calls[state.n or 1]) end"
        );
        project.write("scripts/g/game.lua", script);
        let input: String = (1..=calls.len()).map(|number| format!("go {number}\nrestart\n")).collect();
        // A panic in a binding becomes a Lua error, which `pcall` would hide.
        let errors = project.run_with(&["console", "g", "--no-board"], input).passes().err;
        assert!(!errors.contains("panicked"), "{errors}");
    });
}

//! The language that scripts get, the rules of `state`, and the declarations.

use gridling::{RunSpec, Status};
use serde_json::{Value as Json, json};

use crate::support::{COUNTER, Project, assert_has, start};

fn go(body: &str) -> Result<Json, String> {
    Project::with_game(&format!("{COUNTER}function game.go() {body} end"))
        .session()
        .run("go")
        .map_err(|error| error.to_string())
}

#[test]
fn nothing_depends_on_addresses_or_hash_order() {
    let keys = "local t, out = { b = 1, a = 1, [10] = 1, [2] = 1, [2.5] = 1, B = 1 }, {}";
    assert_eq!(
        go(&format!("{keys} for k in pairs(t) do out[#out + 1] = k end return out")),
        Ok(json!([2, 2.5, 10, "B", "a", "b"]))
    );
    assert_eq!(
        go(&format!("{keys} for k in next, t do out[#out + 1], t[k] = k, nil end return out")),
        Ok(json!([2, 2.5, 10, "B", "a", "b"]))
    );
    assert_eq!(
        go(
            "local t = { 'b1', 'a1', 'b2', 'a2', 'b3' } table.sort(t, function(x, y) return x:byte() < y:byte() end) return t"
        ),
        Ok(json!(["a1", "a2", "b1", "b2", "b3"]))
    );
    assert_eq!(go("return tostring({}) .. ('%s'):format(print)"), Ok(json!("tablefunction")));
}

#[test]
fn mistakes_in_a_rule_name_their_line_and_cause() {
    for (body, message) in [
        ("state.p = setmetatable({}, {})", "state.p has a metatable"),
        ("state.p = { list = { print } }", "state.p.list[1] is a function"),
        ("state.p = {} state.p.me = state.p", "state.p.me contains itself"),
        ("stat.score = 1", "unknown global `stat`; did you mean `state`?"),
        ("count = 1", "can't set the global `count`"),
        ("game.og()", "did you mean `go`?"),
        ("game.count = 1", "game.count can't be set"),
        ("return level.size", "unknown option `size`"),
        ("random.itn(1, 2)", "did you mean `int`?"),
        ("state.board:set(3, 1, 0)", "(3, 1) is outside the 2 by 2 grid"),
        ("state.board:get(1.5, 1)", "`row` must be a whole number"),
        ("state.board:neighbors(1, 1)", "did you mean `neighbours`?"),
        ("state.board.get(1, 1)", "called with a colon"),
        ("timer.after(1, 'og')", "there is no function game.og"),
        ("draw.rect(1, 1, 'red')", "only be used in game.draw"),
    ] {
        let error = go(body).unwrap_err();
        assert!(error.contains("scripts/g/game.lua:4:") && error.contains(message), "{body}: {error}");
    }
}

#[test]
fn mistakes_in_loading_or_drawing_name_their_line_and_cause() {
    for (line, message) in [
        ("state.x = 1", "while a script loads"),
        ("local n = math.random(3)", "while a script loads"),
        ("game.actions.undo = {}", "a word of the host's"),
        ("game.actions.text = {}", "a word of the host's"),
        ("game.actions.stop = {}", "needs a function game.stop"),
        ("game.actions.hop = { on = 'space' } game.hop = print", "both on `space`"),
        ("game.options = { size = { defualt = 3 } }", "did you mean `default`?"),
        ("game.cells = { [0] = { fill = 'glod' } }", "did you mean `gold`?"),
        ("function game.draw() math.random() end", "can't be used in game.draw"),
        ("function game.draw() state.board:set(1, 1, 1) end", "can't write to the run's grids"),
        ("function game.text() timer.after(1, 'go') end", "can't be used in game.draw or game.text"),
    ] {
        let project = Project::with_game(&format!("{COUNTER}{line}"));
        project.run(&["check", "g"]).fails(1, "scripts/g/game.lua:4:").fails(1, message);
    }
}

#[test]
fn shared_tables_stay_shared_through_undo_and_a_save() {
    let project = Project::with_game(&format!("{COUNTER}function game.start() state.a = {{ 0, Grid.new(1, 1) }} state.b, state.odd = {{ state.a }}, {{ 1 / 0, '\\255' }} end
        function game.go() state.a[1] = state.a[1] + 1 return {{ state.b[1][1], state.odd[1] > 1e308, state.odd[2]:byte() }} end"));
    let mut console = project.console(&["g"]);
    ["go", "go", "undo", "save run.json", "load run.json"].into_iter().for_each(|line| _ = console.ok(line));
    assert_eq!(console.ok("go")["result"], json!([2, true, 255]));
}

#[test]
fn timers_fire_in_order_and_each_is_its_own_transaction() {
    let project = Project::with_game(&format!(
        "{COUNTER}function game.start() state.log = '' timer.every(2, 'note', 'b') timer.after(9, 'note', 'a') timer.after(2, 'note', 'a') timer.after(3, 'no') timer.after(5, 'fail') end
        function game.note(name) state.log = state.log .. name .. math.floor(run.time()) end
        function game.no() state.log = 'lost' run.refuse('no') end
        function game.fail() state.log = 'lost' error('broken') end"
    ));
    let mut session = project.session();
    assert_has(&session.run("wait 10").unwrap_err().to_string(), "broken");
    assert_eq!((session.state()["log"].as_str(), session.time()), (Some("b2a2b4"), 4.0));
}

#[test]
fn a_held_action_is_let_go_on_pause_and_undo() {
    let project = Project::with_game(&format!(
        "{COUNTER}game.actions.hold = {{ held = true }} function game.hold(down) state.down = down end"
    ));
    let mut session = project.session();
    for (commands, is_down) in
        [(&["hold true"][..], true), (&["pause", "resume"], false), (&["hold", "go", "undo"], false)]
    {
        commands.iter().for_each(|line| _ = session.run(line).unwrap());
        assert_eq!(session.state()["down"], is_down, "{commands:?}");
    }
}

#[test]
fn what_keeps_a_run_off_the_table_is_told_and_survives_undo() {
    for (commands, reason) in [
        (&[][..], None),
        (&["hint", "undo"], Some("a hint was used")),
        (&["pick 1 1", "undo"], Some("a move was undone")),
        (&["hint", "new"], None),
        (&["restart"], None),
    ] {
        let mut session = start(RunSpec::new("link").set("map", "AA"));
        commands.iter().chain(&["pick 1 1", "pick 1 2"]).for_each(|line| _ = session.run(line).unwrap());
        assert_eq!((session.status(), session.unranked()), (Status::Won, reason));
    }
    let mut dealt = start(RunSpec::new("link"));
    dealt.run("restart").unwrap();
    assert_eq!(dealt.unranked(), Some("it restarted a board that was already seen"));
    assert_eq!(start(RunSpec::new("link").seed(1)).unranked(), Some("the seed was chosen"));
}

#[test]
fn a_level_script_may_return_a_pack() {
    let project = Project::empty();
    project.write(
        "levels/mines/sizes.lua",
        "return { { rows = 2, mines = 1 }, { rows = 3, mines = 1, title = 'Three' } }",
    );
    assert_has(&project.run(&["console", "mines", "--level", "sizes:2"]).passes().out, "Minesweeper: Three");
    project.run(&["console", "mines", "--level", "sizes:3"]).fails(2, "has levels 1 to 2");
}

#[test]
fn the_length_of_a_list_with_a_hole_is_the_same_in_every_process() {
    let project = Project::with_game(&format!(
        "{COUNTER}function game.go() local lengths = {{}}
          for n = 1, 40 do
            local bag = {{ 'a', 'b', 'c', owner = 1, ['gold' .. n] = 1, hp = 2, mp = 3 }}
            bag['gold' .. n], bag.hp, bag[2] = nil, nil, nil
            bag.key, bag.map = true, true
            lengths[n] = #bag
          end return lengths end"
    ));
    let lengths = || project.console(&["g"]).ok("go")["result"].take();
    let first = lengths();
    (0..8).for_each(|_| assert_eq!(lengths(), first));
}

#[test]
fn any_value_prints_and_behaves_the_same_after_a_save() {
    let values = "1, 1.0, -0.0, 0/0, -(0/0), 1/0, -1/0, 0.1, 2^53, 5e-324, math.maxinteger, math.mininteger, '', '1', 'nil', '\\0\\255', false";
    let project = Project::with_game(&format!(
        "{COUNTER}function game.start() state.values = {{ {values} }} state.keys = {{ ['1'] = 1, [1] = 2, [-1] = 3, ['\\255'] = 4 }} end
        function game.go() local out = {{}}
          for _, list in ipairs({{ state.values, state.keys }}) do for key, value in pairs(list) do
            out[#out + 1] = ('%q %q %s'):format(key, value, value):gsub('[\\128-\\255]', string.byte) end end
          return out end"
    ));
    let mut console = project.console(&["g"]);
    let before = console.ok("go")["result"].take();
    ["save run.json", "load run.json"].into_iter().for_each(|line| _ = console.ok(line));
    assert_eq!((console.ok("go")["result"].take(), before.as_array().unwrap().len()), (before.clone(), 21));
}

#[test]
fn draining_a_set_or_a_queue_takes_steps_in_step_with_its_size() {
    let set = "local open, n = {}, 0 for i = 1, 50000 do open['k' .. i] = true end
        while next(open) do open[next(open)], n = nil, n + 1 end return n";
    let queue = "local queue, sum = {}, 0 for i = 1, 10000 do table.insert(queue, 1, i) end
        while #queue > 0 do sum = sum + table.remove(queue, 1) end return sum";
    assert_eq!([set, queue].map(go), [Ok(json!(50_000)), Ok(json!(50_005_000))]);
    assert_has(&go("while true do end").unwrap_err(), "the limit of 120 million steps");
}

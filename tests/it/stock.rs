//! Each function that the prelude replaces, beside the stock one.

use gridling::grid::Dice;
use serde_json::Value as Json;

use crate::support::dice::Seeded;
use crate::support::{COUNTER, Project};

/// `random`, `randomseed`, `print`, `warn`, `collectgarbage`, `require` and `string.dump` differ by design.
const REPLACED: &str = "pcall xpcall tostring pairs next setmetatable getmetatable rawget rawset rawlen load \
    table.insert table.remove table.concat table.unpack table.move table.sort \
    string.find string.match string.gmatch string.gsub string.rep string.format string.sub string.upper string.lower \
    string.reverse string.pack string.byte utf8.codepoint utf8.len \
    coroutine.create coroutine.wrap coroutine.resume coroutine.close";

/// No table has two keys that are not in its list, as their order differs by design.
const VALUES: &str = "nil;true;false;0;1;2;3;-1;-2;2.0;1.5;'2';'-1';'';'a';'abc';'é字';'\\255';'%a';'(%a)(%a)';'%s %d';'%5.1f';'i2';'t';'b';'=name';\
    'return 1 + 1';'return x';'error(\"no\")';'1 +';{};{3,1,2};{'b','a'};{a='z'};{x=5};long();proxy();\
    echo;raise;less;reader();thread()";

const HELPERS: &str = "
local function echo(...) return ... end
local function raise() error({ 'raised' }) end
local function without_address(value) return tostring(value):match('^[^:]*') end
local function less(a, b) return without_address(a) < without_address(b) end
local function long() local list = {} for i = 1, 100 do list[i] = 200 - i end return list end
local function proxy() local list = { 2, 1 } return setmetatable({}, { __index = list, __newindex = list, __len = function() return #list end }) end
local function reader() local parts = { 'return ', '7' } return function() return table.remove(parts, 1) end end
local function thread() return coroutine.create(function(...) error({ coroutine.yield(...) }) end) end
local function show(value, depth)
  if type(value) == 'table' then
    local parts = {}
    for _, key in ipairs({ 1, 2, 3, 4, 50, 99, 100, 101, 0, -1, 'a', 'x' }) do parts[#parts + 1] = depth < 2 and show(value[key], depth + 1) or '' end
    return '{' .. table.concat(parts, ',') .. '}'
  elseif type(value) == 'function' or type(value) == 'thread' then return type(value) end
  -- The wording of errors, and addresses, are not compared.
  local text = tostring(value)
  if text:find('bad argument') or text:find('attempt to') or text:find('^[%w_]+: 0x') or text:find('table') or text:find('function') or text:find('thread') then return 'text' end
  return type(value) .. ('%q'):format(text):gsub('[\\128-\\255]', string.byte)
end
local function try(name, work, ...)
  local args, results, out = table.pack(...), table.pack(pcall(work, ...)), {}
  if not results[1] then return type(results[2]) == 'table' and 'raised' or 'error' end
  -- What is returned to be called is called. A chunk's name shows in its errors.
  if type(results[2]) == 'function' then
    if name == 'pairs' then results = table.pack(pcall(table.unpack(results, 2, 4))) else results = table.pack(pcall(results[2])) end
    if not results[1] and name ~= 'load' then return 'error' end
  end
  for i = 1, results.n do out[i] = show(results[i], 0) end
  for i = 1, args.n do out[#out + 1] = show(args[i], 0) end
  return table.concat(out, ' ')
end
";

fn go(body: &str) -> Result<Json, String> {
    let project = Project::with_game(&format!("{COUNTER}function game.go() return require('trial') end"));
    // In a library an unset global is nil, as in stock Lua.
    project.write("scripts/lib/trial.lua", body);
    project.session().run("go").map_err(|error| error.to_string())
}

fn both(script: &str) -> impl Iterator<Item = (String, String)> + use<> {
    let stock: Vec<String> = mlua::Lua::new().load(script).set_name("=trial.lua").eval().unwrap();
    let ours: Vec<String> = serde_json::from_value(go(script).unwrap()).unwrap();
    assert_eq!(ours.len(), stock.len());
    ours.into_iter().zip(stock)
}

fn is_comparable(name: &str, args: &str) -> bool {
    match name {
        // An explicit nil is no globals at all to stock `load`, and the usual ones here.
        "load" => args.matches(", ").count() < 3 || args.ends_with('}'),
        // Lua leaves the result open for a function that is no order.
        "table.sort" => !args.contains("echo") && !args.contains("reader"),
        _ => true,
    }
}

/// Ours may take an argument that stock Lua refuses.
#[test]
fn every_call_that_stock_lua_takes_gives_the_same() {
    let (mut dice, values) = (Seeded::new(1), Vec::from_iter(VALUES.split(';')));
    let mut differences = Vec::new();
    for name in REPLACED.split(' ') {
        let likeliest = match name.split_once('.') {
            Some(("string" | "utf8", _)) => &values[11..26],
            Some(("coroutine", _)) => &values[37..42],
            None if name == "load" => &[&values[26..30], &values[37..41]].concat(),
            None if name.ends_with("call") => &values[37..41],
            _ => &values[30..37],
        };
        let mut call = || {
            let first = likeliest[dice.below(likeliest.len())];
            let mut other = |place| {
                if place > 0 && dice.below(2) == 0 { values[dice.below(12)] } else { values[dice.below(values.len())] }
            };
            let others = Vec::from_iter((0..4).map(&mut other));
            [&[first], &others[..dice.below(5)]].concat().join(", ")
        };
        let calls = Vec::from_iter((0..400).map(|_| call()).filter(|args| is_comparable(name, args)));
        let tries: String = calls.iter().map(|args| format!("try('{name}', {name}, {args}),\n")).collect();
        let results = Vec::from_iter(both(&format!("{HELPERS} return {{ {tries} }}")).zip(&calls));
        assert!(results.iter().any(|((_, stock), _)| stock != "error"), "{name} never worked");
        let wrong = results.into_iter().filter(|((ours, stock), _)| ours != stock && stock != "error");
        differences.extend(wrong.take(4).map(|((ours, stock), args)| format!("{name}({args}): {ours}, not {stock}")));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn next_visits_each_key_once_whatever_is_cleared_added_between_walks_or_asked_meanwhile() {
    let mut dice = Seeded::new(2);
    let steps = [
        "for _ = 1, 12 do local k = least() if k then t[k] = nil end end",
        "t[-fresh()] = true",
        "rawset(t, -fresh(), true)",
        "t[fresh()] = true",
        "note(getmetatable(t))",
        "note(count(function(k) if k % 3 == 0 then t[k] = nil end note(next(t) == nil) end))",
        "note(count(function(k) if k % 7 == 0 then t[k] = nil count(function() end) end end))",
        "note(least())",
    ];
    for size in [3, 40, 200].repeat(10) {
        let chosen = Vec::from_iter((0..14).map(|_| steps[dice.below(steps.len())])).join("\n");
        // Stock Lua has no order, so it is asked for the least key another way.
        let script = format!(
            "local t, out, made = {{}}, {{}}, 0
            for i = 1, {size} do t[1000 + i] = true end
            local function fresh() made = made + 1 return made end
            local function note(value) out[#out + 1] = tostring(value) end
            local function count(visit) local n = 0 for k in next, t do n = n + 1 visit(k) end return n end
            local function least()
              if Grid then return (next(t)) end
              local least for k in pairs(t) do least = math.min(k, least or k) end return least
            end
            {chosen}
            table.sort(out) return out"
        );
        both(&script).for_each(|(ours, stock)| assert_eq!(ours, stock, "{script}"));
    }
}

#[test]
fn long_lists_slide_as_in_stock_lua() {
    let mut dice = Seeded::new(3);
    let edit = |_| match dice.below(3) {
        0 => format!("out[#out + 1] = tostring(table.remove(t, 1 + {} % #t))\n", dice.below(300)),
        _ => format!("table.insert(t, 1 + {} % (#t + 1), tostring(#out) .. 'x')\n", dice.below(300)),
    };
    let edits: String = (0..400).map(edit).collect();
    for order in ["1, 120", "120, 1, -1"] {
        let script = format!(
            "local t, out = {{}}, {{}} for i = {order} do t[i] = 'n' .. i end\n{edits} return {{ table.concat(t, ' '), table.concat(out, ' ') }}"
        );
        both(&script).for_each(|(ours, stock)| assert_eq!(ours, stock));
    }
}

#[test]
fn patterns_match_as_in_stock_lua() {
    const PIECES: [&str; 26] = [
        "a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[]-b]", "(", ")", "()", "*", "+", "-", "?", "^", "$", "%1",
        "%b()", "%f[%a]", "%", "[", "1", "%z", "%Z",
    ];
    let mut dice = Seeded::new(1);
    let mut word = |pieces: &[&str], most: usize| {
        (0..dice.below(most)).map(|_| pieces[dice.below(pieces.len())]).collect::<String>()
    };
    let cases: String = (0..1500)
        .map(|_| {
            format!(
                "{{ {:?}, {:?}, {} }},",
                word(&["a", "b", "1", " ", "(", ")", "\0"], 9),
                word(&PIECES, 6),
                word(&["+1", "-2", "+3"], 3).replacen('+', "0+", 1) + "-0"
            )
        })
        .collect();
    let script = format!(
        "local function all(s, p, i) local found = {{}} for a, b in s:gmatch(p, i) do found[#found + 1] = a .. (b or '') end return table.concat(found, ',') end
        local function edit(s, _, i) local t = {{ s:byte(1, -1) }} table.insert(t, i, 0) local gone = table.remove(t, #t - i) table.sort(t) return gone, table.unpack(t) end
        local function show(ok, ...) local t = table.pack(...) for i = 1, t.n do t[i] = tostring(t[i]) end return ok and table.concat(t, '|') or 'error' end
        local out = {{}}
        for _, c in ipairs({{ {cases} }}) do
          local s, p, i = c[1], c[2], c[3]
          out[#out + 1] = table.concat({{ s, p, i, show(pcall(s.find, s, p, i)), show(pcall(s.find, s, p, i, true)), show(pcall(s.match, s, p, i)), show(pcall(all, s, p, i)),
            show(pcall(s.gsub, s, p, '<%0%1%%>')), show(pcall(s.gsub, s, p, {{ a = 1, b = false }}, i)), show(pcall(s.gsub, s, p, string.upper)), show(pcall(edit, s, p, i)) }}, ' ; ')
        end
        return out"
    );
    let stock: Vec<String> = mlua::Lua::new().load(&script).eval().unwrap();
    let ours: Vec<String> = serde_json::from_value(go(&script).unwrap()).unwrap();
    assert_eq!(ours.len(), 1500);
    ours.iter().zip(&stock).for_each(|(ours, stock)| assert_eq!(ours, stock));
}

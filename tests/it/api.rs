//! `api/gridling.lua` describes the real API, and `docs/api.md` is made from it.

use std::collections::BTreeSet;

use crate::support::{COUNTER, Project, repository};

fn description() -> String {
    std::fs::read_to_string(repository().join("api/gridling.lua")).unwrap()
}

/// Such as `draw.rect` and `Grid:get`.
pub fn described_functions() -> BTreeSet<String> {
    description()
        .lines()
        .filter_map(|line| Some(line.strip_prefix("function ")?.split('(').next()?.to_owned()))
        .collect()
}

fn described_fields(class: &str) -> BTreeSet<String> {
    let text = description();
    let fields = text
        .lines()
        .skip_while(|line| *line != format!("---@class {class}"))
        .skip(1)
        .map_while(|line| line.strip_prefix("---@field "));
    fields
        .filter_map(|field| Some(field.split([' ', '?']).next()?.to_owned()))
        .filter(|name| !name.starts_with('['))
        .collect()
}

/// The names that the host lists when `script` uses one that it lacks.
fn known_to_host(script: &str) -> BTreeSet<String> {
    let error = Project::with_game(&format!("{COUNTER}{script}")).run(&["check", "g"]).err;
    let listed = error
        .split_once("(known: ")
        .and_then(|(_, rest)| rest.split(')').next())
        .unwrap_or_else(|| panic!("{script}: {error}"));
    listed.split(", ").map(str::to_owned).collect()
}

#[test]
fn the_described_functions_are_the_real_ones() {
    let list = "function game.go() local found = {} for space, names in pairs({ SPACES }) do for name in pairs(names) do found[#found + 1] = space .. '.' .. name end end return found end";
    let spaces: Vec<String> = description()
        .lines()
        .filter_map(|line| line.strip_suffix(" = {}"))
        .filter(|name| !["game", "state", "profile", "level", "local puzzle"].contains(name))
        .map(|name| format!("{name} = {name}"))
        .collect();
    let mut real: BTreeSet<String> = serde_json::from_value(
        Project::with_game(&format!("{COUNTER}{}", list.replace("SPACES", &spaces.join(", "))))
            .session()
            .run("go")
            .unwrap(),
    )
    .unwrap();
    let members = known_to_host("return Grid.new(1, 1).zzzzzzzzzzzz");
    assert!(members.is_superset(&described_fields("Grid")));
    real.extend(members.difference(&described_fields("Grid")).map(|name| format!("Grid:{name}")));
    let puzzle = "function game.rules(puzzle) for name in pairs(puzzle) do print('puzzle:' .. name) end end";
    let project = Project::empty();
    project.write("names.lua", puzzle);
    let printed = project.run(&["console", "sudoku", "--set", "id=2x2:p", "--mod", "names.lua"]);
    let words = printed.err.split_whitespace().chain(printed.out.split_whitespace());
    real.extend(words.filter(|word| word.starts_with("puzzle:")).map(str::to_owned));
    assert_eq!(real, described_functions());
}

#[test]
fn the_described_option_tables_are_the_real_ones() {
    for (class, script) in [
        ("Option", "game.options = { a = Z }"),
        ("CellStyle", "game.cells = { Z }"),
        ("Action", "game.actions.go = Z"),
        ("Scoring", "game.score = Z"),
        ("Neighbourhood", "Grid.new(1, 1):counts(1, Z)"),
        ("WalkOptions", "Grid.new(1, 1):regions(Z)"),
        ("DistanceOptions", "Grid.new(1, 1):distances(1, 1, Z)"),
        ("SightOptions", "Grid.new(1, 1):sight(1, 1, Z)"),
        ("LineOptions", "Grid.new(1, 1):lines(1, Z)"),
        ("ViewOptions", "function game.draw() draw.view(1, 1, 1, 1, Z) end"),
        ("LinkOptions", "Grid.new(1, 1):links(Z)"),
        ("DealOptions", "Grid.new(1, 1):deal(Z)"),
        ("GridOptions", "function game.draw() draw.grid(nil, Z) end"),
        ("CellOptions", "function game.draw() draw.cell(1, 1, 1, Z) end"),
        ("RectOptions", "function game.draw() draw.rect(1, 1, 'red', Z) end"),
        ("PictureOptions", "function game.draw() draw.emoji(1, 1, '🍎', Z) end"),
    ] {
        assert_eq!(known_to_host(&script.replace('Z', "{ zzzzzzzzzzzz = 1 }")), described_fields(class), "{class}");
    }
    let image = known_to_host("function game.draw() draw.image(1, 1, 'a.png', { zzzzzzzzzzzz = 1 }) end");
    assert_eq!(image, &described_fields("PictureOptions") | &described_fields("ImageOptions: PictureOptions"));
    let manifest = std::fs::read_to_string(repository().join("src/model/manifest/mod.rs")).unwrap();
    let listed = |constant: &str| {
        let list = manifest.split_once(constant).unwrap().1.split_once(" =").unwrap().1.split_once("];").unwrap().0;
        let words =
            list.split('"').skip(1).step_by(2).filter(|word| word.chars().all(|c| c.is_alphabetic() || c == '_'));
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect::<BTreeSet<_>>()
    };
    let mut declarations = &listed("pub const DECLARATIONS") | &listed("pub const EXTRA_DECLARATIONS");
    // These may also be a game's own data, so neither list has them.
    declarations.extend(["kind", "logic"].map(String::from));
    assert_eq!(declarations, described_fields("Game"));
}

/// A type, which may hold spaces inside brackets or after a colon, and the words after it.
fn split_type(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let end = text.char_indices().find(|&(at, c)| {
        depth += i32::from("<({".contains(c)) - i32::from(">)}".contains(c));
        c == ' ' && depth == 0 && !text[..at].ends_with([':', ','])
    });
    end.map_or((text, ""), |(at, _)| (&text[..at], text[at..].trim()))
}

fn reference_entry(block: &str) -> String {
    if let Some(heading) = block.strip_prefix("-- # ") {
        return format!("## {heading}\n\n");
    }
    let tagged = |tag: &'static str| {
        block.lines().filter_map(move |line| line.strip_prefix("---@")?.strip_prefix(tag)?.strip_prefix(' '))
    };
    let words = block
        .lines()
        .filter_map(|line| line.strip_prefix("---"))
        .filter(|line| !line.starts_with('@'))
        .collect::<Vec<_>>()
        .join(" ");
    let global = block.lines().find_map(|line| line.strip_suffix(" = {}")).filter(|name| !name.contains(' '));
    if let Some(function) = block.lines().find_map(|line| line.strip_prefix("function ")?.split('(').next()) {
        let parameters: Vec<String> = tagged("param").map(|parameter| parameter.replacen(' ', ": ", 1)).collect();
        let results: Vec<&str> = tagged("return").map(|result| split_type(result).0).collect();
        return format!(
            "**`{function}({}){}{}`**\n{words}\n\n",
            parameters.join(", "),
            if results.is_empty() { "" } else { " → " },
            results.join(", ")
        );
    }
    if let Some((name, meaning)) = tagged("alias").find_map(|alias| alias.split_once(' ')) {
        return format!("**`{name}`** = `{meaning}`\n{words}\n\n");
    }
    let row = |field: &str| {
        field
            .split_once(' ')
            .map(|(name, rest)| (name, split_type(rest)))
            .map(|(name, (kind, words))| format!("| `{name}` | `{}` | {words} |\n", kind.replace('|', "\\|")))
    };
    let rows: String = tagged("field").filter_map(row).collect();
    match global.or(tagged("class").next()) {
        Some(name) if rows.is_empty() => format!("**`{name}`**\n{words}\n\n"),
        Some(name) => format!("**`{name}`**\n{words}\n\n| Field | Type | Meaning |\n|---|---|---|\n{rows}\n"),
        None => String::new(),
    }
}

#[test]
fn the_api_reference_is_up_to_date() {
    const MARK: &str =
        "<!-- The rest is made from api/gridling.lua by `GRIDLING_UPDATE=1 cargo test api_reference`. -->\n\n";
    let path = repository().join("docs/api.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let entries: String = description().split("\n\n").map(reference_entry).collect();
    let made = format!("{}{MARK}{}\n", page.split(MARK).next().unwrap(), entries.trim_end());
    if std::env::var_os("GRIDLING_UPDATE").is_some() {
        return std::fs::write(path, made).unwrap();
    }
    assert!(page == made, "docs/api.md is out of date: {MARK}");
}

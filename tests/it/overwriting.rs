//! No command replaces a file that a person wrote or edited without keeping a copy.

use crate::support::{COUNTER, Project, assert_has};

const WINNABLE: &str = "function game.go() run.win() end";

#[test]
fn an_output_replaces_only_what_gridling_wrote_and_nobody_has_edited() {
    for args in [&["export", "g", "g.gridling"][..], &["solve", "g", "--output", "g.play"]] {
        let file = args[args.len() - 1];
        let project = Project::with_game(&format!("{COUNTER}{WINNABLE}"));
        project.write(file, "my own");
        let first = project.run(args).passes();
        assert_has(&(first.out + &first.err), &format!("kept the old file as {file}.replaced-1"));
        assert_eq!(project.read(&format!("{file}.replaced-1")), "my own");
        project.write("scripts/g/game.lua", format!("{COUNTER}{WINNABLE} -- changed"));
        project.run(args).passes();
        assert!(!project.path(&format!("{file}.replaced-2")).exists());
    }
}

#[test]
fn a_save_that_was_edited_is_kept() {
    let project = Project::with_game(COUNTER);
    project.run_with(&["console", "g"], "save s.json\ngo\nsave s.json").passes();
    let edited = project.read("s.json") + "\n";
    project.write("s.json", &edited);
    project.run_with(&["console", "g"], "save s.json").passes();
    assert_eq!(project.read("s.json.replaced-1"), edited);
}

#[test]
fn a_new_version_takes_the_old_ones_place_and_keeps_what_was_edited_or_added() {
    let (author, player) = (Project::with_game(COUNTER), Project::empty());
    let archive = player.path("g.gridling");
    let publish = || author.run(&["export", "g", archive.to_str().unwrap()]).passes();
    ["one", "dropped"].iter().for_each(|name| author.write(&format!("levels/g/{name}.toml"), "title = 'Old'"));
    publish();
    player.run(&["install", "g.gridling"]).passes();
    player.write("../home/levels/g/mine.toml", "title = 'Mine'");
    player.write("../home/levels/g/one.toml", "title = 'Edited'");
    std::fs::remove_dir_all(author.path("levels")).unwrap();
    author.write("levels/g/one.lua", "level.title = 'New'");
    author.write("scripts/g/game.lua", format!("{COUNTER}-- new"));
    publish();
    player.run(&["install", "g.gridling"]).fails(1, "--force");
    let installed = player.run(&["install", "g.gridling", "--force"]).passes().out;
    assert_eq!(installed.matches("kept the old file").count(), 1, "{installed}");
    assert_eq!(player.read("../home/levels/g/one.toml.replaced-1"), "title = 'Edited'");
    let listed = player.run(&["list"]).passes().out;
    assert_eq!(["Mine ", "New ", "dropped", "broken"].map(|word| listed.contains(word)), [true, true, false, false]);
    assert_eq!(player.run(&["check", "g"]).passes().err, "");
}

#[test]
fn a_write_through_a_link_keeps_the_link() {
    let project = Project::with_game(COUNTER);
    std::os::unix::fs::symlink("elsewhere/real.json", project.path("s.json")).unwrap();
    project.run_with(&["console", "g"], "save s.json").passes();
    assert!(project.path("s.json").is_symlink() && project.path("elsewhere/real.json").is_file());
}

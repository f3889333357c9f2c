//! Reveal and path as a script calls them, beside the same work written in Lua on LuaJIT.

use std::path::Path;
use std::process::Command;

use gridling::grid::Grid;
use gridling::{Library, RunSpec, Session};

use crate::routines::{mazes, sparse_field};
use crate::table::{faster, skipped, time};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("scripts/bench")).unwrap();
    std::fs::write(folder.path().join("scripts/bench/game.lua"), include_str!("native.lua")).unwrap();
    std::fs::write(folder.path().join("peer.lua"), include_str!("luajit.lua")).unwrap();

    let (numbers, (row, col)) = sparse_field();
    let (reveal, mazes) = (format!("reveal {row} {col}"), mazes());
    let rows = [
        ("Reveal from a script, 1000×1000", "a stack of cells on LuaJIT", &[numbers][..], &*reveal, &*reveal),
        ("Path from a script, 512×512", "A* with a binary heap on LuaJIT", &mazes, "path", "heap_path"),
        ("Path from a script, 512×512", "our own two-stack A*, ported to LuaJIT", &mazes, "path", "stack_path"),
    ];
    for (work, peer, boards, ours, theirs) in rows {
        let times: Option<Vec<(f64, f64)>> =
            boards.iter().map(|board| compare(folder.path(), board, ours, theirs)).collect();
        let mean = |times: Vec<(f64, f64)>| {
            times.iter().fold((0.0, 0.0), |sum, time| {
                (sum.0 + time.0 / boards.len() as f64, sum.1 + time.1 / boards.len() as f64)
            })
        };
        match times {
            Some(times) => faster(work, peer, mean(times)),
            None => skipped(work, "`luajit`"),
        }
    }
}

/// Ours is a whole command, with its copy of `state` and its undo step.
fn compare(folder: &Path, board: &Grid, command: &str, peer_call: &str) -> Option<(f64, f64)> {
    let map: String = board
        .values()
        .chunks(board.cols())
        .flat_map(|row| row.iter().map(|&value| char::from(b'0' + value as u8)).chain(['\n']))
        .collect();
    std::fs::write(folder.join("board.txt"), &map).unwrap();
    let output = Command::new("luajit")
        .current_dir(folder)
        .args(["peer.lua", "board.txt"])
        .args(peer_call.split(' '))
        .output()
        .ok()?;
    let output = String::from_utf8(output.stdout).unwrap();
    let (answer, seconds) = output.trim().split_once(' ').unwrap();
    let mut session =
        Session::start(&Library::built_in().with_folder(folder), RunSpec::new("bench").set("map", map)).unwrap();
    assert_eq!(session.run(command).unwrap().to_string(), answer);
    Some((time(|| session.run(command).unwrap()), seconds.parse().unwrap()))
}

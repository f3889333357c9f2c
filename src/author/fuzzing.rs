//! Lets `fuzz/readers.rs` at the readers that the public library leaves out.

use crate::content::archive::Archive;
use crate::content::archive::link::Link;
use crate::content::emoji::EmojiArt;
use crate::content::library::Library;
use crate::content::source::Source;
use crate::model::run::command::Command;
use crate::session::play_file::PlayFile;

/// A line that is read must be written so that it reads the same.
pub fn command(line: &str) {
    if let Ok(command) = Command::parse(line) {
        assert_eq!(Command::parse(&command.to_string()).map(|again| again.to_string()), Ok(command.to_string()));
    }
}

/// Reads a play file, and runs none of it.
pub fn play_file(bytes: &[u8]) {
    if let Err(problem) = PlayFile::parse(Source::decode("a.play".into(), None, bytes)) {
        assert!(problem.to_string().starts_with("a.play"), "{problem}");
    }
}

/// Reads an archive and each of its games' first script, and runs none.
pub fn archive(bytes: &[u8]) {
    let Ok(archive) = Archive::unpack("a.gridling", bytes) else { return };
    let library: Library = archive.library(EmojiArt::built_in());
    for game in library.games() {
        library.read(&game.file).ok();
    }
    assert!(
        Archive::unpack("a.gridling", &archive.pack().unwrap())
            .is_ok_and(|again| again.contents() == archive.contents())
    );
}

/// A link that is read must be written so that it reads the same.
pub fn link(bytes: &[u8]) {
    let read = || Link::decode(&String::from_utf8_lossy(bytes));
    if let Ok(text) = read().and_then(Link::encode) {
        assert_eq!(Link::decode(&text), read());
    }
}

//! An exported program: a player, then an archive, then the archive's length and a mark.

use std::io::{self, Read, Seek, SeekFrom};

use crate::model::limits;

const MARK: &[u8; 8] = b"GRIDLING";
const TAIL_BYTES: i64 = 16;

pub fn join(mut player: Vec<u8>, archive: &[u8]) -> Vec<u8> {
    player.extend_from_slice(archive);
    player.extend_from_slice(&(archive.len() as u64).to_le_bytes());
    player.extend_from_slice(MARK);
    player
}

/// The archive at the end of `program`, if it has one.
pub fn archive_in(mut program: impl Read + Seek) -> io::Result<Option<Vec<u8>>> {
    let mut tail = [[0; 8]; 2];
    program.seek(SeekFrom::End(-TAIL_BYTES))?;
    program.read_exact(tail.as_flattened_mut())?;
    let [length, mark] = tail;
    if mark != *MARK {
        return Ok(None);
    }
    // A length that is wrong gives bytes that are no archive, which is then reported as damage.
    let length = u64::from_le_bytes(length).min(limits::ARCHIVE_BYTES as u64);
    let end = program.seek(SeekFrom::End(-TAIL_BYTES))?;
    program.seek(SeekFrom::Start(end.saturating_sub(length)))?;
    let mut archive = Vec::new();
    program.take(length).read_to_end(&mut archive)?;
    Ok(Some(archive))
}

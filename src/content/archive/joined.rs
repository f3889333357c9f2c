//! An exported program: a player, then an archive, then the archive's length and a mark.

use std::io::{self, Read, Seek, SeekFrom};

use crate::model::limits;

const MARK: &[u8; 8] = b"GRIDLING";
/// Signing a program adds at most this to its end.
const LONGEST_SIGNATURE: u64 = 1 << 20;

pub fn join(mut player: Vec<u8>, archive: &[u8]) -> Vec<u8> {
    player.extend_from_slice(archive);
    player.extend_from_slice(&(archive.len() as u64).to_le_bytes());
    player.extend_from_slice(MARK);
    player
}

/// The archive at the end of `program`, or before its signature, if it has one.
pub fn archive_in(mut program: impl Read + Seek) -> io::Result<Option<Vec<u8>>> {
    let start = program.seek(SeekFrom::End(0))?.saturating_sub(LONGEST_SIGNATURE);
    let mut tail = Vec::new();
    program.seek(SeekFrom::Start(start))?;
    program.read_to_end(&mut tail)?;
    for mark in memchr::memmem::rfind_iter(&tail, MARK) {
        let Some((before, &length)) = tail[..mark].split_last_chunk() else { break };
        let (length, end) = (u64::from_le_bytes(length), start + before.len() as u64);
        let is_last = mark + MARK.len() == tail.len();
        if length > end.min(limits::ARCHIVE_BYTES as u64) && !is_last {
            continue;
        }
        // A length that is wrong gives bytes that are no archive, which is then reported as damage.
        let (length, mut archive) = (length.min(limits::ARCHIVE_BYTES as u64), Vec::new());
        program.seek(SeekFrom::Start(end.saturating_sub(length)))?;
        program.by_ref().take(length).read_to_end(&mut archive)?;
        if is_last || archive.starts_with(b"PK") {
            return Ok(Some(archive));
        }
    }
    Ok(None)
}

#[test]
fn an_archive_is_found_before_a_signature_and_a_stray_mark_is_none() {
    let found = |program: Vec<u8>| archive_in(io::Cursor::new([program, vec![0; 1400]].concat())).unwrap();
    let player = b"a player that mentions GRIDLING_HOME".to_vec();
    assert_eq!([found(join(player.clone(), b"PK game")), found(player)], [Some(b"PK game".to_vec()), None]);
}

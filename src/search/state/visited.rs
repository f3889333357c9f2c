//! Every position that a search has reached, whole, so that no two are ever taken for one.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::packing::{push_number, take_number};

/// Where a position's record starts.
pub type Id = u32;

/// Records start at multiples of this, so that an `Id` reaches further.
const ALIGN: usize = 4;
const CHUNK_BYTES: usize = 1 << 20;
const IDS_PER_CHUNK: Id = (CHUNK_BYTES / ALIGN) as Id;
/// What ids can reach, less a margin.
pub const MOST_MEGABYTES: u64 = 16_000;
/// The index is in pieces, so that growing one is never a long pause, nor a leap in memory.
const SHARDS: usize = 256;
/// A record is its parent, its depth, its length and the position.
const HEAD_BYTES: usize = 8;

/// The default takes no memory, so that it can stand in for one that is lent.
#[derive(Default)]
pub struct Visited {
    chunks: Vec<Vec<u8>>,
    /// Each id is with a part of its hash, so that the index grows with no look at the records.
    shards: Vec<HashTable<(Id, u32)>>,
    count: usize,
    bytes_before_last_chunk: u64,
    index_bytes: u64,
}

pub fn hash(packed: &[u8]) -> u64 {
    // The hasher fills only 32 bits on some machines, and the index needs the top ones.
    FxBuildHasher.hash_one(packed).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn shard_of(hash: u64) -> usize {
    (hash >> 56) as usize % SHARDS
}

fn tag_of(hash: u64) -> u32 {
    (hash >> 24) as u32
}

/// A table uses the lowest bits and the highest, whether it takes 32 of them or 64.
fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

fn record(chunks: &[Vec<u8>], id: Id) -> &[u8] {
    &chunks[(id / IDS_PER_CHUNK) as usize][(id % IDS_PER_CHUNK) as usize * ALIGN..]
}

fn packed(chunks: &[Vec<u8>], id: Id) -> &[u8] {
    let mut bytes = &record(chunks, id)[HEAD_BYTES..];
    let length = take_number(&mut bytes);
    &bytes[..length as usize]
}

impl Visited {
    pub fn new() -> Self {
        Self { chunks: vec![Vec::new()], shards: (0..SHARDS).map(|_| HashTable::new()).collect(), ..Self::default() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> u64 {
        self.bytes_before_last_chunk + self.chunks.last().map_or(0, Vec::len) as u64 + self.index_bytes
    }

    #[inline]
    pub fn find(&self, hash: u64, position: &[u8]) -> Option<Id> {
        let is_it = |&(id, tag): &(Id, u32)| tag == tag_of(hash) && self.packed(id) == position;
        self.shards[shard_of(hash)].find(spread(tag_of(hash)), is_it).map(|found| found.0)
    }

    pub fn packed(&self, id: Id) -> &[u8] {
        packed(&self.chunks, id)
    }

    pub fn parent(&self, id: Id) -> Id {
        self.word(id, 0)
    }

    /// The fewest moves that are known to lead to it.
    pub fn depth(&self, id: Id) -> u32 {
        self.word(id, 1)
    }

    pub fn set_way(&mut self, id: Id, parent: Id, depth: u32) {
        let chunk = &mut self.chunks[(id / IDS_PER_CHUNK) as usize];
        let head = &mut chunk[(id % IDS_PER_CHUNK) as usize * ALIGN..][..HEAD_BYTES];
        head.copy_from_slice([parent, depth].map(u32::to_le_bytes).as_flattened());
    }

    /// Adds a position that is not here yet.
    pub fn add(&mut self, position_hash: u64, position: &[u8], parent: Id, depth: u32) -> Id {
        let used = self.chunks.last().map_or(0, Vec::len);
        if used > 0 && used + position.len() + 2 * HEAD_BYTES > CHUNK_BYTES {
            self.bytes_before_last_chunk += used.max(CHUNK_BYTES) as u64;
            self.chunks.push(Vec::with_capacity(CHUNK_BYTES));
        }
        let last = self.chunks.len() - 1;
        let chunk = &mut self.chunks[last];
        let id = last as Id * IDS_PER_CHUNK + (chunk.len() / ALIGN) as Id;
        chunk.extend([parent, depth].map(u32::to_le_bytes).as_flattened());
        push_number(chunk, position.len() as u32);
        chunk.extend(position);
        chunk.resize(chunk.len().next_multiple_of(ALIGN), 0);

        let shard = &mut self.shards[shard_of(position_hash)];
        self.index_bytes -= shard.allocation_size() as u64;
        shard.insert_unique(spread(tag_of(position_hash)), (id, tag_of(position_hash)), |other| spread(other.1));
        self.index_bytes += shard.allocation_size() as u64;
        self.count += 1;
        id
    }

    fn word(&self, id: Id, number: usize) -> u32 {
        u32::from_le_bytes(record(&self.chunks, id).as_chunks().0[number])
    }
}

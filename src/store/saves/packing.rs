//! A saved run as a file. A large one is compressed, since a page has only a few megabytes for everything.

use std::io::{Read, Write};
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use crate::model::fingerprint::fingerprint;
use crate::model::limits;
use crate::model::run::record::{RunHeader, SavedRun};
use crate::model::run::spec::RunSpec;
use crate::store::error::{Cause, StoreError};
use crate::store::file::{Stored, encode, parse};
use crate::store::parts::SaveStore;

const MOST_PLAIN_BYTES: usize = 32 << 10;

/// What every save has, plain or not.
#[derive(Serialize, Deserialize)]
pub(in crate::store) struct Outline {
    pub spec: RunSpec,
    pub seed: u64,
    #[serde(default)]
    pub header: RunHeader,
    /// The whole save, as base64 of deflated JSON.
    #[serde(default)]
    packed: Option<String>,
}

impl Stored for Outline {
    const FORMAT: u32 = 2;
}

impl Stored for SavedRun {
    const FORMAT: u32 = Outline::FORMAT;
}

impl SaveStore<'_> {
    pub(in crate::store) fn read_outline(&self, path: &Path) -> Result<Option<Outline>, StoreError> {
        let mut outline = self.store.read::<Outline>(path)?;
        if let Some(old) = outline.as_mut().filter(|outline| outline.header.id == 0) {
            // Format 1 has no ids, and there `classic` could mean the defaults.
            let name = fingerprint([&*old.seed.to_string(), &serde_json::to_string(&old.spec).unwrap_or_default()]);
            old.header.id = u64::from_str_radix(&name, 16).unwrap_or(old.seed) >> 12;
            old.header.actions = self.store.read::<SavedRun>(path)?.map_or(0, |run| run.moves().count());
            old.spec.may_be_defaults = true;
        }
        Ok(outline)
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &Path) -> Result<Option<SavedRun>, StoreError> {
        let Some(Outline { spec, header, packed, .. }) = self.read_outline(path)? else { return Ok(None) };
        let run = match packed {
            Some(packed) => Some(unpack(&packed).map_err(|cause| cause.at(path))?),
            None => self.store.read(path)?,
        };
        Ok(run.map(|run| SavedRun { spec, header, ..run }))
    }

    pub(in crate::store) fn write_run(&self, path: &Path, run: &SavedRun) -> Result<(), StoreError> {
        self.store.write_text(path, &text_of_run(run).map_err(|cause| cause.at(path))?)
    }
}

pub fn text_of_run(run: &SavedRun) -> Result<String, Cause> {
    let text = encode(run)?;
    if text.len() <= MOST_PLAIN_BYTES {
        return Ok(text);
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
    let deflated = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    let packed = Some(BASE64_STANDARD.encode(deflated.map_err(Cause::Write)?));
    encode(&Outline { spec: run.spec.clone(), seed: run.seed, header: run.header.clone(), packed })
}

fn unpack(packed: &str) -> Result<SavedRun, Cause> {
    let deflated = BASE64_STANDARD.decode(packed).map_err(|error| Cause::Damaged(error.to_string()))?;
    let mut text = String::new();
    let read = DeflateDecoder::new(&deflated[..]).take(limits::SAVE_BYTES as u64).read_to_string(&mut text);
    read.map_err(|error| Cause::Damaged(error.to_string()))?;
    parse(&text)
}

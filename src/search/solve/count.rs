//! Counting the move sequences of a length. Those that meet in one position go on as one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::expander::{Expander, ExpanderSetup, Outcome};
use super::plan::Plan;
use super::proof::open;
use super::solution::Limits;
use crate::model::problem::Problem;
use crate::search::error::SearchError;
use crate::search::state::codec::StateCodec;
use crate::search::state::packing::pack;
use crate::search::task::{Progress, TaskContext};
use crate::session::Checkpoint;

/// What the map spends on a position, besides its bytes.
const BYTES_PER_ENTRY: usize = 64;
const MEMO_SHARE: u64 = 8;

/// By position, how many sequences lead to it.
type Layer = FxHashMap<Box<[u8]>, u64>;

pub struct Count {
    pub paths: u64,
    /// Whether it holds for one seed only.
    pub has_met_chance: bool,
}

pub async fn count(
    from: &Checkpoint,
    depth: usize,
    limits: Limits,
    context: &TaskContext,
) -> Result<Count, SearchError> {
    let session = open(from, context).await?;
    if session.snapshot().ending.is_some() {
        return Ok(Count { paths: (depth == 0).into(), has_met_chance: false });
    }
    let plan = Plan::exact(&session.manifest().search);
    let (codec, first) = StateCodec::new(session.snapshot(), &plan.ignore);
    let (codec, most_bytes) = (Arc::new(codec), limits.megabytes.saturating_mul(1 << 20));
    let memo_bytes = usize::try_from(most_bytes / MEMO_SHARE).unwrap_or(usize::MAX);
    let mut expander = Expander::new(
        session,
        ExpanderSetup { codec: codec.clone(), plan, avoids_chance: false, is_guarded: true, memo_bytes },
    )?;
    let too_many = || Problem::new(format!("there are more than {} sequences", u64::MAX));
    let (mut layer, mut packed) = (Layer::from_iter([(pack(&first).into(), 1)]), Vec::new());
    let (mut paths, mut states, mut layer_bytes) = (1u64, 1, 0);
    for moves in 1..=depth {
        let (mut next, mut next_bytes) = (Layer::default(), 0);
        paths = 0;
        for (position, ways) in layer {
            expander.go_to(&position);
            for &id in expander.candidates(context)?.iter() {
                packed.clear();
                let outcome = expander.try_move(id, context, &mut packed)?;
                if outcome != Outcome::NoMove {
                    paths = paths.checked_add(ways).ok_or_else(too_many)?;
                }
                if outcome == Outcome::Moved && moves < depth {
                    *next.entry(packed[..].into()).or_insert_with(|| {
                        next_bytes += (packed.len() + BYTES_PER_ENTRY) as u64;
                        states += 1;
                        0
                    }) += ways;
                }
                context.yield_now().await;
            }
            let bytes = layer_bytes + next_bytes + codec.parts.bytes() + expander.bytes();
            context.progress.set(Progress { states, bytes, moves });
            if bytes > most_bytes || states > limits.states {
                return Err(Problem::new(format!("a limit came first, at sequences of {moves} moves")).into());
            }
        }
        if paths == 0 {
            break;
        }
        (layer, layer_bytes) = (next, next_bytes);
    }
    let tried = expander.actions_tried();
    let doubt = expander.doubt()?.or(expander.rules().doubt_of_candidates(|action| tried.contains(action))?);
    match doubt {
        Some(doubt) if depth > 0 => Err(doubt.into()),
        _ => Ok(Count { paths, has_met_chance: expander.guard.has_met_chance }),
    }
}

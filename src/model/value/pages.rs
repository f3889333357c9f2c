//! A sorted map that never changes. A long one is kept in pages, so a changed copy shares all but the pages that differ.

use std::cmp::Ordering;
use std::sync::Arc;

/// The entries of a new page. One is split again once it has twice as many.
const PAGE: usize = 64;

/// What an entry adds to the map that holds it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measure {
    /// The values inside, a shared one counted at each place, since walking them costs that much.
    pub size: usize,
    /// The entries at every depth.
    pub entries: u32,
    pub depth: u32,
}

pub trait Measured {
    fn measure(&self) -> Measure;
}

#[derive(Clone, Debug)]
pub struct Pages<K, V> {
    store: PageStorage<K, V>,
    total: Measure,
}

#[derive(Clone, Debug)]
enum PageStorage<K, V> {
    Flat(Box<[(K, V)]>),
    /// Each page is flat, and none is empty.
    Paged {
        pages: Box<[Arc<Pages<K, V>>]>,
        length: u32,
    },
}

fn sum(measures: impl Iterator<Item = Measure>) -> Measure {
    measures.fold(Measure::default(), |total, more| Measure {
        size: total.size.saturating_add(more.size),
        entries: total.entries.saturating_add(more.entries),
        depth: total.depth.max(more.depth),
    })
}

impl<K, V> Default for Pages<K, V> {
    fn default() -> Self {
        Self { store: PageStorage::Flat(Box::default()), total: Measure::default() }
    }
}

impl<K, V> Pages<K, V> {
    pub fn total(&self) -> Measure {
        self.total
    }

    pub fn len(&self) -> usize {
        match &self.store {
            PageStorage::Flat(entries) => entries.len(),
            PageStorage::Paged { length, .. } => *length as usize,
        }
    }

    /// All the entries, unless they are in pages.
    pub fn as_slice(&self) -> Option<&[(K, V)]> {
        if let PageStorage::Flat(entries) = &self.store { Some(entries) } else { None }
    }

    fn flat(&self) -> &[(K, V)] {
        self.as_slice().unwrap_or_default()
    }

    fn pages(&self) -> &[Arc<Self>] {
        if let PageStorage::Paged { pages, .. } = &self.store { pages } else { &[] }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &(K, V)> + Clone {
        self.flat().iter().chain(self.pages().iter().flat_map(|page| page.flat()))
    }

    /// `order` says how a key compares with the one that is wanted.
    pub fn find(&self, order: impl Fn(&K) -> Ordering) -> Option<&V> {
        let entries = self.page_for(&order).map_or(self.flat(), |page| page.flat());
        entries.binary_search_by(|entry| order(&entry.0)).ok().map(|at| &entries[at].1)
    }

    fn page_for(&self, order: impl Fn(&K) -> Ordering) -> Option<&Arc<Self>> {
        let after = self.pages().partition_point(|page| order(&page.flat()[0].0).is_le());
        self.pages().get(after.saturating_sub(1))
    }
}

impl<K: Ord + Clone, V: Clone> Pages<K, V>
where
    (K, V): Measured,
{
    /// `entries` are in order, with no key twice.
    pub fn new(entries: Vec<(K, V)>) -> Self {
        if entries.len() <= 2 * PAGE { Self::one_page(entries) } else { Self::of_pages(Self::split(entries)) }
    }

    fn one_page(entries: Vec<(K, V)>) -> Self {
        Self { total: sum(entries.iter().map(Measured::measure)), store: PageStorage::Flat(entries.into()) }
    }

    fn of_pages(pages: Vec<Arc<Self>>) -> Self {
        let length = pages.iter().map(|page| page.len() as u32).sum();
        Self {
            total: sum(pages.iter().map(|page| page.total)),
            store: PageStorage::Paged { pages: pages.into(), length },
        }
    }

    fn split(entries: Vec<(K, V)>) -> Vec<Arc<Self>> {
        let each = if entries.len() <= 2 * PAGE { 2 * PAGE } else { PAGE };
        let (count, mut entries) = (entries.len().div_ceil(each), entries.into_iter());
        (0..count).map(|_| Arc::new(Self::one_page(entries.by_ref().take(each).collect()))).collect()
    }

    /// A copy with `changes`, which are in order. `None` takes a key out.
    pub fn changed(&self, changes: Vec<(K, Option<V>)>) -> Self {
        let PageStorage::Paged { pages: old, .. } = &self.store else { return Self::new(merge(self.flat(), changes)) };
        let (mut pages, mut changes) = (Vec::with_capacity(old.len() + 1), changes.into_iter().peekable());
        for (at, page) in old.iter().enumerate() {
            let is_here = |(key, _): &(K, Option<V>)| old.get(at + 1).is_none_or(|next| *key < next.flat()[0].0);
            let here: Vec<_> = std::iter::from_fn(|| changes.next_if(is_here)).collect();
            if here.is_empty() {
                pages.push(page.clone());
            } else {
                pages.extend(Self::split(merge(page.flat(), here)));
            }
        }
        if pages.is_empty() { Self::default() } else { Self::of_pages(pages) }
    }

    /// About how many bytes this holds that `other` does not share, where `inside` says so for an entry beside theirs.
    pub fn bytes_beyond(&self, other: Option<&Self>, inside: &impl Fn(&(K, V), Option<&V>) -> usize) -> usize {
        let mut theirs = other.map_or(&[][..], Self::pages).iter().peekable();
        let mut bytes = size_of_val(self.pages()) + self.own_bytes_beyond(other, inside);
        for page in self.pages() {
            let is_earlier = |their: &&Arc<Self>| !Arc::ptr_eq(their, page) && their.flat()[0].0 < page.flat()[0].0;
            while theirs.next_if(is_earlier).is_some() {}
            if theirs.next_if(|their| Arc::ptr_eq(their, page)).is_none() {
                bytes += size_of::<Self>() + page.own_bytes_beyond(other, inside);
            }
        }
        bytes
    }

    fn own_bytes_beyond(&self, other: Option<&Self>, inside: &impl Fn(&(K, V), Option<&V>) -> usize) -> usize {
        let theirs = |at: usize, key: &K| match other?.flat().get(at) {
            // Most often the keys are the same.
            Some((same, value)) if same == key => Some(value),
            _ => other?.find(|their| their.cmp(key)),
        };
        let entries = self.flat().iter().enumerate();
        size_of_val(self.flat()) + entries.map(|(at, entry)| inside(entry, theirs(at, &entry.0))).sum::<usize>()
    }
}

fn merge<K: Ord + Clone, V: Clone>(entries: &[(K, V)], changes: Vec<(K, Option<V>)>) -> Vec<(K, V)> {
    let mut merged = Vec::with_capacity(entries.len() + changes.len());
    let mut rest = entries;
    for (key, value) in changes {
        let (before, from) = rest.split_at(rest.partition_point(|entry| entry.0 < key));
        merged.extend_from_slice(before);
        rest = if from.first().is_some_and(|entry| entry.0 == key) { &from[1..] } else { from };
        merged.extend(value.map(|value| (key, value)));
    }
    merged.extend_from_slice(rest);
    merged
}

//! Packs in which each map is a block of lines, with its title and notes in the paragraphs around it.

use std::ops::Range;

use super::edit::{Edit, replaced, swapped};

/// Where each line is, without its end.
struct Lines<'a>(&'a str, Vec<Range<usize>>);

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let place = |line: &str| {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            start..start + line.len()
        };
        Self(text, text.lines().map(place).collect())
    }

    fn get(&self, number: usize) -> &'a str {
        self.1.get(number).map_or("", |line| self.0[line.clone()].trim_end())
    }

    fn bytes(&self, lines: &Range<usize>) -> Range<usize> {
        self.1[lines.start].start..self.1[lines.end - 1].end
    }

    /// Those from the first to the last that is not blank.
    fn trimmed(&self, lines: Range<usize>) -> Range<usize> {
        let mut written = lines.clone().filter(|&number| !self.get(number).is_empty());
        let first = written.next().unwrap_or(lines.start);
        first..written.next_back().unwrap_or(first) + 1
    }

    /// With the rest of the paragraphs that its ends are in.
    fn whole_paragraphs(&self, lines: &Range<usize>) -> Range<usize> {
        let is_blank = |number: &usize| self.get(*number).is_empty();
        (0..lines.start).rfind(is_blank).map_or(0, |blank| blank + 1)..(lines.end..).find(is_blank).unwrap_or(lines.end)
    }

    /// The lines of the first `count` maps.
    fn blocks(&self, maps: &[&str], count: usize) -> Option<Vec<Range<usize>>> {
        let mut blocks: Vec<Range<usize>> = Vec::new();
        for map in maps.iter().take(count) {
            let rows: Vec<&str> = map.trim_matches('\n').lines().map(str::trim).collect();
            let holds =
                |&first: &usize| rows.iter().zip(first..).all(|(row, number)| self.get(number).trim_start() == *row);
            let first =
                (blocks.last().map_or(0, |last| last.end)..self.1.len()).find(holds).filter(|_| !rows.is_empty())?;
            blocks.push(first..(first + rows.len()).min(self.1.len()));
        }
        Some(blocks)
    }

    /// The lines of a level, if notes follow each map, if they come before it, and if they are in its paragraph.
    fn extents(&self, blocks: &[Range<usize>], at: usize) -> [Range<usize>; 3] {
        let paragraph = |at: usize| blocks.get(at).map(|block| self.whole_paragraphs(block));
        let own = self.whole_paragraphs(&blocks[at]);
        let next = paragraph(at + 1).map_or(self.1.len(), |next| next.start);
        // What is further above the first level is about the pack.
        let above = || {
            (0..own.start)
                .rfind(|&number| !self.get(number).is_empty())
                .map_or(0, |last| self.whole_paragraphs(&(last..last + 1)).start)
        };
        let previous = at.checked_sub(1).and_then(paragraph).map_or_else(above, |previous| previous.end);
        [self.trimmed(own.start..next.max(own.end)), self.trimmed(previous.min(own.start)..own.end), own]
    }
}

pub fn guesses(text: &str, maps: &[&str], at: usize, edit: Edit) -> Option<Vec<String>> {
    let lines = Lines::of(text);
    let blocks = lines.blocks(maps, if matches!(edit, Edit::Map { .. }) { at + 1 } else { at + 3 })?;
    let block_of = |rows: &[String]| Vec::from_iter(rows.iter().map(|row| row.trim_end())).join("\n");
    let extents = |at: usize| lines.extents(&blocks, at).map(|extent| lines.bytes(&extent));
    Some(match edit {
        Edit::Map { rows, .. } => vec![replaced(text, lines.bytes(&blocks[at]), &block_of(rows))],
        Edit::Add(rows) => {
            extents(at).map(|level| replaced(text, level.end..level.end, &format!("\n\n{}", block_of(rows)))).into()
        }
        Edit::SwapWithNext => {
            extents(at).into_iter().zip(extents(at + 1)).filter_map(|(one, other)| swapped(text, one, other)).collect()
        }
    })
}

//! Paths into a value, such as `.snakes[2].body`: following one, and finding the one to a difference.

use super::{Key, Value};

impl Value {
    /// The path below these two values, such as `.snakes[2]`, to the first place where they differ.
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        let (Self::Table(ours), Self::Table(theirs)) = (self, other) else {
            return (self != other).then(String::new);
        };
        if self == other {
            return None;
        }
        if ours.class() != theirs.class() {
            return Some(String::new());
        }
        ours.entries().chain(theirs.entries()).find_map(|(key, _)| {
            let below = ours.get(key).unwrap_or(&Self::Nil).first_difference(theirs.get(key).unwrap_or(&Self::Nil))?;
            Some(key.path_step() + &below)
        })
    }

    /// Follows a path such as `.snakes[2].body` or `.board.3.4`; a grid takes a row, then a column.
    pub fn at_path(&self, path: &str) -> Self {
        let mut steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
        let mut here = self.clone();
        while let Some(step) = steps.next() {
            let key = step.parse().map_or_else(|_| step.trim_matches('"').into(), Key::Int);
            here = match (&here, step) {
                (Self::Table(table), _) => table.get(&key).cloned().unwrap_or_default(),
                (Self::Grid(grid), "rows") => Self::Int(grid.rows() as i64),
                (Self::Grid(grid), "cols") => Self::Int(grid.cols() as i64),
                (Self::Grid(grid), _) => {
                    let cell = |col| grid.get((step.parse().ok()?, col)).map(|value| Self::Int(value.into()));
                    match steps.next() {
                        Some(col) => col.parse().ok().and_then(cell).unwrap_or_default(),
                        None if cell(1).is_some() => Self::list((1..).map_while(cell)),
                        None => Self::Nil,
                    }
                }
                _ => Self::Nil,
            };
        }
        here
    }
}

impl Key {
    /// This key as a step of a path: `.name` or `[3]`.
    pub fn path_step(&self) -> String {
        match self {
            Self::Int(place) => format!("[{place}]"),
            Self::Text(_) => format!(".{self}"),
        }
    }
}

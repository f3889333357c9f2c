//! A digest of all that scripts can reach outside `state`, so that a change there can be noticed and named.

#[derive(Default)]
pub struct Census {
    /// By variable, a digest of what it holds. What several can reach counts under the first.
    pub holders: Vec<(String, u64)>,
    /// How many values were looked at.
    pub size: usize,
}

impl Census {
    /// The first variable that differs from `earlier`, such as `moves` or `game.cache`.
    pub fn change_since(&self, earlier: &Self) -> Option<&str> {
        let mut pairs = self.holders.iter().zip(&earlier.holders);
        pairs.find(|(now, then)| now.1 != then.1).map(|(now, _)| now.0.as_str())
    }
}

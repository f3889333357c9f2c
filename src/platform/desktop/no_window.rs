//! Stands in for the window in a build that has none.

use super::environment::Environment;
use crate::model::problem::Problem;
use crate::play::Launch;

pub fn open(_: Environment, _: Launch) -> Result<(), Problem> {
    Err(Problem::new("this Gridling was built without its `window` feature. To play, use `gridling console GAME`"))
}

//! Stands in for the window in a build that has none.

use super::environment::Seat;
use crate::model::problem::Problem;
use crate::play::Opening;

pub fn open(_: Seat, _: Opening) -> Result<(), Problem> {
    Err(Problem::new("this Gridling was built without its `window` feature. To play, use `gridling console GAME`"))
}

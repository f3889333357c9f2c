use crate::{Library, Problem, Session, model::command::Command, store::Store};
pub enum Opening {
    Picker,
    Run(Box<Session>),
    Replay(Box<Session>, Vec<Command>),
}
pub fn open(_: Library, _: Store, _: Opening) -> Result<(), Problem> {
    Ok(())
}

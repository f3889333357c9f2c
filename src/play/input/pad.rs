//! The keys that a game gets on screen: one for each thing that a finger could not otherwise do.

use super::event::arrow;
use crate::grid::Cell;
use crate::model::manifest::input::Input;
use crate::model::manifest::{Action, Manifest};
use crate::model::text::Text;
use crate::model::value::Value;

const SECOND_ARROWS: [(&str, &str); 4] = [("w", "up"), ("a", "left"), ("s", "down"), ("d", "right")];

#[derive(Clone, Debug, PartialEq)]
pub struct PadKey {
    /// What pressing it stands for.
    pub input: Input,
    pub face: Face,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Face {
    /// Which way it points.
    Arrow(Cell),
    /// W, A, S or D, where they do for a second player what the arrows do for the first.
    SecondArrow(Cell),
    /// An action's label, and the arguments that are bound with it.
    Label(Text, String),
}

/// `drawn` names the actions that the game draws something to tap for.
pub fn keys(manifest: &Manifest, drawn: &[String]) -> Vec<PadKey> {
    let mut keys = Vec::new();
    for action in manifest.actions.iter().filter(|action| !action.is_after_win && !action.writes()) {
        let is_by_finger = |input: &Input| {
            matches!(input, Input::Click | Input::Drag | Input::Sweep | Input::Button)
                || (*input == Input::RightClick && !action.takes_cell)
        };
        let mut reached: Vec<&[Value]> =
            action.bindings.iter().filter(|binding| is_by_finger(&binding.0)).map(|binding| &binding.1[..]).collect();
        let (arrows, others): (Vec<_>, Vec<_>) =
            action.bindings.iter().partition(|binding| arrow(binding.0.name()).is_some());
        let others = if drawn.contains(&action.name) { Vec::new() } else { others };
        for (input, args) in arrows.into_iter().chain(others) {
            if !reached.contains(&&args[..]) {
                reached.push(args);
                keys.push(PadKey { input: input.clone(), face: face(action, input, args) });
            }
        }
    }
    keys
}

/// The key that is to a second player what this arrow is to the first.
pub fn second_arrow(arrow: &str) -> Option<&'static str> {
    SECOND_ARROWS.iter().find(|(_, twin)| *twin == arrow).map(|(letter, _)| *letter)
}

fn face(action: &Action, input: &Input, args: &[Value]) -> Face {
    if let Some(way) = arrow(input.name()) {
        return Face::Arrow(way);
    }
    let twin = SECOND_ARROWS.iter().find(|(letter, _)| *letter == input.name()).map(|(_, twin)| *twin);
    if let Some(twin) = twin
        && action.arguments_on(&Input::Key(twin.into())).is_some()
        && let Some(way) = arrow(twin)
    {
        return Face::SecondArrow(way);
    }
    let words = args.iter().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    Face::Label(action.label.clone(), words.collect::<Vec<_>>().join(" "))
}

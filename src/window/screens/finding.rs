//! Whether a level can be won, as the map painter and the inspector say it.

use egui::{Context, Label, Ui};

use crate::model::frame::colour::Colour;
use crate::play::Finding;
use crate::search::Uniqueness;
use crate::window::text::language::Language;
use crate::window::ui::{icon, theme, widgets};

pub fn verdict(context: &Context, words: &Language, finding: &Finding) -> Label {
    let (mark, colour, text) = match finding {
        Finding::Looking => (icon::HOURGLASS, Colour::MUTED, words.say("Still looking")),
        Finding::Solvable { uniqueness: Uniqueness::Unique(_), .. } => {
            (icon::CHECK_CIRCLE, Colour::GREEN, words.say("One solution"))
        }
        Finding::Solvable { uniqueness: Uniqueness::Several(_), .. } => {
            (icon::WARNING, Colour::GOLD, words.say("Several solutions; two differ where marked"))
        }
        Finding::NoSolution => (icon::X_CIRCLE, Colour::RED, words.say("No solution")),
        Finding::Solvable { commands, is_shortest, .. } => {
            let phrase = match (commands.len(), is_shortest) {
                (1, _) => "Solvable in {} move",
                (_, true) => "Solvable in {} moves",
                (_, false) => "Solvable in {} moves or fewer",
            };
            (icon::CHECK_CIRCLE, Colour::GREEN, words.say_with(phrase, &[&commands.len().to_string()]))
        }
        Finding::Unsolvable(None) => (icon::X_CIRCLE, Colour::RED, words.say("Can't be solved")),
        Finding::Unsolvable(Some(seed)) => {
            (icon::X_CIRCLE, Colour::RED, words.say_with("Can't be solved with seed {}", &[&seed.to_string()]))
        }
        Finding::Unknown(_) => (icon::QUESTION, Colour::MUTED, words.say("No answer was found")),
        Finding::Broken(_) => (icon::WARNING, Colour::GOLD, words.say("Can't be played yet")),
    };
    Label::new(widgets::strong(&format!("{mark}  {text}"), 15.0).color(theme::colour(context, colour))).wrap()
}

/// Returns whether the solution was asked for.
pub fn offer_solution(ui: &mut Ui, words: &Language, finding: &Finding) -> bool {
    let button = |ui: &mut Ui| widgets::wide_button(ui, icon::PLAY, &words.say("Play the solution"), false);
    ui.add_enabled(matches!(finding, Finding::Solvable { .. }), button).clicked()
}

/// Why there is no verdict, if there is none.
pub fn reason(finding: &Finding) -> Option<&str> {
    if let Finding::Unknown(why) | Finding::Broken(why) = finding { Some(&why.message) } else { None }
}

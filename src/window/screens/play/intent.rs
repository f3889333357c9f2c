//! What pressing one of the play screen's widgets asks for.

use egui::Ui;

use crate::play::{Request, RunController, ShellRequest};
use crate::window::route::Route;
use crate::window::text::language::Language;
use crate::window::ui::widgets;

pub enum Intent {
    Request(Request),
    ShellRequest(ShellRequest),
    /// One of the game's own buttons, from 0.
    Button(usize),
    /// An `after_win` action.
    GoOn(String),
    /// A key of the pad of values.
    Write(i32),
    Pencil,
    CopySeed,
    Paste,
    Go(Box<Route>),
}

impl Intent {
    pub fn go(route: Route) -> Self {
        Self::Go(Box::new(route))
    }

    /// A trial goes back to its painter.
    pub fn to_levels(controller: &RunController) -> Self {
        Self::go(if controller.is_trial() {
            Route::Back
        } else {
            Route::BackToLevels(controller.session().spec().game.clone())
        })
    }
}

/// Buttons in `columns`, each with its icon and its label in English. The first is the default.
pub fn menu(ui: &mut Ui, words: &Language, columns: usize, entries: Vec<(Intent, &str, &str)>) -> Option<Intent> {
    let mut chosen = None;
    ui.columns(columns, |uis| {
        for (at, (intent, mark, label)) in entries.into_iter().enumerate() {
            if widgets::wide_button(&mut uis[at % columns], mark, &words.say(label), at == 0).clicked() {
                chosen = Some(intent);
            }
        }
    });
    chosen
}

//! The bars above and below the board.

use egui::{Align, Context, Frame, Layout, Margin};

use super::{Play, Request};
use crate::model::snapshot::Status;
use crate::window::shell::Shell;
use crate::window::widgets::{self, Emphasis, icon};

impl Play {
    pub(super) fn show_header(&self, context: &Context, shell: &mut Shell) -> Option<Request> {
        let session = self.session();
        let pause = match session.status() {
            Status::Paused => (Request::Resume, icon::PLAY, "Resume (Esc)", true),
            status => (Request::Pause, icon::PAUSE, "Pause (Esc)", status == Status::Playing),
        };
        let buttons = [
            (Request::Help, icon::QUESTION, "How to play (F1)", true),
            pause,
            (Request::NewGame, icon::DICE_FIVE, "New game (F2)", true),
            (Request::Restart, icon::ARROW_COUNTER_CLOCKWISE, "Restart (F5)", true),
            (Request::Redo, icon::ARROW_U_UP_RIGHT, "Redo (Ctrl+Y)", session.can_redo()),
            (Request::Undo, icon::ARROW_U_UP_LEFT, "Undo (Ctrl+Z)", session.can_undo()),
        ];
        let mut subtitle = vec![self.stage.say(shell, &session.level_title())];
        subtitle.extend(
            session
                .spec()
                .mods
                .iter()
                .map(|name| shell.words.showable(crate::session::catalog::short_name(name).into())),
        );
        let mut request = None;
        widgets::header(
            context,
            shell,
            &self.stage.say(shell, &session.manifest().title),
            &subtitle.join(" + "),
            |ui, shell| {
                for (wanted, mark, tip, is_enabled) in buttons {
                    if widgets::icon_button(ui, mark, &shell.words.say(tip), is_enabled).clicked() {
                        request = Some(wanted);
                    }
                }
                let seed = widgets::muted(ui, &format!("{} {}   ", shell.words.say("Seed"), session.seed()));
                if ui
                    .add(egui::Label::new(seed).sense(egui::Sense::CLICK))
                    .on_hover_text(shell.words.say("Click to copy"))
                    .clicked()
                {
                    context.copy_text(session.seed().to_string());
                    shell.notify(shell.words.say("Seed copied"));
                }
            },
        );
        request
    }

    /// The game's own buttons, and a line for its note or the latest refusal.
    pub(super) fn show_footer(&mut self, context: &Context, shell: &mut Shell) {
        let frame = Frame::new().inner_margin(Margin::symmetric(14, 7));
        egui::TopBottomPanel::bottom("footer").frame(frame).exact_height(52.0).show_separator_line(false).show(
            context,
            |ui| {
                let whole = ui.max_rect();
                let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    for (action, args) in self.button_actions().into_iter().rev() {
                        let label = self.stage.say(shell, &action.label);
                        let button = ui.add_enabled(self.session().status() == Status::Playing, |ui: &mut egui::Ui| {
                            widgets::sized_button(ui, "", &label, Emphasis::Plain, 84.0)
                        });
                        if button.on_hover_text(self.stage.say(shell, &action.help)).clicked() {
                            self.push_button(shell, &action, &args);
                        }
                    }
                    ui.min_rect().width()
                });
                self.refusal.take_if(|(_, until)| *until < shell.seconds());
                let note = self
                    .stage
                    .frame
                    .note
                    .as_ref()
                    .filter(|_| !self.shows_menu())
                    .map(|note| self.stage.say(shell, note));
                if let Some(text) = self.refusal.clone().map(|refusal| refusal.0).or(note) {
                    let room = whole.shrink2(egui::vec2(buttons.inner.min(whole.width() / 3.0), 0.0));
                    ui.new_child(
                        egui::UiBuilder::new()
                            .max_rect(room)
                            .layout(Layout::centered_and_justified(egui::Direction::TopDown)),
                    )
                    .label(text);
                }
            },
        );
    }
}

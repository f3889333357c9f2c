//! The designer's panel: `state` as a live tree, timers, `print` output, and the run's timeline.

use egui::{CollapsingHeader, Context, RichText, Ui};

use super::intent::Intent;
use crate::model::frame::colour::Colour;
use crate::model::run::timers::seconds;
use crate::model::text::printable;
use crate::model::value::Value;
use crate::play::{Play, Request, RunController, ShellRequest};
use crate::window::route::Route;
use crate::window::screens::finding;
use crate::window::text::language::Language;
use crate::window::ui::form::Form;
use crate::window::ui::{icon, page, theme, widgets};

/// Of a table's entries, a grid's rows and columns, or the timers.
const MOST_SHOWN: usize = 100;

/// How long the latest rule and the latest draw took.
#[derive(Clone, Copy, Default)]
pub struct Timings {
    pub rule_seconds: f64,
    pub draw_seconds: f64,
}

pub fn show(
    context: &Context,
    words: &Language,
    play: &Play,
    timings: Timings,
    replay_on_save: &mut bool,
) -> Option<Intent> {
    let frame =
        widgets::card(context).inner_margin(12).outer_margin(egui::Margin { left: 12, right: 12, top: 0, bottom: 12 });
    let timeline = egui::TopBottomPanel::bottom("timeline").frame(frame).show_separator_line(false);
    let intent = timeline.show(context, |ui| show_timeline(ui, words, play.controller(), replay_on_save)).inner;
    let panel = egui::SidePanel::left("inspector").default_width(290.0).width_range(200.0..=600.0);
    let gaps = egui::Margin { left: 12, right: 0, top: 0, bottom: 10 };
    let contents = |ui: &mut Ui| {
        let request = show_finding(ui, words, play.controller());
        show_facts(ui, words, play, timings);
        request
    };
    intent.or(if Form::of(context) == Form::Tall {
        page::foot_card(context, "inspector", 0.2, contents)
    } else {
        page::side_card(context, panel, gaps, contents)
    })
}

fn show_finding(ui: &mut Ui, words: &Language, controller: &RunController) -> Option<Intent> {
    let is_pressed = if controller.assistant().is_showing() {
        widgets::wide_button(ui, icon::STOP, &words.say("Stop"), false).clicked()
    } else {
        let found = controller.assistant().finding()?;
        ui.add(finding::verdict(ui.ctx(), words, found));
        let is_pressed = finding::offer_solution(ui, words, found);
        if let Some(reason) = finding::reason(found) {
            ui.label(widgets::muted(ui, &words.say(reason)));
        }
        is_pressed
    };
    is_pressed.then_some(Intent::Request(Request::ShowMe))
}

fn code(ui: &mut Ui, words: &Language, text: &str) {
    ui.add(egui::Label::new(RichText::new(words.showable(printable(text))).monospace()).truncate());
}

fn show_entries(ui: &mut Ui, words: &Language, value: &Value) {
    if let Value::Grid(grid) = value {
        for row in 1..=grid.rows().min(MOST_SHOWN) as i32 {
            code(
                ui,
                words,
                &grid.row_values(row).iter().take(MOST_SHOWN).map(|value| format!("{value:>3}")).collect::<String>(),
            );
        }
    }
    let Some(table) = value.as_table() else { return };
    for (key, value) in table.entries().take(MOST_SHOWN) {
        let summary = match value {
            Value::Table(table) => format!("{{{}}}", table.len()),
            Value::Grid(grid) => format!("Grid {}×{}", grid.rows(), grid.cols()),
            _ => {
                code(ui, words, &format!("  {key} = {value}"));
                continue;
            }
        };
        let heading = RichText::new(words.showable(printable(&format!("{key}  {summary}")))).monospace();
        CollapsingHeader::new(heading).id_salt(key.path_step()).show(ui, |ui| show_entries(ui, words, value));
    }
    if table.len() > MOST_SHOWN {
        code(ui, words, &format!("  … {}", table.len() - MOST_SHOWN));
    }
}

fn show_facts(ui: &mut Ui, words: &Language, play: &Play, timings: Timings) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
    let run = play.controller().shown_snapshot();
    let [rules, drawing] =
        [timings.rule_seconds, timings.draw_seconds].map(|seconds| format!("{:.2}", 1000.0 * seconds));
    code(ui, words, &words.say_with("rule {} ms, draw {} ms", &[&rules, &drawing]));
    let cell =
        play.pointer_cell().and_then(|cell| Some(format!("({}, {}) = {}", cell.0, cell.1, run.board()?.get(cell)?)));
    code(ui, words, &words.say_with("pointer {}", &[cell.as_deref().unwrap_or("-")]));
    widgets::caption(ui, "state");
    show_entries(ui, words, &run.state);
    widgets::caption(ui, &words.say("Timers"));
    for timer in run.timers.0.iter().take(MOST_SHOWN) {
        let args: Vec<String> = timer.args.iter().map(Value::to_string).collect();
        let (left, period) = (seconds(timer.due_ms.saturating_sub(run.clock_ms)), seconds(timer.period_ms));
        let mark = if timer.repeats { " ↻" } else { "" };
        code(ui, words, &format!("{}({}) {left:.3} / {period} s{mark}", timer.rule, args.join(", ")));
    }
    widgets::caption(ui, "print");
    play.session().printer().lines.borrow().iter().rev().take(MOST_SHOWN).for_each(|line| code(ui, words, line));
}

fn show_timeline(
    ui: &mut Ui,
    words: &Language,
    controller: &RunController,
    replay_on_save: &mut bool,
) -> Option<Intent> {
    let (journal, last) = (controller.session().journal(), controller.last_moment());
    let (timeline, shown) = (journal.timeline()?, controller.past_moment().unwrap_or(last));
    let moment = timeline.get(shown)?;
    let mut wanted = shown;
    ui.spacing_mut().slider_width = ui.available_width();
    let track = ui.add(egui::Slider::new(&mut wanted, 0..=last).show_value(false)).rect.shrink2(egui::vec2(9.0, 0.0));
    if let Some((differs_at, _)) = timeline.difference() {
        let spot = track.lerp_inside(egui::vec2(differs_at as f32 / last.max(1) as f32, 0.0));
        let (font, gold) = (egui::FontId::proportional(20.0), theme::colour(ui.ctx(), Colour::GOLD));
        ui.painter().text(spot, egui::Align2::CENTER_CENTER, icon::CARET_DOWN, font, gold);
    }
    let mut intent = (wanted != shown).then_some(Intent::Request(Request::ShowMoment(wanted)));
    ui.horizontal(|ui| {
        for (request, mark, tip, is_enabled) in [
            (Request::ShowMoment(shown.saturating_sub(1)), icon::SKIP_BACK, "Step back (Ctrl+Left)", shown > 0),
            (Request::ShowMoment(shown + 1), icon::SKIP_FORWARD, "Step on (Ctrl+Right)", shown < last),
            (Request::PlayOn, icon::PLAY, "Play on from here (Ctrl+Enter)", shown < last),
        ] {
            if widgets::icon_button(ui, mark, &words.say(tip), is_enabled).clicked() {
                intent = Some(Intent::Request(request));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_wide = Form::of(ui.ctx()) == Form::Wide;
            for (wanted, mark, name) in [
                (Intent::go(Route::Export(controller.session().spec().clone())), icon::EXPORT, words.say("Export")),
                (Intent::ShellRequest(ShellRequest::SaveTest), icon::TEST_TUBE, words.say("Save as test (F6)")),
            ] {
                if widgets::button(ui, mark, if is_wide { &name } else { "" }).on_hover_text(name).clicked() {
                    intent = Some(wanted);
                }
            }
            if Form::of(ui.ctx()) == Form::Tall {
                return;
            }
            widgets::switch(ui, replay_on_save, &words.say("Replay on save (F7)"));
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                code(
                    ui,
                    words,
                    &format!("{shown}/{last}  {:.3} s  {}", moment.snapshot.time(), journal.describe(moment)),
                );
                if let Some((at, what)) = timeline.difference() {
                    code(ui, words, &words.say_with("first differs at {}: {}", &[&at.to_string(), what]));
                }
            });
        });
    });
    intent
}

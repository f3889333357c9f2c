//! A player's totals, and a small chart of their latest results.

use egui::{Rect, Sense, Ui, pos2, vec2};

use crate::model::frame::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::manifest::scoring::Scoring;
use crate::model::manifest::search::MOST_PLAYERS;
use crate::model::run::record::RunResult;
use crate::model::run::snapshot::Ending;
use crate::store::scores::statistics::Statistics;
use crate::window::text::language::Language;
use crate::window::ui::{theme, widgets};

const CHART_HEIGHT: f32 = 64.0;
const WIDEST_BAR: f32 = 26.0;
/// Of the chart's height.
const LOWEST_BAR: f32 = 0.15;

/// With no `scoring`, the results are of several levels, and their scores can't be compared.
pub fn show(ui: &mut Ui, words: &Language, statistics: &Statistics, scoring: Option<Scoring>) {
    if statistics.played == 0 && !statistics.between_people.is_empty() {
        return;
    }
    let mut totals = vec![("Played", statistics.played.to_string())];
    if statistics.won > 0 || scoring.is_none_or(|scoring| scoring.needs_win) {
        let share = 100 * statistics.won.min(statistics.played) as u128 / statistics.played.max(1) as u128;
        totals.extend([
            ("Wins", format!("{} ({share}%)", statistics.won)),
            ("Streak", statistics.streak.to_string()),
            ("Best streak", statistics.best_streak.to_string()),
        ]);
    }
    totals.extend((statistics.ties > 0).then(|| ("Ties", statistics.ties.to_string())));
    show_totals(ui, totals.into_iter().map(|(label, value)| (words.say(label), value)).collect());
    if !statistics.recent.is_empty() {
        widgets::caption(ui, &words.say("Latest results"));
        show_chart(ui, words, &statistics.recent, scoring);
    }
}

/// Each player's wins, and the ties.
pub fn show_between_people(ui: &mut Ui, words: &Language, statistics: &Statistics, manifest: &Manifest) {
    let counts = &statistics.between_people;
    let Some(&last) = counts.keys().last() else { return };
    let players = last.max(2).max(manifest.search.seats.len() as u32).min(MOST_PLAYERS as u32);
    let names = (1..=players).map(|player| (player, words.of_game(manifest, &manifest.search.name_of(player))));
    let names = names.chain([(Ending::TIE, words.say("Ties"))]);
    widgets::caption(ui, &words.say("Wins between people"));
    show_totals(ui, names.map(|(player, name)| (name, counts.get(&player).unwrap_or(&0).to_string())).collect());
}

fn show_totals(ui: &mut Ui, totals: Vec<(String, String)>) {
    ui.columns(totals.len(), |uis| {
        for (ui, (label, value)) in uis.iter_mut().zip(&totals) {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(widgets::strong(value, 17.0));
                ui.label(widgets::muted(ui, label));
            });
        }
    });
}

fn show_chart(ui: &mut Ui, words: &Language, results: &[RunResult], scoring: Option<Scoring>) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover());
    let scores = results.iter().filter_map(|result| result.score);
    let (low, high) = scores.fold((f64::MAX, f64::MIN), |(low, high), score| (low.min(score), high.max(score)));
    // The best is the tallest, and the worst falls short of it in proportion.
    let share = |(score, scoring): (f64, Scoring)| {
        let behind = if scoring.lowest_is_best { score - low } else { high - score };
        (1.0 - behind / (high.max(0.0) - low.min(0.0)).max(f64::MIN_POSITIVE)) as f32
    };
    let step = WIDEST_BAR.min(area.width() / results.len() as f32);
    for (at, result) in results.iter().enumerate() {
        let score = result.score.zip(scoring);
        let height = score.map_or(f32::from(result.won), share).max(LOWEST_BAR);
        let left = area.left() + at as f32 * step;
        let bar = Rect::from_min_max(
            pos2(left, area.bottom() - height * CHART_HEIGHT),
            pos2(left + step - 3.0, area.bottom()),
        );
        if result.won {
            ui.painter().rect_filled(bar, 3, theme::colour(ui.ctx(), Colour::GREEN));
        } else {
            ui.painter().rect_stroke(bar, 3, (2.0, theme::colour(ui.ctx(), Colour::MUTED)), egui::StrokeKind::Inside);
        }
        let verdict = match result {
            RunResult { won: true, .. } => words.say("Won"),
            RunResult { tie: true, .. } => words.say("It's a tie"),
            _ => words.say("Game over"),
        };
        let tip =
            score.map_or(verdict.clone(), |(score, scoring)| format!("{verdict}  {}", words.score(scoring, score)));
        ui.interact(bar.with_min_y(area.top()), ui.id().with(at), Sense::hover()).on_hover_text(tip);
    }
}

//! The map painter's search: whether the map can be won, and making it harder.

use egui::Ui;

use super::draft::MapDraft;
use crate::grid::Grid;
use crate::model::run::command::Command;
use crate::model::run::spec::RunSpec;
use crate::play::{Finding, Prover};
use crate::search::{Answer, Pending, Question};
use crate::session::Checkpoint;
use crate::window::route::Route;
use crate::window::screens::finding;
use crate::window::services::Services;
use crate::window::text::language::Language;
use crate::window::ui::notices::Notices;
use crate::window::ui::{icon, widgets};

#[derive(Default)]
pub struct MapSolver {
    /// The map that the searches are about, and the run that plays it.
    subject: Option<(Grid, RunSpec)>,
    prover: Prover,
    wants_harder: bool,
    harder: Option<Box<dyn Pending>>,
}

impl MapSolver {
    /// Once a frame, between strokes. Returns whether a search is under way.
    pub fn keep_up(&mut self, draft: &mut MapDraft, services: &Services, notices: &mut Notices) -> bool {
        if self.subject.as_ref().is_none_or(|(map, _)| *map != draft.grid) {
            let spec = draft.trial().seed(draft.seed);
            *self = Self { subject: Some((draft.grid.clone(), spec.clone())), ..Self::default() };
            self.prover.ask(&*services.searcher, Checkpoint::at_start(&services.library, spec));
        }
        self.prover.poll();
        self.wants_harder &= draft.manifest.logic.is_none();
        if !self.wants_harder {
            self.harder = None;
        } else if let (None, Some((_, spec))) = (&self.harder, &self.subject) {
            self.harder = Some(services.searcher.begin(Question::HarderMap(services.library.clone(), spec.clone())));
        }
        if let Some(answer) = self.harder.as_mut().and_then(|pending| pending.poll()) {
            self.wants_harder = false;
            self.harder = None;
            take_harder(answer, draft, notices);
            return true;
        }
        self.prover.is_busy() || self.wants_harder
    }

    pub fn show(&mut self, ui: &mut Ui, words: &Language, can_rearrange: bool) -> Option<Route> {
        let wants_solution = finding::offer_solution(ui, words, self.prover.finding());
        let (mark, label) =
            if self.wants_harder { (icon::STOP, "Stop looking") } else { (icon::TREND_UP, "Make it harder") };
        let button = |ui: &mut Ui| widgets::wide_button(ui, mark, &words.say(label), false);
        if can_rearrange && ui.add_enabled(self.solution().is_some(), button).clicked() {
            self.toggle_harder();
        }
        if wants_solution { self.solution_route() } else { None }
    }

    pub fn finding(&self) -> &Finding {
        self.prover.finding()
    }

    pub fn reason(&self) -> Option<&str> {
        finding::reason(self.prover.finding())
    }

    pub fn solution_route(&self) -> Option<Route> {
        Some(Route::Solution(self.subject.as_ref()?.1.clone(), self.solution()?.to_vec()))
    }

    pub fn toggle_harder(&mut self) {
        self.wants_harder = !self.wants_harder && self.solution().is_some();
    }

    fn solution(&self) -> Option<&[Command]> {
        if let Finding::Solvable { commands, .. } = self.prover.finding() { Some(commands) } else { None }
    }
}

fn take_harder(answer: Answer, draft: &mut MapDraft, notices: &mut Notices) {
    match answer {
        Answer::HarderMap(Some(level)) => {
            if let Ok(grid) = draft.manifest.read_map(&level.rows.join("\n")) {
                draft.begin_change();
                draft.grid = grid;
            }
        }
        Answer::Fault(problem) => notices.warn(problem),
        _ => notices.notify("No harder arrangement of these cells was found", &[]),
    }
}

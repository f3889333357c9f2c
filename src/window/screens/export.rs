//! Exports a game as one file, into the project's `exports` folder.

use std::path::PathBuf;
use std::rc::Rc;

use egui::{Context, RichText, Ui};

use crate::content::disk::display_path;
use crate::content::library::Library;
use crate::model::frame::colour::Colour;
use crate::model::manifest::Manifest;
use crate::model::problem::Problem;
use crate::model::run::spec::RunSpec;
use crate::model::text::Text;
use crate::session::{Printer, Session};
use crate::window::route::Route;
use crate::window::services::PlatformRequest;
use crate::window::text::language::Language;
use crate::window::ui::{icon, page, theme, widgets};

/// Each with its icon, its name, what it is good for, and how its file's name ends.
const KINDS: [(&str, &str, &str, &str); 4] = [
    (icon::GLOBE, "Web page", "Plays in any browser, on a phone too", ".html"),
    (icon::WINDOWS_LOGO, "Windows program", "Opens straight into the game", ".exe"),
    (icon::DESKTOP, "Program for this system", "Opens straight into the game", ""),
    (icon::ARCHIVE, "Archive", "The smallest, for people who have Gridling", ".gridling"),
];

pub struct Export {
    spec: RunSpec,
    manifest: Rc<Manifest>,
    /// The level's, and each mod's.
    titles: Vec<Text>,
    folder: PathBuf,
    is_working: bool,
    /// What was written, or why nothing was.
    outcome: Option<Result<String, String>>,
}

impl Export {
    pub fn new(spec: RunSpec, library: &Library) -> Result<Self, Problem> {
        let spec = RunSpec { set: Vec::new(), seed: None, ..spec };
        let session = Session::start_with(library, spec.clone(), Printer::quiet())?;
        let (manifest, titles) = (session.manifest().clone(), session.titles());
        Ok(Self {
            spec,
            manifest,
            titles,
            folder: library.project_folder().join("exports"),
            is_working: false,
            outcome: None,
        })
    }

    pub fn finish(&mut self, outcome: Result<String, String>) {
        self.is_working = false;
        self.outcome = Some(outcome);
    }

    pub fn show(
        &mut self,
        context: &Context,
        words: &Language,
        platform_requests: &mut Vec<PlatformRequest>,
    ) -> Option<Route> {
        let route = page::header(
            context,
            words,
            &words.say("Export"),
            &words.of_game(&self.manifest, &self.manifest.title),
            |_| (),
        );
        page::column(context, 520.0, |ui| {
            widgets::card(context).show(ui, |ui| {
                let names = self.titles.iter().map(|title| words.of_game(&self.manifest, title));
                ui.label(words.say_with("It opens on {}", &[&names.collect::<Vec<_>>().join(" + ")]));
                ui.add_enabled_ui(!self.is_working, |ui| platform_requests.extend(self.show_kinds(ui, words)));
                ui.add_space(6.0);
                self.show_outcome(ui, words);
            });
        });
        route
    }

    fn show_kinds(&mut self, ui: &mut Ui, words: &Language) -> Option<PlatformRequest> {
        let mut request = None;
        for (at, (mark, name, about, ending)) in KINDS.into_iter().enumerate() {
            let file = self.folder.join(self.spec.game.clone() + ending);
            ui.add_space(6.0);
            let is_chosen = widgets::wide_button(ui, mark, &words.say(name), at == 0).clicked();
            let place = words.showable(display_path(&file));
            ui.label(widgets::muted(ui, &format!("{}  ·  {place}", words.say(about))));
            if is_chosen {
                self.is_working = true;
                request = Some(PlatformRequest::Export { spec: self.spec.clone(), file });
            }
        }
        request
    }

    fn show_outcome(&self, ui: &mut Ui, words: &Language) {
        let (mark, text, colour) = match &self.outcome {
            _ if self.is_working => (icon::CIRCLE_DASHED, "Checking the game, and packing it", Colour::INK),
            None => return,
            Some(Ok(written)) => (icon::CHECK_CIRCLE, &**written, Colour::GREEN),
            Some(Err(fault)) => (icon::WARNING, &**fault, Colour::RED),
        };
        ui.label(RichText::new(format!("{mark}  {}", words.say(text))).color(theme::colour(ui.ctx(), colour)));
    }
}

//! What a page can do with the window between frames.

use super::app::App;
use super::navigator::Navigator;
use super::route::Route;
use super::ui::notices::Notices;
use crate::play::{Launch, Request};
use crate::session::Session;
use crate::store::Store;
use crate::store::settings::Theme;

impl App {
    /// Calls `work` on the session that is on screen, if there is one.
    pub fn drive<T>(&mut self, work: impl FnOnce(&mut Session, &Store) -> T) -> Option<T> {
        let mut result = None;
        self.navigator.with_play(&mut self.shell, |screen, shell| {
            let (done, effects) = screen.play.drive(|session| work(session, shell.services.writes.store()));
            result = Some(done);
            effects
        });
        result
    }

    pub fn request(&mut self, request: Request) {
        self.navigator.with_play(&mut self.shell, |screen, _| screen.play.request(request));
    }

    /// Closes every screen, which stores what it must, and opens others.
    pub fn open(&mut self, opening: Launch) {
        self.navigator.follow(Some(Route::Quit), &mut self.shell);
        self.navigator = Navigator::new(opening, &mut self.shell);
        self.is_new = true;
    }

    pub fn settled_store(&self) -> &Store {
        self.shell.services.writes.settled()
    }

    /// Saves at once without ending the run, since the page may be closed with no more frames.
    pub fn store_now(&mut self) {
        self.navigator.with_play(&mut self.shell, |screen, _| screen.play.close());
        self.shell.finish();
    }

    pub fn session(&self) -> Option<&Session> {
        Some(self.navigator.play()?.play.session())
    }

    pub fn game(&self) -> Option<&str> {
        self.navigator.game()
    }

    pub fn notices(&mut self) -> &mut Notices {
        &mut self.shell.notices
    }

    pub fn retry_emoji(&mut self) {
        self.shell.presentation.pictures.retry_emoji();
    }

    pub fn is_dark(&self) -> bool {
        self.shell.settings.theme == Theme::Dark
    }

    /// Such as `en`.
    pub fn language(&self) -> &str {
        self.shell.presentation.words.code()
    }
}

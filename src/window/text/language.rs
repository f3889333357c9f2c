//! Chooses the words to show: a game's own translation, then the shell's, then the English.

use std::cell::Cell;

use super::fallback::Fallback;
use super::translation::{TRANSLATIONS, Translation};
use crate::model::manifest::Manifest;
use crate::model::manifest::scoring::Scoring;
use crate::model::text::{Text, fill};

pub struct Language {
    /// Such as `en` or `zh`.
    code: String,
    system_locale: String,
    translation: Option<&'static Translation>,
    fallback: Fallback,
    /// A language that was wanted and has no font, until the player is told.
    unshown: Cell<Option<&'static Translation>>,
}

impl Language {
    /// It starts in English.
    pub fn new(system_locale: String, fallback: Fallback) -> Self {
        Self { code: "en".into(), system_locale, translation: None, fallback, unshown: Cell::default() }
    }

    pub fn choose(&mut self, setting: &str) {
        let locale = if setting == "system" { &self.system_locale } else { setting };
        self.code = locale.split(['-', '_', '.']).next().unwrap_or_default().to_lowercase();
        self.translation = TRANSLATIONS.get(self.code.as_str());
        if self.translation.is_some_and(|translation| !self.can_show(translation)) {
            self.unshown.set(self.translation.take());
            self.code = "en".into();
        }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    fn can_show(&self, translation: &Translation) -> bool {
        self.fallback.has(&translation.sample)
    }

    /// The values of the language setting, each with its label.
    pub fn choices(&self) -> Vec<(&'static str, String)> {
        let label = |other: &Translation| if self.can_show(other) { &other.name } else { &other.english_name }.clone();
        let others = TRANSLATIONS.iter().map(|(code, other)| (*code, label(other)));
        [("system", self.say("System")), ("en", "English".into())].into_iter().chain(others).collect()
    }

    pub fn take_fault(&self) -> Option<String> {
        self.unshown.take().map(|translation| translation.no_font.clone())
    }

    /// One of the shell's own phrases.
    pub fn say(&self, english: &str) -> String {
        self.showable(self.translation.and_then(|own| own.phrases.translate(english)).unwrap_or_else(|| english.into()))
    }

    /// A phrase with each `{}` filled in.
    pub fn say_with(&self, english: &str, parts: &[&str]) -> String {
        self.showable(fill(&self.say(english), parts))
    }

    pub fn score(&self, scoring: Scoring, score: f64) -> String {
        if scoring.is_time { self.say_with("{} s", &[&format!("{score:.3}")]) } else { score.to_string() }
    }

    /// A game's words.
    pub fn of_game(&self, manifest: &Manifest, text: &Text) -> String {
        let own = text
            .others
            .get(&self.code)
            .cloned()
            .or_else(|| manifest.translations.get(&self.code)?.translate(&text.english));
        own.map_or_else(|| self.say(&text.english), |own| self.showable(own))
    }

    /// Finds fonts for `text`. Where a language has none, its letters are shown as `?`, and the player is told why.
    pub fn showable(&self, text: String) -> String {
        if text.is_ascii() {
            return text;
        }
        let shown = |letter: char| {
            if letter.is_ascii() || letter.is_whitespace() {
                return letter;
            }
            let lacking = TRANSLATIONS.values().find(|language| language.uses(letter) && !self.can_show(language));
            if self.fallback.has(letter.encode_utf8(&mut [0; 4])) || lacking.is_none() {
                return letter;
            }
            self.unshown.set(lacking);
            '?'
        };
        text.chars().map(shown).collect()
    }
}

#[cfg(test)]
mod tests {
    use egui::{Context, FontData};

    use super::*;
    use crate::model::text::Phrases;

    fn chinese(has_font: bool) -> Language {
        let find = move |_: &str| has_font.then(|| FontData::from_static(notosans::REGULAR_TTF));
        let mut language = Language::new(String::new(), Fallback::new(&Context::default(), Vec::new(), Box::new(find)));
        language.choose("zh_CN.UTF-8");
        language
    }

    #[test]
    fn a_games_own_translation_comes_before_the_shells() {
        let phrases = Phrases([("Player {} wins".into(), "玩家 {} 获胜".into()), ("Score".into(), "分".into())].into());
        let manifest = Manifest { translations: [("zh".into(), phrases)].into(), ..Manifest::default() };
        let said = ["Player 2 wins", "Score", "Time", "Unheard of"]
            .map(|english| chinese(true).of_game(&manifest, &english.into()));
        assert_eq!(said, ["玩家 2 获胜", "分", "时间", "Unheard of"]);
    }

    #[test]
    fn with_no_chinese_font_it_stays_in_english_and_says_why() {
        let language = chinese(false);
        assert_eq!(
            (language.say("Settings"), language.take_fault()),
            ("Settings".into(), Some(TRANSLATIONS["zh"].no_font.clone()))
        );
        assert_eq!(language.showable("a关b".into()), "a?b");
    }
}

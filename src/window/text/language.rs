//! Chooses the words to show: a game's own translation, then the shell's, then the English.

use std::cell::Cell;

use super::fallback::Fallback;
use crate::model::manifest::Manifest;
use crate::model::manifest::scoring::Scoring;
use crate::model::text::{Phrases, Text, fill};

const NO_FONT: &str = "No Chinese font is installed, so Chinese can't be shown. On Debian, install fonts-wqy-microhei.";

pub struct Language {
    /// Such as `en` or `zh`.
    code: String,
    system_locale: String,
    shell_phrases: Phrases,
    fallback: Fallback,
    must_explain: Cell<bool>,
}

impl Language {
    /// It starts in English.
    pub fn new(system_locale: String, fallback: Fallback) -> Self {
        Self {
            code: "en".into(),
            system_locale,
            shell_phrases: Phrases::default(),
            fallback,
            must_explain: false.into(),
        }
    }

    pub fn choose(&mut self, setting: &str) {
        let locale = if setting == "system" { &self.system_locale } else { setting };
        self.code = locale.split(['-', '_', '.']).next().unwrap_or_default().to_lowercase();
        if self.code == "zh" && !self.can_show_chinese() {
            self.must_explain.set(true);
            self.code = "en".into();
        }
        self.shell_phrases = if self.code == "zh" {
            toml::from_str(include_str!("languages/zh.toml")).unwrap_or_default()
        } else {
            Phrases::default()
        };
    }

    pub fn can_show_chinese(&self) -> bool {
        self.fallback.has_chinese()
    }

    pub fn take_fault(&self) -> Option<String> {
        self.must_explain.take().then(|| NO_FONT.into())
    }

    /// One of the shell's own phrases.
    pub fn say(&self, english: &str) -> String {
        self.showable(self.shell_phrases.translate(english).unwrap_or_else(|| english.into()))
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

    /// Finds fonts for `text`. Where Chinese has none it is shown as `?`, and the player is told why.
    pub fn showable(&self, text: String) -> String {
        let is_chinese = |c: char| ('\u{2e80}'..='\u{9fff}').contains(&c) || ('\u{ff00}'..='\u{ffef}').contains(&c);
        if text.is_ascii() {
            return text;
        }
        let shown = |letter: char| {
            if letter.is_ascii() || letter.is_whitespace() {
                return letter;
            }
            let has_usual_font = !is_chinese(letter) || self.can_show_chinese();
            if self.fallback.has(letter.encode_utf8(&mut [0; 4])) || has_usual_font {
                return letter;
            }
            self.must_explain.set(true);
            '?'
        };
        text.chars().map(shown).collect()
    }
}

#[cfg(test)]
mod tests {
    use egui::{Context, FontData};

    use super::*;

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
        assert_eq!((language.say("Settings"), language.take_fault()), ("Settings".into(), Some(NO_FONT.into())));
        assert_eq!(language.showable("a关b".into()), "a?b");
    }
}

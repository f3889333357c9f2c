//! Brings in other fonts for the letters that the built-in ones lack, when such a letter is first shown.

use std::cell::RefCell;
use std::collections::HashMap;

use egui::{Context, FontData};

use super::fonts::{self, FontFinder};
use super::translation::TRANSLATIONS;

/// Each search reads the system's fonts, so a game that shows endless unknown letters gets only so many.
const MOST_SEARCHES: usize = 24;

pub struct Fallback {
    context: Context,
    find: FontFinder,
    found: RefCell<Found>,
}

#[derive(Default)]
struct Found {
    fonts: Vec<FontData>,
    /// By the letters that have been asked about.
    answers: HashMap<String, bool>,
    searches: usize,
}

impl Fallback {
    pub fn new(context: &Context, installed: Vec<FontData>, find: FontFinder) -> Self {
        Self { context: context.clone(), find, found: RefCell::new(Found { fonts: installed, ..Found::default() }) }
    }

    /// Whether one font has all of these letters.
    pub fn has(&self, letters: &str) -> bool {
        let found = &mut *self.found.borrow_mut();
        if let Some(&answer) = found.answers.get(letters) {
            return answer;
        }
        let mut answer = found.fonts.iter().any(|font| fonts::can_draw(&font.font, font.index, letters));
        if !answer
            && (found.searches < MOST_SEARCHES || TRANSLATIONS.values().any(|language| language.sample == letters))
        {
            found.searches += 1;
            if let Some(font) = (self.find)(letters) {
                fonts::add(&self.context, &format!("fallback {}", found.searches), font.clone());
                found.fonts.push(font);
                answer = true;
            }
        }
        found.answers.insert(letters.to_owned(), answer);
        answer
    }
}

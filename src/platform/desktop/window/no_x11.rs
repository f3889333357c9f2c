//! Stands in for `x11.rs` on systems that have no X11.

use super::proxy::{Alarms, EventLoopProxy};
use crate::play::input::event::Button;

pub enum X11Connection {}

impl X11Connection {
    pub fn is_wanted() -> bool {
        false
    }

    pub fn find(_: &str, _: &str, _: EventLoopProxy, _: Alarms) -> Option<Self> {
        None
    }

    pub fn describe_key(&mut self, _: bool) -> Option<(Option<&'static str>, Option<u32>)> {
        match *self {}
    }

    pub fn pointer(&self) -> Option<(egui::Pos2, Vec<Button>)> {
        match *self {}
    }

    pub fn set_title(&self, _: &str) {
        match *self {}
    }

    pub fn set_full_screen(&self, _: bool) {
        match *self {}
    }

    pub fn copy(&self, _: String) {
        match *self {}
    }

    pub fn ask_for_paste(&self) {
        match *self {}
    }
}

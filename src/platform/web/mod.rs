//! The browser. The page's JavaScript, in `web/`, owns the canvas, input, storage, the speaker and the studio's
//! editor, and wakes this side whenever there is something to do.

mod calls;
mod devices;
mod host;
mod input;
mod painter;
mod project;
mod searcher;
mod sharing;
mod storage;
mod tools;

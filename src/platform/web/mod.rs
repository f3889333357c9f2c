//! The browser. The page's JavaScript, in `web/page/`, owns the canvas, input, storage and the speaker, and
//! wakes this side whenever there is something to do.

mod bridge;
mod host;
mod input;
mod painter;
mod searcher;
mod storage;

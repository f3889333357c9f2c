//! The icons that the shell uses. They are listed so that a web page can carry only these.

macro_rules! icons {
    ($($name:ident)*) => {
        pub use egui_phosphor::bold::{$($name),*};

        pub const ALL: &[&str] = &[$($name),*];
    };
}

icons! {
    ARCHIVE ARROW_COUNTER_CLOCKWISE ARROW_DOWN ARROW_LEFT ARROW_RIGHT ARROW_UP ARROW_U_UP_LEFT ARROW_U_UP_RIGHT
    CALENDAR CARET_DOWN CARET_RIGHT CARET_UP CHART_BAR CHECK CHECK_CIRCLE CHECK_SQUARE CIRCLE_DASHED CLIPBOARD CODE COPY DESKTOP
    DICE_FIVE DOWNLOAD_SIMPLE UPLOAD_SIMPLE ERASER EXPORT EYE FILM_STRIP FAST_FORWARD FLOPPY_DISK
    GEAR GLOBE HOURGLASS INFINITY INFO KEYBOARD LIGHTBULB LINK LOCK MINUS PAINT_BRUSH PAUSE PENCIL_SIMPLE PLAY PLUS POWER QUESTION SCROLL SKIP_BACK SKIP_FORWARD
    SLIDERS_HORIZONTAL SQUARE SQUARES_FOUR STOP TEST_TUBE TRASH TREND_UP TROPHY USERS WARNING WINDOWS_LOGO X X_CIRCLE
}

/// The one that points along a step of rows and columns.
pub fn arrow(way: (i32, i32)) -> &'static str {
    match way {
        (-1, _) => ARROW_UP,
        (1, _) => ARROW_DOWN,
        (_, -1) => ARROW_LEFT,
        _ => ARROW_RIGHT,
    }
}

//! Whether the system's user has asked for less motion.

use std::process::Command;
use std::sync::OnceLock;

/// A program that tells, its arguments, and how its answer ends if they have.
const QUESTION: (&str, &[&str], &str) = if cfg!(windows) {
    ("reg", &["query", r"HKCU\Control Panel\Desktop\WindowMetrics", "/v", "MinAnimate"], " 0")
} else if cfg!(target_os = "macos") {
    ("defaults", &["read", "com.apple.universalaccess", "reduceMotion"], "1")
} else {
    ("gsettings", &["get", "org.gnome.desktop.interface", "enable-animations"], "false")
};

/// It is false until the system has answered, so that no frame waits for that.
pub fn is_reduced() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    static ASKING: OnceLock<()> = OnceLock::new();
    ASKING.get_or_init(|| _ = std::thread::Builder::new().spawn(|| ANSWER.set(ask())));
    ANSWER.get() == Some(&true)
}

fn ask() -> bool {
    let (program, args, ending) = QUESTION;
    let mut command = Command::new(program);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    command.args(args).output().is_ok_and(|output| output.stdout.trim_ascii_end().ends_with(ending.as_bytes()))
}

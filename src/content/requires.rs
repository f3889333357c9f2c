//! The modules that a script's text requires, found without running it.

use crate::model::encoding;

/// What one use of `require` may ask for.
#[derive(Debug, PartialEq, Eq)]
pub enum Module {
    Named(String),
    /// The rest of its name is worked out as the game runs.
    Beginning(String),
}

impl Module {
    /// `file` is named from the folder of libraries.
    pub fn may_be(&self, file: &str) -> bool {
        match (self, file.strip_suffix(".lua")) {
            (_, None) => false,
            (Self::Named(name), Some(stem)) => stem == name || stem.strip_suffix("/init") == Some(name),
            (Self::Beginning(start), Some(stem)) => stem.starts_with(start),
        }
    }
}

pub fn modules(script: &[u8]) -> Vec<Module> {
    let script = encoding::decode(script).text;
    let code: Vec<&str> = script.lines().filter(|line| !line.trim_start().starts_with("--")).collect();
    let code = code.join("\n");
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let module = |(at, word): (usize, &str)| {
        let after = &code[at + word.len()..];
        // Prose, in a string or a comment, goes on with another word.
        if code[..at].ends_with(is_name) || after.trim_start_matches(' ').starts_with(is_name) {
            return None;
        }
        let argument = after.trim_start_matches(|c: char| c == '(' || c.is_whitespace());
        let Some((name, rest)) = argument.strip_prefix(['"', '\'']).and_then(|rest| rest.split_once(['"', '\'']))
        else {
            return Some(Module::Beginning(String::new()));
        };
        let path = name.strip_suffix(".lua").unwrap_or(name).replace('.', "/");
        Some(if rest.trim_start().starts_with("..") { Module::Beginning(path) } else { Module::Named(path) })
    };
    code.match_indices("require").filter_map(module).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_require_is_read() {
        let script = "require 'a.b' require(\"c.lua\")\n-- require(x)\nrequire('themes.' .. name) -- they require two";
        let named = |name: &str| Module::Named(name.into());
        assert_eq!(modules(script.as_bytes()), [named("a/b"), named("c"), Module::Beginning("themes/".into())]);
        assert_eq!(modules(b"pcall(require, name)"), [Module::Beginning(String::new())]);
    }
}

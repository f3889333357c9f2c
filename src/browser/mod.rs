//! The one way between Rust and the page: a request by name, with JSON and bytes, that is answered at once.

#![expect(unsafe_code, reason = "JavaScript can only be reached through the C interface")]

use serde_json::{Value as Json, json};

/// Whether this is the build for a web page. In any other, every request fails.
pub const IS_IN_PAGE: bool = cfg!(target_os = "emscripten");
const NOTHING: isize = -1;

unsafe extern "C" {
    /// Gives the length of the answer, or `NOTHING`; below that, the length of an error's message.
    fn page_ask(request: *const u8, request_length: usize, data: *const u8, data_length: usize) -> isize;
    /// Writes the answer, which must have room there.
    fn page_take(answer: *mut u8);
}

/// Calls the function `name` of the page's `services`.
pub fn ask(name: &str, argument: Json, data: &[u8]) -> Result<Option<Vec<u8>>, String> {
    // This also keeps the page's functions from a linker that would look for them.
    if !IS_IN_PAGE {
        return Err("this is no web page".into());
    }
    let request = json!([name, argument]).to_string();
    // SAFETY: the page only reads the two slices, and keeps neither.
    let length = unsafe { page_ask(request.as_ptr(), request.len(), data.as_ptr(), data.len()) };
    if length == NOTHING {
        return Ok(None);
    }
    let mut answer = vec![0; if length < 0 { (NOTHING - length - 1) as usize } else { length as usize }];
    // SAFETY: `answer` has the length that the page has just given.
    unsafe { page_take(answer.as_mut_ptr()) };
    if length < 0 { Err(String::from_utf8_lossy(&answer).into()) } else { Ok(Some(answer)) }
}

/// For what has no answer. The page logs its own faults.
pub fn tell(name: &str, argument: Json, data: &[u8]) {
    ask(name, argument, data).ok();
}

/// For what needs no argument. No answer is no bytes.
pub fn fetch(name: &str) -> Result<Vec<u8>, String> {
    ask(name, Json::Null, &[]).map(Option::unwrap_or_default)
}

//! Bytes as text for a page's script, seven bits to a byte of UTF-8. `web/page/base122.js` reads it too.
//!
//! Seven bits that can't stand in a script's string share a two-byte character with the seven after them.

/// A pair's character is `(1 + place in this list) << 7 | the next seven bits`.
const ESCAPED: [u8; 6] = [0, b'\n', b'\r', b'"', b'\\', b'<'];

/// Groups of `from` bits as groups of `to` bits. What is left over at the end is dropped.
fn regroup(groups: impl Iterator<Item = u8>, from: u32, to: u32) -> Vec<u8> {
    let (mut regrouped, mut held, mut count) = (Vec::new(), 0u32, 0);
    for group in groups {
        (held, count) = (held << from | u32::from(group), count + from);
        while count >= to {
            count -= to;
            regrouped.push((held >> count & ((1 << to) - 1)) as u8);
        }
    }
    regrouped
}

/// It may decode to a byte or two more, so the length goes with it.
pub fn encode(bytes: &[u8]) -> String {
    let mut septets = regroup(bytes.iter().copied().chain([0]), 8, 7).into_iter();
    let mut text = String::new();
    while let Some(septet) = septets.next() {
        text.extend(match ESCAPED.iter().position(|&escaped| escaped == septet) {
            Some(place) => char::from_u32((1 + place as u32) << 7 | u32::from(septets.next().unwrap_or(0))),
            None => Some(char::from(septet)),
        });
    }
    text
}

pub fn decode(text: &str, length: usize) -> Vec<u8> {
    let septets = text.chars().flat_map(|letter| {
        let (place, last) = (letter as usize >> 7, letter as u8 & 0x7f);
        place.checked_sub(1).and_then(|place| ESCAPED.get(place).copied()).into_iter().chain([last])
    });
    let mut bytes = regroup(septets, 7, 8);
    bytes.truncate(length);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back_and_none_can_end_a_script() {
        let mixed: Vec<u8> =
            (0..5000u32).map(|at| (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 24) as u8).collect();
        let cases = (0..20).flat_map(|length| [&mixed[..length], &[0; 20][..length]]).chain([&mixed[..]]);
        for bytes in cases {
            let text = encode(bytes);
            assert!(!text.bytes().any(|byte| ESCAPED.contains(&byte)));
            assert!(text.len() <= bytes.len() * 8 / 7 + 3);
            assert_eq!(decode(&text, bytes.len()), bytes);
        }
    }
}

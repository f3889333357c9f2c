//! A short name for some texts, by their contents.

/// A short, stable fingerprint of some texts. It tells changes apart; it is not a signature.
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    use std::hash::Hasher;
    let mut hasher = fnv::FnvHasher::default();
    for part in parts {
        hasher.write(part.as_bytes());
        hasher.write(&[0xff]);
    }
    format!("{:016x}", hasher.finish())
}

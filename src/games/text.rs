//! Turns the bytes of an imported file into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Guessing is slow, and this much after the first byte that is not ASCII is plenty.
const SAMPLE_BYTES: usize = 256 << 10;

const REPLACED: [(&str, &str); 6] = [
    ("\r\n", "\n"),
    ("\r", "\n"),
    ("\u{85}", "\n"),
    ("\u{2028}", "\n"),
    ("\u{2029}", "\n"),
    ("\u{feff}", ""),
];

/// The text, whatever its encoding, with `\n` for every line end and no byte-order marks.
///
/// A binary file comes out with control characters in it.
pub fn decode(bytes: &[u8]) -> String {
    // A byte-order mark overrides the guess. Files that were joined have more of them inside.
    let (text, ..) = encoding(bytes).decode(bytes);
    let mut text = text.into_owned();
    for (from, to) in REPLACED {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    text
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    if !bytes.contains(&0) && str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let ascii = Encoding::ascii_valid_up_to(bytes);
    let sample = &bytes[..bytes.len().min(ascii + SAMPLE_BYTES)];
    unmarked_utf16(sample).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, sample.len() == bytes.len());
        detector.guess(None, Utf8Detection::Allow)
    })
}

/// UTF-16 shows in pairs of bytes that spell ASCII, or the direction of a move in Chinese.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = bytes.as_chunks::<2>();
    let count = |unit: fn([u8; 2]) -> u16| {
        let chars = (pairs.iter()).filter_map(|&pair| char::from_u32(unit(pair).into()));
        let is_usual = |c: &char| matches!(c, '\n' | '\r' | ' '..='~' | '！'..='～' | '进' | '進' | '退' | '平');
        chars.filter(is_usual).count()
    };
    let (little, big) = (count(u16::from_le_bytes), count(u16::from_be_bytes));
    (little.max(big) * 50 > pairs.len()).then_some(if big > little { UTF_16BE } else { UTF_16LE })
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, GB18030, WINDOWS_1252};

    use super::*;

    #[test]
    fn the_encoding_is_told_by_the_content() {
        let mut wrong = Vec::new();
        for (legacy, text) in [
            (GB18030, "炮二平五"),
            (GB18030, "[Red \"许银川\"]\n炮二平五"),
            (GB18030, "[Red \"許銀川\"]\n炮二平五"),
            (GB18030, "[Red \"刘䶮\"]\n炮二平五"),
            (GB18030, "[Red \"吕钦\"]\n[Black \"王天一\"]\nh2e2"),
            (BIG5, "炮二平五"),
            (BIG5, "[Red \"許銀川\"]\n炮二平五"),
            (BIG5, "[Red \"吳貴臨\"]\nh2e2"),
            (WINDOWS_1252, "[Red \"José Müller\"]\nh2e2"),
            (WINDOWS_1252, "*..\n..."),
        ] {
            let mut files = vec![legacy.encode(text).0.into_owned()];
            for text in [text.to_owned(), format!("\u{feff}{text}")] {
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    files.push(text.encode_utf16().flat_map(order).collect());
                }
                files.push(text.into_bytes());
            }
            let read = files.iter().map(|bytes| decode(bytes));
            wrong.extend(read.filter(|read| read != text).map(|read| (text, read)));
        }
        assert_eq!(wrong, []);
    }

    #[test]
    fn every_line_end_becomes_a_line_feed() {
        let text = "a\r\nb\rc\u{85}d\u{2028}e\n\u{feff}f";
        assert_eq!(decode(text.as_bytes()), "a\nb\nc\nd\ne\nf");
    }
}

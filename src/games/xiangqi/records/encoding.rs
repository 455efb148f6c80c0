//! Tells a text's encoding by its content.

use std::{borrow::Cow, collections::HashSet, ops::RangeInclusive, sync::LazyLock};

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a file is looked at to choose its encoding.
const SAMPLE_BYTES: usize = 1 << 16;

/// Characters that the headers of records are full of: they decide when the moves are in ASCII.
const VOCABULARY: &str = "象棋红紅黑胜勝负負和局赛賽杯盃全国國年月日队隊先第轮輪车車马馬炮兵卒\
    王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫胡许許吕呂郑鄭洪柳蒋蔣谢謝华華广廣东東北上海江";

/// The first level of GB 2312, and of Big5: the characters in everyday use.
static EVERYDAY: LazyLock<[HashSet<char>; 2]> = LazyLock::new(|| {
    [
        characters(GB18030, 0xB0..=0xD7, 0xA1..=0xFE),
        characters(BIG5, 0xA4..=0xC5, 0x40..=0xFE),
    ]
});

/// The text, with `\n` for every line end and without byte-order marks or padding.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, bytes) = match Encoding::for_bom(bytes) {
        // Editors put this mark before text of other encodings too.
        Some((encoding, length)) if encoding == UTF_8 => {
            (guess(&bytes[length..]), &bytes[length..])
        }
        Some((encoding, length)) => (encoding, &bytes[length..]),
        None => (guess(bytes), bytes),
    };
    let decoded = decode_as(encoding, bytes);
    let mut text = String::with_capacity(decoded.len());
    let mut previous = '\n';
    for c in decoded.chars() {
        match c {
            '\n' if previous == '\r' => {}
            '\r' | '\u{85}' | '\u{2028}' => text.push('\n'),
            '\0' | '\u{1a}' | '\u{feff}' => {}
            _ => text.push(c),
        }
        previous = c;
    }
    text
}

fn decode_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Cow<'a, str> {
    encoding.decode_without_bom_handling(bytes).0
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    if is_utf8 && !bytes.contains(&0) {
        return UTF_8;
    }
    if let Some(encoding) = utf16(&bytes[..bytes.len().min(SAMPLE_BYTES)]) {
        return encoding;
    }
    if is_utf8 {
        return UTF_8;
    }
    // Validity cannot decide, since Big5 text is valid GB18030 too. The last wins a tie.
    let telling = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(1)..];
    let sample = &telling[..telling.len().min(SAMPLE_BYTES)];
    [WINDOWS_1252, UTF_8, BIG5, GB18030]
        .into_iter()
        .max_by_key(|encoding| plausibility(&decode_as(encoding, sample)))
        .unwrap_or(GB18030)
}

/// UTF-16 shows in pairs of bytes that spell ASCII or a move's direction.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = bytes.as_chunks::<2>();
    let telling = |unit: fn([u8; 2]) -> u16| {
        let chars = pairs
            .iter()
            .filter_map(|&pair| char::from_u32(unit(pair).into()));
        let is_telling =
            |&c: &char| matches!(c, '\n' | '\r' | ' '..='~' | '！'..='～') || is_direction(c);
        chars.filter(is_telling).count()
    };
    let (little, big) = (telling(u16::from_le_bytes), telling(u16::from_be_bytes));
    (little.max(big) * 50 > pairs.len()).then_some(if big > little { UTF_16BE } else { UTF_16LE })
}

fn is_direction(c: char) -> bool {
    matches!(c, '进' | '進' | '退' | '平')
}

fn plausibility(text: &str) -> i64 {
    let weigh = |c: char| match c {
        char::REPLACEMENT_CHARACTER => -4,
        _ if c.is_ascii() => 1,
        _ if is_direction(c) => 40,
        '！'..='～' => 6,
        _ if VOCABULARY.contains(c) => 12,
        _ => 3 * EVERYDAY.iter().filter(|set| set.contains(&c)).count() as i64,
    };
    text.chars().map(weigh).sum()
}

fn characters(
    encoding: &'static Encoding,
    leads: RangeInclusive<u8>,
    trails: RangeInclusive<u8>,
) -> HashSet<char> {
    let pairs = leads.flat_map(|lead| trails.clone().map(move |trail| [lead, trail]));
    pairs
        .filter_map(|pair| decode_as(encoding, &pair).chars().next())
        .collect()
}

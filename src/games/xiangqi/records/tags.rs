//! The many names of the facts about a game, and of its result.

use super::Score;
use crate::games::xiangqi::notation::fold;

/// Each PGN name, then what other formats and text exports call it.
const NAMES: &[&[&str]] = &[
    &["Title", "标题", "標題"],
    &["Event", "赛事", "賽事"],
    &["Site", "place", "地点", "地點"],
    &["Date", "日期"],
    &["Round", "轮次", "輪次"],
    &["Red", "White", "红方", "紅方", "红方姓名", "紅方姓名", "Đỏ"],
    &["Black", "黑方", "黑方姓名", "Đen"],
    &["RedTeam", "WhiteTeam", "红方团体", "紅方團體"],
    &["BlackTeam", "黑方团体", "黑方團體"],
    &["RedElo", "WhiteElo", "redrating"],
    &["BlackElo", "blackrating"],
    &["RedTime"],
    &["BlackTime"],
    &["TimeControl", "timerule"],
    &["Opening", "open", "布局", "佈局", "开局", "開局"],
    &["Variation"],
    &["ECCO"],
    &["Annotator", "remark"],
    &["Author", "作者"],
    &["Result", "结果", "結果"],
    &["FEN"],
    &["Game"],
    &["Format"],
];

/// The PGN name of a fact, from any of its names in any case.
pub fn known(name: &str) -> Option<&'static str> {
    let is_named = |names: &&&[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    NAMES.iter().find(is_named).map(|names| names[0])
}

/// Whether a tag says how to read the file, or holds what a record keeps elsewhere.
pub fn is_structural(name: &str) -> bool {
    [
        "Game", "Variant", "Format", "SetUp", "FEN", "Result", "PlyCount",
    ]
    .iter()
    .any(|structural| structural.eq_ignore_ascii_case(name))
}

/// Whether a value is PGN's way to say "unknown", such as `?` or `????.??.??`.
pub fn is_placeholder(value: &str) -> bool {
    value.starts_with('?') && value.chars().all(|c| matches!(c, '?' | '.' | '-'))
}

/// Reads a result in figures or in Chinese.
pub fn score(text: &str) -> Option<Score> {
    let may_start = |c| "01½红紅黑和先".contains(fold(c));
    if !text.trim_start().starts_with(may_start) {
        return None;
    }
    let simplify = |c| match fold(c) {
        '紅' => '红',
        '勝' => '胜',
        '負' => '负',
        ':' => '-',
        c => c,
    };
    let is_filler = |c: &char| matches!(c, '方' | '先' | ' ');
    let plain: String = text
        .chars()
        .take(12)
        .map(simplify)
        .filter(|c| !is_filler(c))
        .collect();
    match plain.as_str() {
        "1-0" | "红胜" | "黑负" => Some(Score::RedWins),
        "0-1" | "黑胜" | "红负" => Some(Score::BlackWins),
        "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" => Some(Score::Draw),
        "和" | "和棋" | "和局" | "红和" | "黑和" => Some(Score::Draw),
        _ => None,
    }
}

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-')
}

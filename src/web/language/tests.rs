use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use actix_web::http::header::Header;
use actix_web::test::TestRequest;

use super::*;
use crate::games::xiangqi::puzzle::LESSONS;

fn source(file: &str) -> String {
    String::from_utf8(Files::get(file).unwrap().data.into_owned()).unwrap()
}

fn word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
    &text[..end.unwrap_or(text.len())]
}

/// Each message with the names of its values.
fn messages(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
    let mut id = "";
    for line in source
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        id = ids(line).next().unwrap_or(id);
        messages
            .entry(id)
            .or_default()
            .extend(line.split('$').skip(1).map(word));
    }
    messages
}

fn read_all(folder: &Path, text: &mut String) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.ends_with("language") || path.ends_with("languages") {
            continue;
        } else if path.is_dir() {
            read_all(&path, text);
        } else if path
            .extension()
            .is_some_and(|it| it == "rs" || it == "html")
        {
            *text += &fs::read_to_string(path).unwrap();
        }
    }
}

#[test]
fn every_language_has_every_message_with_the_same_values() {
    assert_eq!(
        LANGUAGES.len(),
        Files::iter().count(),
        "a file has a syntax error"
    );
    let english = source("en.ftl");
    let wanted = messages(&english);
    for file in Files::iter() {
        let text = source(&file);
        let found = messages(&text);
        for id in wanted.keys().chain(found.keys()) {
            assert_eq!(found.get(id), wanted.get(id), "{id} in {file}");
        }
    }
}

#[test]
fn every_message_that_the_code_names_exists() {
    let mut code = String::new();
    read_all(Path::new("src/web"), &mut code);
    read_all(Path::new("templates"), &mut code);
    let code: String = code.split_whitespace().collect();
    let english = source("en.ftl");
    let known = messages(&english);
    for call in [
        "phrase!(\"",
        ".t.get(\"",
        "{t.get(\"",
        "(t.get(\"",
        "t.count(\"",
    ] {
        for id in code.split(call).skip(1).map(word) {
            assert!(known.contains_key(id), "{id} is missing");
        }
    }
}

/// The code names a message whole, or as one of a family, such as `variant("level", name)`. Then the
/// name must be a word of the code too, in any case.
#[test]
fn every_message_is_used() {
    let mut code = String::new();
    read_all(Path::new("src"), &mut code);
    read_all(Path::new("templates"), &mut code);
    let plain = |text: &str| text.replace(['-', '_'], "").to_lowercase();
    let words = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
    let words = BTreeSet::from_iter(words.map(plain));
    let code = String::from_iter(code.split_whitespace());
    let is_of_a_family = |id: &str| {
        id.match_indices('-').any(|(at, _)| {
            let is_asked = |call| code.contains(&format!(".{call}(\"{}\",", &id[..at]));
            let is_family = &id[..at] == "label" || ["variant", "find"].into_iter().any(is_asked);
            is_family && words.contains(&plain(&id[at + 1..]))
        })
    };
    let of_lessons = LESSONS.iter().flat_map(|it| {
        let steps = (1..=it.tasks.len()).map(|step| format!("{}-{step}", it.id));
        steps.chain([it.id.into()])
    });
    let of_languages = ["browser-tags", "place"].map(String::from);
    let known = BTreeSet::from_iter(of_lessons.chain(of_languages));
    let english = source("en.ftl");
    let is_used =
        |id: &str| code.contains(&format!("\"{id}\"")) || known.contains(id) || is_of_a_family(id);
    assert_eq!(
        Vec::from_iter(ids(&english).filter(|id| !is_used(id))),
        [""; 0]
    );
    assert!(known.iter().all(|id| ids(&english).any(|it| it == id)));
    assert!(!is_used("level-of-nothing") && !is_used("no-such-message"));
}

#[test]
fn no_message_is_left_in_english() {
    let english = &LANGUAGES[0].plain;
    for language in &LANGUAGES[1..] {
        let is_prose = |text: &str| {
            text.as_bytes()
                .windows(3)
                .any(|it| it.iter().all(u8::is_ascii_lowercase))
        };
        let left = language
            .plain
            .iter()
            .filter(|(id, text)| english[*id] == **text && is_prose(text));
        let left = BTreeSet::from_iter(left.map(|(_, text)| text.as_str()));
        assert_eq!(
            left,
            BTreeSet::from([".board", "Tatham"]),
            "{}",
            language.code
        );
    }
}

/// The boards write their cells' names without escaping them.
#[test]
fn no_plain_message_holds_markup() {
    for language in LANGUAGES.iter() {
        for text in language.plain.values().chain(language.places(0)) {
            assert!(!text.contains(['<', '>', '&', '"']), "{text}");
        }
    }
}

#[test]
fn the_most_wanted_known_language_is_chosen() {
    let chosen = |header| {
        let request = TestRequest::get().insert_header(("accept-language", header));
        let accepted = AcceptLanguage::parse(&request.to_http_request());
        Language::negotiate(accepted.ok()).code.as_str()
    };
    assert_eq!(chosen("zh-CN,zh;q=0.9,en;q=0.8"), "zh");
    assert_eq!(chosen("fr, en;q=0.3, zh-Hans;q=0.7"), "zh");
    for traditional in ["zh-TW,zh;q=0.9", "zh-hk", "zh-MO", "zh-Hant", "zh-Hant-CN"] {
        assert_eq!(chosen(traditional), "zh-Hant");
    }
    assert_eq!(chosen("zh-Hans-HK"), "zh");
    assert_eq!(chosen("vi-VN,en;q=0.5"), "vi");
    assert_eq!(chosen("en-GB,zh"), "en");
    assert_eq!(chosen("zh;q=0"), "en");
    assert_eq!(chosen(";;,"), "en");
}

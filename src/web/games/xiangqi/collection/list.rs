//! One page of the games that were found.

use crate::games::xiangqi::Score;
use crate::games::xiangqi::collection::{Entry, Hit};
use crate::web::language::{Language, Phrase};

const GAMES_ON_A_PAGE: usize = 50;
const BROKEN_GAMES_NAMED: usize = 5;

pub struct List<'a> {
    entries: &'a [Entry],
    pub rows: Vec<Row<'a>>,
    pub found: usize,
    /// From 1.
    pub page: usize,
    pub pages: usize,
}

pub struct Row<'a> {
    /// From 1.
    pub number: usize,
    pub ply: usize,
    pub entry: &'a Entry,
}

impl<'a> List<'a> {
    /// A page past the end is the last.
    pub fn new(entries: &'a [Entry], hits: &[Hit], page: usize) -> Self {
        let pages = hits.len().div_ceil(GAMES_ON_A_PAGE).max(1);
        let page = page.min(pages);
        let shown = hits.iter().skip((page - 1) * GAMES_ON_A_PAGE);
        let row = |hit: &Hit| Row {
            number: hit.game + 1,
            ply: hit.ply,
            entry: &entries[hit.game],
        };
        List {
            entries,
            rows: shown.take(GAMES_ON_A_PAGE).map(row).collect(),
            found: hits.len(),
            page,
            pages,
        }
    }

    pub fn is_whole(&self) -> bool {
        self.found == self.entries.len()
    }

    /// Names the first few of the games that cannot be read, on whichever page they are.
    pub fn broken(&self) -> Option<Phrase> {
        let numbered = self.entries.iter().zip(1usize..);
        let broken = numbered.filter(|(entry, _)| entry.fault.is_some());
        let n = broken.clone().count();
        let named = broken
            .take(BROKEN_GAMES_NAMED)
            .map(|(_, it)| it.to_string());
        let more = (n > BROKEN_GAMES_NAMED).then(|| "…".into());
        let numbers = Vec::from_iter(named.chain(more)).join(", ");
        (n > 0).then(|| phrase!("games-broken", n = n, numbers = numbers))
    }

    pub fn place(&self) -> Phrase {
        phrase!("page-of", page = self.page, pages = self.pages)
    }
}

impl Row<'_> {
    /// The players, or failing those the event.
    pub fn title(&self, t: &Language) -> String {
        let Entry {
            red, black, event, ..
        } = self.entry;
        let or_side =
            |name: &str, side| if name.is_empty() { t.get(side) } else { name }.to_owned();
        match (self.has_players(), event.is_empty()) {
            (true, _) => t.say(&phrase!(
                "versus",
                red = or_side(red, "red"),
                black = or_side(black, "black")
            )),
            (false, false) => event.clone(),
            (false, true) => t.count("game-number", self.number),
        }
    }

    pub fn details(&self, t: &Language) -> String {
        let entry = self.entry;
        let event = if self.has_players() { &entry.event } else { "" };
        let length = match entry.fault.as_deref() {
            None => t.count("game-length", entry.plies().div_ceil(2)),
            Some("") => t.get("game-broken").into(),
            Some(text) => t.say(&phrase!("game-broken-at", text = text)),
        };
        let parts = [event, &entry.date, &entry.opening, &length];
        Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(" · ")
    }

    pub fn score(&self) -> &'static str {
        match self.entry.result {
            Some(Score::RedWins) => "1–0",
            Some(Score::BlackWins) => "0–1",
            Some(Score::Draw) => "½–½",
            None => "",
        }
    }

    fn has_players(&self) -> bool {
        !(self.entry.red.is_empty() && self.entry.black.is_empty())
    }
}

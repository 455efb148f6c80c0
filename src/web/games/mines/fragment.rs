//! A Minesweeper board, made ready for its template.

use std::hash::Hash;

use askama::Template;

use super::forms::ViewOptions;
use super::{figures, words};
use crate::games::Millis;
use crate::games::mines::{Advice, Cell, End, HintKind, Luck, MAX_SIDE, Size, View};
use crate::web::diff::{self, self as filters};
use crate::web::games::runs;
use crate::web::language::{self, Language};
use crate::web::viewer::RenderContext;

const _: () = assert!(MAX_SIDE <= language::MAX_SIDE);

/// Each `data-state`, with the message that speaks it.
const STATES: [(&str, &str); 14] = [
    ("0", "cell-0"),
    ("1", "cell-1"),
    ("2", "cell-2"),
    ("3", "cell-3"),
    ("4", "cell-4"),
    ("5", "cell-5"),
    ("6", "cell-6"),
    ("7", "cell-7"),
    ("8", "cell-8"),
    ("hidden", "cell-hidden"),
    ("flag", "cell-flag"),
    ("mine", "cell-mine"),
    ("hit", "cell-hit"),
    ("wrong-flag", "cell-wrong-flag"),
];

fn state(cell: Cell) -> usize {
    match cell {
        Cell::Open(number) => usize::from(number.min(8)),
        Cell::Hidden => 9,
        Cell::Flag => 10,
        Cell::Mine => 11,
        Cell::Hit => 12,
        Cell::WrongFlag => 13,
    }
}

#[derive(Template)]
#[template(path = "mines/board.html")]
pub struct Fragment<'a> {
    view: &'a View<'a>,
    options: &'a ViewOptions,
    context: &'a RenderContext<'a>,
    t: &'a Language,
    spoken: [&'a str; STATES.len()],
    /// Empty unless something is drawn over the cells, which keeps the usual click cheap.
    overlays: Vec<Overlay>,
    changed: Vec<usize>,
}

#[derive(Clone, Default, Hash, PartialEq)]
struct Overlay {
    hint: Option<&'static str>,
    class: Option<&'static str>,
    /// As its bits, which can be hashed.
    chance: Option<u64>,
    focused: bool,
}

impl Overlay {
    fn chance(&self) -> Option<f64> {
        self.chance.map(f64::from_bits)
    }

    fn percent(&self) -> Option<usize> {
        self.chance().map(words::percent)
    }

    /// What it adds to the cell's spoken name.
    fn spoken(&self, t: &Language) -> String {
        let chance = self.percent().map(|percent| format!(", {percent}%"));
        let hint = self.hint.map(|_| format!(", {}", t.get("hint")));
        chance.into_iter().chain(hint).collect()
    }
}

struct Square<'a> {
    cell: usize,
    content: Cell,
    state: &'static str,
    place: &'a str,
    spoken: &'a str,
    overlay: Option<&'a Overlay>,
}

impl<'a> Fragment<'a> {
    pub fn new(
        view: &'a View<'a>,
        options: &'a ViewOptions,
        context: &'a RenderContext<'a>,
    ) -> Self {
        let (overlays, live) = (overlays(view, context), view.ply == view.moves);
        let plain = |&content: &Cell| state(content) as u32 * 2 + u32::from(live);
        let shown = view.cells.iter().filter(|_| !view.is_veiled());
        let mut keys = Vec::from_iter(shown.map(plain));
        for (key, overlay) in keys.iter_mut().zip(&overlays) {
            if *overlay != Overlay::default() {
                *key = diff::hash((*key, overlay)) as u32;
            }
        }
        Fragment {
            view,
            options,
            context,
            t: context.t,
            spoken: STATES.map(|(_, id)| context.t.get(id)),
            changed: context.diff.changed_keys(keys),
            overlays,
        }
    }

    fn size(&self) -> Size {
        self.view.position.size
    }

    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Square<'_>>> {
        let square = |&cell: &usize| {
            let content = self.view.cells[cell];
            Square {
                cell,
                content,
                state: STATES[state(content)].0,
                place: self.place(cell),
                spoken: self.spoken[state(content)],
                overlay: self.overlays.get(cell),
            }
        };
        (self.changed.chunks(self.size().cols)).map(move |row| row.iter().map(square))
    }

    /// While the game is simply being played, its panel stays as it is.
    fn status_inputs(&self) -> impl Hash {
        let view = self.view;
        let helps = view.hint.is_some() || view.chances.is_some();
        let is_plain = !helps && view.outcome.is_none() && view.ply == view.moves;
        (
            view.assisted,
            view.secrecy,
            (!is_plain).then(|| self.context.versions_at(view.ply)),
        )
    }

    fn mines_left(&self) -> isize {
        self.view.position.mines.cast_signed() - self.view.flags.cast_signed()
    }

    /// Whole seconds, so that the bytes of a board depend on nothing finer than the face shows.
    fn seconds(&self) -> i64 {
        (self.view.time.unwrap_or(0) + self.context.since_move) / 1000
    }

    fn is_no_guess(&self) -> bool {
        self.view.deal.is_some_and(|deal| deal.no_guess)
    }

    fn place(&self, cell: usize) -> &str {
        self.t.place(cell, self.size().cols)
    }

    fn hint(&self) -> Option<String> {
        let advice = self.view.hint?;
        let (cell, kind) = advice.verdict();
        let place = self.place(cell);
        let head = match kind {
            HintKind::Safe => phrase!("hint-safe", place = place),
            HintKind::Mine => phrase!("hint-mine", place = place),
            HintKind::Guess => phrase!("hint-guess", place = place),
        };
        let mut sentences = vec![head, words::reason(advice, |cell| self.place(cell))];
        if matches!(advice, Advice::Solver(hint) if !hint.mines.is_empty()) {
            sentences.push(phrase!("hint-diamonds"));
        }
        if kind != HintKind::Mine && self.view.cells.get(cell) == Some(&Cell::Flag) {
            sentences.push(phrase!("hint-lift-flag"));
        }
        Some(self.t.join(&sentences, "between-sentences"))
    }

    /// The cells with a flag. It is never empty, since an empty field counts as absent.
    fn flagged(&self) -> String {
        let cells = self.view.cells.iter().zip(0..);
        let flagged = cells.filter(|(content, _)| **content == Cell::Flag);
        flagged.fold(".".into(), |list, (_, cell): (_, usize)| {
            list + &cell.to_string() + "."
        })
    }

    /// The headline and its reason, if the board shown is the one on which the game ended.
    fn result(&self) -> Option<(&str, String)> {
        let view = self.view;
        let outcome = view.outcome.as_ref().filter(|_| view.ply == view.moves)?;
        let worded = |player, watcher| {
            if self.context.is_player && view.replay.is_none() {
                player
            } else {
                watcher
            }
        };
        let luck = match outcome.end {
            End::Won => {
                let headline = self.t.get(worded("you-win", "puzzle-won"));
                return Some((headline, self.t.get("mines-cleared").into()));
            }
            End::Unfinished if view.is_run => {
                return Some((
                    self.t.get("run-stopped"),
                    self.t.get("run-stopped-why").into(),
                ));
            }
            End::Unfinished => {
                let headline = self.t.get("recording-unfinished");
                return Some((headline, self.t.get("recording-stops").into()));
            }
            End::Lost { luck, .. } => luck,
        };
        let blame =
            |&cell: &usize| phrase!("luck-wrong-flag", place = self.place(cell).to_lowercase());
        let mut sentences = Vec::from_iter(outcome.wrong_flags.iter().map(blame));
        match luck {
            Luck::Missed(cell) => sentences.push(phrase!("luck-missed", place = self.place(cell))),
            _ if !sentences.is_empty() => {}
            Luck::Bad => sentences.push(phrase!(worded("luck-bad", "luck-bad-watched"))),
            Luck::Unknown => sentences.push(phrase!("luck-unknown")),
        }
        let headline = self.t.get(worded("you-lose", "mine-was-hit"));
        Some((headline, self.t.join(&sentences, "between-sentences")))
    }

    fn run_headline(&self) -> Option<String> {
        let view = self.view;
        runs::headline(
            view.secrecy.filter(|_| view.ply == view.moves),
            view.time,
            self.t,
        )
    }

    /// The level and the time of a win that counts toward a player's best times.
    fn timed_win(&self) -> Option<(&'static str, Millis)> {
        let counts = self.context.is_player && !self.view.assisted && !self.view.is_run;
        let level = self.view.deal?.level_name().filter(|_| counts)?;
        Some((level, self.view.outcome.as_ref()?.time))
    }

    fn is_best_time(&self) -> bool {
        (self.timed_win()).is_some_and(|win| self.context.best_times.contains(&win))
    }

    fn chances_note(&self) -> Option<String> {
        self.view.chances?;
        let mut sentences =
            Vec::from_iter(self.view.undealt.then(|| phrase!("chances-first-click")));
        sentences.push(phrase!("chances-note"));
        sentences.extend(self.is_no_guess().then(|| phrase!("chances-no-guess")));
        Some(self.t.join(&sentences, "between-sentences"))
    }

    /// What the last click did, for a screen reader: the place, what is there now, and how many cells opened.
    fn last_click(&self) -> Option<(&str, &str, usize)> {
        let (cell, opened) = self.view.last?;
        Some((
            self.place(cell),
            self.spoken[state(*self.view.cells.get(cell)?)],
            opened,
        ))
    }
}

fn overlays(view: &View, context: &RenderContext) -> Vec<Overlay> {
    let mut overlays = Vec::new();
    let mut draw = |cell: usize, change: &dyn Fn(&mut Overlay)| {
        overlays.resize(view.cells.len(), Overlay::default());
        overlays.get_mut(cell).into_iter().for_each(change);
    };
    for (cell, &chance) in view.chances.unwrap_or_default().iter().enumerate() {
        draw(cell, &|overlay| overlay.chance = chance.map(f64::to_bits));
    }
    if let Some(Advice::Solver(hint)) = view.hint {
        for (cells, class) in [(&hint.proof, "proof"), (&hint.mines, "proved-mine")] {
            cells
                .iter()
                .for_each(|&cell| draw(cell, &|overlay| overlay.class = Some(class)));
        }
    }
    if let Some((cell, kind)) = view.hint.map(Advice::verdict) {
        let name = match kind {
            HintKind::Safe => "safe",
            HintKind::Mine => "mine",
            HintKind::Guess => "guess",
        };
        draw(cell, &|overlay| overlay.hint = Some(name));
    }
    if let Some(End::Lost {
        luck: Luck::Missed(cell),
        ..
    }) = view.outcome.as_ref().map(|outcome| outcome.end)
        && view.ply == view.moves
    {
        draw(cell, &|overlay| overlay.class = Some("was-safe"));
    }
    let is_replay = view.ply < view.moves || words::status_code(view) != "playing";
    if let Some((cell, _)) = view.last.filter(|_| is_replay) {
        draw(cell, &|overlay| overlay.class = Some("clicked"));
    }
    if let Some((cell, _)) = view.last.filter(|_| context.focus_last) {
        draw(cell, &|overlay| overlay.focused = true);
    }
    overlays
}

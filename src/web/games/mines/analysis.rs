//! The page that goes over an ended game. It is worked out anew for each request.

use askama::Template;

use super::{figures, words};
use crate::games::mines::{Analysis, Clicks, Mines, Move, MoveKind, Risk};
use crate::games::{Game, Millis, Seats};
use crate::web::best_times::hundredths;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::games::runs;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::open_game::OpenGame;
use crate::web::response::{Response, html};

const GUESSES_LISTED: usize = 200;
const PAUSES_LISTED: usize = 5;

/// The ids of the kinds of move that the time is divided among.
const KINDS: [&str; 5] = ["safe", "chord", "flag", "guess", "unknown"];

#[derive(Template)]
#[template(path = "mines/analysis.html")]
struct AnalysisPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    path: String,
    cols: usize,
    figures: Vec<(&'static str, String)>,
    clicks: Option<Clicks>,
    moves: Vec<Move>,
}

pub async fn page(request: RequestContext, game: OpenGame) -> Response {
    let t = request.t();
    let session = game.session_of::<Mines>();
    let session = session.ok_or_else(HttpError::no_such_page)?;
    // Through the view, so that it tells no more than the board may.
    let ended = session.read(|state, now| {
        let view = state.game.view(&state.ui.state, Seats::NONE, None, now);
        let outcome = view.outcome.as_ref().ok_or_else(|| match view.secrecy {
            Some(_) => runs::withheld(),
            None => HttpError::not_now(phrase!("not-over")),
        })?;
        Ok::<_, HttpError>((
            Analysis::of(outcome),
            figures::of(&view, outcome, t),
            view.position.size.cols,
            view.replay.map(|replay| replay.clicks),
        ))
    });
    let (analysis, figures, cols, clicks) = ended?;
    let (sessions, client) = (&request.site.sessions, request.visitor.client.clone());
    let moves = sessions.compute(client, move || analysis.moves()).await?;
    let (path, title) = (game.path(), t.get("mines-analysis"));
    let page = AnalysisPage {
        layout: (request.layout(title, format!("{path}/analysis"), None)).await,
        t,
        path,
        cols,
        figures,
        clicks,
        moves,
    };
    Ok(html(page.render()?, None))
}

fn kind(mv: &Move) -> &'static str {
    match mv.kind {
        MoveKind::Safe => "safe",
        MoveKind::Chord => "chord",
        MoveKind::Flag => "flag",
        MoveKind::Guess(_) => "guess",
        MoveKind::Unknown => "unknown",
    }
}

impl AnalysisPage<'_> {
    fn guesses(&self) -> impl Iterator<Item = (&Move, Risk)> {
        self.moves.iter().filter_map(|mv| match mv.kind {
            MoveKind::Guess(risk) => Some((mv, risk)),
            _ => None,
        })
    }

    /// The earliest are left out, since the last may be the one that lost.
    fn unlisted_guesses(&self) -> usize {
        self.guesses().count().saturating_sub(GUESSES_LISTED)
    }

    fn verdict(&self) -> String {
        let needless = self.guesses().filter(|(_, risk)| risk.least == 0.0);
        let unknown = self.moves.iter().filter(|mv| mv.kind == MoveKind::Unknown);
        let mut sentences = vec![match self.guesses().count() {
            0 => phrase!("guesses-none"),
            n => phrase!("guesses-count", n = n, needless = needless.count()),
        }];
        for (id, n) in [
            ("guesses-unknown", unknown.count()),
            ("guesses-unlisted", self.unlisted_guesses()),
        ] {
            sentences.extend((n > 0).then(|| phrase!(id, n = n)));
        }
        self.t.join(&sentences, "between-sentences")
    }

    fn clicks(
        &self,
        &Clicks {
            left,
            right,
            chords,
        }: &Clicks,
    ) -> String {
        self.t.say(&phrase!(
            "clicks-count",
            left = left,
            right = right,
            chords = chords
        ))
    }

    fn name(&self, mv: &Move) -> String {
        let place = self.t.place(mv.cell, self.cols);
        self.t.say(&phrase!("move-at", n = mv.ply, place = place))
    }

    fn alternative(&self, risk: &Risk) -> String {
        let place = self.t.place(risk.safest, self.cols);
        let least = words::percent(risk.least);
        self.t.say(&match least {
            0 => phrase!("guess-needless", place = place),
            _ if least < words::percent(risk.taken) => {
                phrase!("guess-bold", place = place, risk = least)
            }
            _ => phrase!("guess-safest"),
        })
    }

    /// Each kind of move that was made, with their number and the time that went before them.
    fn time_by_kind(&self) -> impl Iterator<Item = (&'static str, usize, Millis)> {
        let totals = KINDS.into_iter().map(|name| {
            let moves = self.moves.iter().filter(|mv| kind(mv) == name);
            (name, moves.clone().count(), moves.map(|mv| mv.took).sum())
        });
        totals.filter(|&(_, count, _)| count > 0)
    }

    fn pauses(&self) -> Vec<&Move> {
        let mut moves = Vec::from_iter(self.moves.iter().filter(|mv| mv.took > 0));
        moves.sort_by_key(|mv| -mv.took);
        moves.truncate(PAUSES_LISTED);
        moves
    }

    fn seconds(&self, millis: &Millis) -> String {
        self.t.say(&phrase!("seconds", time = hundredths(*millis)))
    }
}

//! A tournament's stream. A change in its log sends the tables, and a move only that one board.

use std::collections::VecDeque;
use std::sync::Arc;

use actix_web::web::Data;
use futures_util::stream::{LocalBoxStream, SelectAll, StreamExt, unfold};

use super::open::OpenTournament;
use super::parts;
use super::wall::{self, WallBoard};
use crate::games::Seats;
use crate::sessions::{AnySession, PresenceGuard, Rendering, Signal, Subscription};
use crate::web::context::RequestContext;
use crate::web::diff::hash;
use crate::web::error::HttpError;
use crate::web::response::Response;
use crate::web::sign_outs::SignOuts;
use crate::web::site::Site;
use crate::web::sse;

pub async fn events(request: RequestContext, open: OpenTournament) -> Response {
    sse::open(&request, |_| {
        let streams = open.session.streams();
        let stream = TournamentStream {
            site: request.site.clone(),
            changes: streams.broadcast.subscribe(),
            _present: streams.connect(Seats::NONE),
            sign_outs: SignOuts::of(&request, open.player.as_ref()),
            open,
            unsent: VecDeque::new(),
            me: String::new(),
            wall_round: None,
            wall: Vec::new(),
            moves: SelectAll::new(),
        };
        unfold(stream, async |mut it| {
            Some((it.next().await.transpose()?, it))
        })
    })
}

struct TournamentStream {
    site: Data<Site>,
    open: OpenTournament,
    changes: Subscription,
    _present: PresenceGuard,
    sign_outs: SignOuts,
    unsent: VecDeque<Arc<Rendering>>,
    /// As it was last sent.
    me: String,
    /// Absent until a wall with all its boards has been sent.
    wall_round: Option<Option<usize>>,
    /// Each board with its digest, as it was last sent.
    wall: Vec<(WallBoard, u64)>,
    /// The places in `wall` of the games that have changed.
    moves: SelectAll<LocalBoxStream<'static, usize>>,
}

impl TournamentStream {
    async fn next(&mut self) -> Result<Option<Arc<Rendering>>, HttpError> {
        while self.unsent.is_empty() {
            tokio::select! {
                biased;
                // The page connects again, as whoever it is now.
                () = self.sign_outs.next(&*self.open.session, self.open.player.as_ref()) => return Ok(None),
                signal = self.changes.next() => {
                    match signal {
                        None => return Ok(None),
                        Some(Signal::Ping) => self.unsent.push_back(sse::PING.clone()),
                        Some(Signal::Changed) => self.queue_tables()?,
                    }
                    if self.wall_round != Some(wall::round(&self.open)) {
                        self.queue_wall().await?;
                    }
                }
                Some(place) = self.moves.next() => self.queue_board(place)?,
            }
        }
        Ok(self.unsent.pop_front())
    }

    /// Equal for readers who are sent the same bytes.
    fn cache_key(&self, id: &str, digest: Option<u64>) -> (u64, Option<u64>) {
        (
            hash((id, &self.open.t.code, self.open.access, self.open.symbols)),
            digest,
        )
    }

    fn queue_tables(&mut self) -> Result<(), HttpError> {
        let broadcast = &self.open.session.streams().broadcast;
        let render = || parts::tables(&self.open, true).map(|it| partial("tournament", &it));
        self.unsent
            .push_back(broadcast.render_once(self.cache_key("tournament", None), render)?);
        let me = parts::me(&self.open)?;
        if me != self.me {
            self.unsent.push_back(Arc::new(partial("me", &me)));
            self.me = me;
        }
        Ok(())
    }

    async fn queue_wall(&mut self) -> Result<(), HttpError> {
        let round = wall::round(&self.open);
        // If that fails, the wall stays incomplete, and is tried again with the next ping.
        self.site
            .contests
            .bring_up_to_date(&self.open.session)
            .await;
        let (boards, is_complete) = wall::boards(&self.site, &self.open).await?;
        self.wall_round = is_complete.then_some(round);
        self.moves = boards
            .iter()
            .enumerate()
            .map(|(place, it)| changes_of(it, place))
            .collect();
        // Read first, so that a move during the rendering is sent again rather than missed.
        let digests = Vec::from_iter(boards.iter().map(WallBoard::digest));
        let render = || wall::render(&boards, &self.open).map(|it| partial("wall", &it));
        let key = self.cache_key("wall", Some(hash(&digests)));
        self.unsent.push_back(
            self.open
                .session
                .streams()
                .broadcast
                .render_once(key, render)?,
        );
        self.wall = boards.into_iter().zip(digests).collect();
        Ok(())
    }

    fn queue_board(&mut self, place: usize) -> Result<(), HttpError> {
        let (board, sent) = &self.wall[place];
        let (digest, id) = (board.digest(), format!("wall-{}", board.number));
        if digest != *sent {
            let render = || board.render(&self.open).map(|it| partial(&id, &it));
            let key = self.cache_key(&id, Some(digest));
            self.unsent
                .push_back(board.game.streams().broadcast.render_once(key, render)?);
            self.wall[place].1 = digest;
        }
        Ok(())
    }
}

fn changes_of(board: &WallBoard, place: usize) -> LocalBoxStream<'static, usize> {
    let streams = board.game.streams();
    let following = (streams.broadcast.subscribe(), streams.follow());
    unfold(following, move |mut it| async move {
        it.0.next().await.map(|_| (place, it))
    })
    .boxed_local()
}

/// An event that htmx morphs into the element with that id.
fn partial(id: &str, element: &str) -> Rendering {
    sse::event(
        &format!(r##"<hx-partial hx-target="#{id}" hx-swap="outerMorph">{element}</hx-partial>"##),
        0,
    )
}

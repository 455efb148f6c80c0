//! A session of any kind, as a handler sees it. This is the one dispatch on the kind of game.

use std::ops::Range;
use std::sync::Arc;

use actix_web::web::Bytes;
use async_trait::async_trait;

use super::diff::Diff;
use super::error::HttpError;
use super::form::Fields;
use super::language::Language;
use super::page::{Page, PageParts, Summary};
use super::preferences::Preferences;
use super::tabs::TabOption;
use super::viewer::{RenderContext, Viewer};
use super::web_game::{Download, Reached, WebGame};
use crate::games::{Cost, Game, Millis, Seats};
use crate::limits::{Client, RateLimit};
use crate::sessions::{
    Access, ActError, Actor, AnySession, FromSession, Look, Looker, Session, SessionError,
    Sessions, Snapshot,
};
use crate::store::Header;

/// Where an action leaves the player.
pub enum Acted {
    Here {
        clicked_cell: Option<usize>,
    },
    /// At the place that these view options name.
    At {
        options: Fields,
        clicked_cell: Option<usize>,
    },
    InNextGame {
        play_key: String,
    },
}

/// One position of a playback.
pub struct Frame {
    pub fragment: String,
    pub snapshot: Snapshot,
    /// The moves up to the board shown, and in the whole game.
    pub ply: usize,
    pub moves: usize,
    pub move_times: Option<Range<Millis>>,
}

/// What the registry holds: a game or a contest. Both stand in players' lists.
pub trait SiteSession: AnySession {
    fn summary(&self, seats: Seats, t: &Language) -> Summary;

    fn is_turn_of(&self, _seats: Seats) -> bool {
        false
    }

    fn into_game(self: Arc<Self>) -> Option<Arc<dyn WebSession>> {
        None
    }
}

/// A game, with a page under `/g/{key}`.
#[async_trait]
pub trait WebSession: SiteSession {
    fn has_chat(&self) -> bool;

    /// Picks the game's view options out of a query.
    fn view_options(&self, query: &Fields) -> Result<Fields, HttpError>;

    fn page_options(&self, query: &Fields) -> Result<Fields, HttpError>;

    fn is_open_to_watchers(&self, form: &Fields) -> bool;

    fn pinned(&self, options: &Fields) -> Option<Fields>;

    /// Reads the form as the game's own, and takes its action. `options` are those of the page.
    async fn act(
        self: Arc<Self>,
        sessions: &Arc<Sessions<dyn SiteSession>>,
        actor: Actor,
        form: &Fields,
        options: &Fields,
        me: Preferences,
    ) -> Result<Acted, HttpError>;

    /// Starts another game of the same kind, from the form that starts one.
    async fn create_another(
        &self,
        sessions: &Sessions<dyn SiteSession>,
        actor: &Actor,
        form: &Fields,
        me: &Preferences,
    ) -> Result<Header, HttpError>;

    async fn offer_next_game(
        self: Arc<Self>,
        next: &Header,
        client: Client,
    ) -> Result<(), SessionError>;

    fn look(&self, viewer: &Viewer, looker: &dyn Fn() -> Looker) -> Option<Look>;

    /// The whole fragment, or only what has changed since `base`.
    fn fragment(
        &self,
        viewer: &Viewer,
        base: Option<Arc<Snapshot>>,
    ) -> Result<(String, Snapshot), HttpError>;

    fn playback_frame(
        &self,
        viewer: &Viewer,
        ply: usize,
        since_move: Millis,
        base: Option<Arc<Snapshot>>,
    ) -> Result<Frame, HttpError>;

    /// Also returns the address of the position shown.
    fn page(&self, viewer: &Viewer, parts: PageParts) -> Result<(String, String), HttpError>;

    fn seat_name(&self, seats: Seats, t: &Language) -> Option<String>;

    fn export(
        &self,
        ply: Option<usize>,
        query: &Fields,
        t: &Language,
    ) -> Result<Download, HttpError>;

    fn imported_file(&self) -> Option<Bytes>;
}

impl<G: Game> FromSession<G> for dyn SiteSession
where
    Session<G>: SiteSession,
{
    fn from_session(session: Arc<Session<G>>) -> Arc<Self> {
        session
    }
}

impl<G: WebGame> SiteSession for Session<G> {
    fn summary(&self, seats: Seats, t: &Language) -> Summary {
        with_view(self, seats, None, |view| G::summary(view, t))
    }

    fn is_turn_of(&self, seats: Seats) -> bool {
        with_view(self, seats, None, G::is_your_turn)
    }

    fn into_game(self: Arc<Self>) -> Option<Arc<dyn WebSession>> {
        Some(self)
    }
}

#[async_trait]
impl<G: WebGame> WebSession for Session<G> {
    fn has_chat(&self) -> bool {
        G::HAS_CHAT
    }

    fn view_options(&self, query: &Fields) -> Result<Fields, HttpError> {
        Ok((query.pick::<G::ViewOptions>()?).or(&query.pick::<TabOption>()?))
    }

    fn page_options(&self, query: &Fields) -> Result<Fields, HttpError> {
        G::PAGE_OPTIONS.map_or(Ok(Fields::default()), |pick| pick(query))
    }

    fn is_open_to_watchers(&self, form: &Fields) -> bool {
        with_view(self, Seats::NONE, None, |view| {
            G::is_open_to_watchers(view, form)
        })
    }

    fn pinned(&self, options: &Fields) -> Option<Fields> {
        let pin = || with_view(self, Seats::NONE, None, |view| G::pinned(view, options));
        G::KEEPS_PLACE.then(pin).flatten()
    }

    async fn act(
        self: Arc<Self>,
        sessions: &Arc<Sessions<dyn SiteSession>>,
        actor: Actor,
        form: &Fields,
        options: &Fields,
        mut me: Preferences,
    ) -> Result<Acted, HttpError> {
        if G::SEATED {
            (me.name, me.rank) = (self.mask(&me.name), self.mask(&me.rank));
        }
        let with_place = G::KEEPS_PLACE.then(|| form.or(options));
        let form = with_place.as_ref().unwrap_or(form);
        let (clicked_cell, mut action) = {
            let form = form.parse()?;
            (G::clicked_cell(&form), G::action(form, &me)?)
        };
        G::prepare(&mut action, actor.browser.as_ref(), &|text| self.mask(text));
        let limit = match G::cost(&action) {
            Cost::Move => RateLimit::Moves,
            Cost::NewGame => RateLimit::Games,
            Cost::Review => RateLimit::Imports,
        };
        actor.client.spend(limit, 1)?;
        if G::KEEPS_PLACE {
            let options = Box::pin(act_and_arrive(&self, sessions, actor, action, form)).await?;
            return Ok(Acted::At {
                options,
                clicked_cell,
            });
        }
        let next_game = sessions.act(self, actor, action).await;
        Ok(match next_game.map_err(refusal::<G>)? {
            None => Acted::Here { clicked_cell },
            Some(play_key) => Acted::InNextGame { play_key },
        })
    }

    async fn create_another(
        &self,
        sessions: &Sessions<dyn SiteSession>,
        actor: &Actor,
        form: &Fields,
        me: &Preferences,
    ) -> Result<Header, HttpError> {
        let (setup, seats) = G::setup(form.parse()?, me)?;
        Ok(sessions.create::<G>(setup, actor, seats).await?)
    }

    async fn offer_next_game(
        self: Arc<Self>,
        next: &Header,
        client: Client,
    ) -> Result<(), SessionError> {
        self.continue_with(next, client).await
    }

    fn look(&self, viewer: &Viewer, looker: &dyn Fn() -> Looker) -> Option<Look> {
        let options = G::HAS_ANALYSIS.then(|| viewer.query.parse().ok())??;
        with_view(self, Seats::NONE, None, |view| {
            G::look(view, &options, &self.analyses, looker())
        })
    }

    fn fragment(
        &self,
        viewer: &Viewer,
        base: Option<Arc<Snapshot>>,
    ) -> Result<(String, Snapshot), HttpError> {
        let options = viewer.query.parse()?;
        with_context(self, viewer, None, base, |view, context| {
            Ok((
                G::fragment(view, &options, &context)?,
                context.diff.snapshot(),
            ))
        })
    }

    fn playback_frame(
        &self,
        viewer: &Viewer,
        ply: usize,
        since_move: Millis,
        base: Option<Arc<Snapshot>>,
    ) -> Result<Frame, HttpError> {
        let options = viewer.query.parse()?;
        with_context(self, viewer, Some(ply), base, |view, mut context| {
            let Summary { ply, moves, .. } = G::summary(view, viewer.t);
            if ply < moves {
                (context.playing_through, context.since_move) = (true, since_move);
            }
            Ok(Frame {
                fragment: G::fragment(view, &options, &context)?,
                snapshot: context.diff.snapshot(),
                ply,
                moves,
                move_times: G::move_times(view),
            })
        })
    }

    fn page(&self, viewer: &Viewer, parts: PageParts) -> Result<(String, String), HttpError> {
        let options = viewer.query.parse()?;
        with_context(
            self,
            viewer,
            parts.query.ply.map(|ply| ply.0),
            None,
            |view, context| {
                let page = Page::new(G::KIND, G::summary(view, viewer.t), context, parts);
                let fragment = G::fragment(view, &options, &page.context)?;
                if page.live {
                    (self.streams().broadcast.snapshots).keep(page.context.diff.snapshot());
                }
                Ok((G::page(view, &options, &page, fragment)?, page.layout.here))
            },
        )
    }

    fn seat_name(&self, seats: Seats, t: &Language) -> Option<String> {
        with_view(self, Seats::NONE, None, |view| G::seat_name(view, seats, t))
    }

    fn export(
        &self,
        ply: Option<usize>,
        query: &Fields,
        t: &Language,
    ) -> Result<Download, HttpError> {
        let started = self.metadata().started;
        with_view(self, Seats::NONE, ply, |view| {
            G::export(view, query, started, t)
        })
    }

    fn imported_file(&self) -> Option<Bytes> {
        with_view(self, Seats::NONE, None, G::imported_file)
    }
}

fn refusal<G: WebGame>(error: ActError<G::Refusal>) -> HttpError {
    match error {
        ActError::Refused(refusal) => G::refusal(refusal),
        ActError::Session(error) => error.into(),
    }
}

/// Takes an action in a game that keeps the reader's place. Returns the view options reached.
pub async fn act_and_arrive<G: WebGame>(
    session: &Arc<Session<G>>,
    sessions: &Arc<Sessions<dyn SiteSession>>,
    actor: Actor,
    action: G::Action,
    form: &Fields,
) -> Result<Fields, HttpError> {
    let acted = sessions.act(session.clone(), actor.clone(), action.clone());
    acted.await.map_err(refusal::<G>)?;
    let reached = with_view(session, Seats::NONE, None, |it| {
        G::reached(it, action, form)
    });
    let Reached { options, follow_up } = reached.ok_or_else(HttpError::internal)?;
    let actor = Actor {
        version: None,
        receipt: None,
        ..actor
    };
    // The action stands, whatever becomes of this.
    let _ = sessions.act(session.clone(), actor, follow_up).await;
    Ok(options.or(&form.pick::<TabOption>().unwrap_or_default()))
}

pub fn with_view<G: WebGame, T>(
    session: &Session<G>,
    seats: Seats,
    ply: Option<usize>,
    show: impl FnOnce(&G::View<'_>) -> T,
) -> T {
    session.read(|state, now| show(&state.game.view(&state.ui.state, seats, ply, now)))
}

/// Calls `show` with the viewer's view of the game, now or after `ply` moves.
fn with_context<G: WebGame, T>(
    session: &Session<G>,
    viewer: &Viewer,
    ply: Option<usize>,
    base: Option<Arc<Snapshot>>,
    show: impl FnOnce(&G::View<'_>, RenderContext) -> T,
) -> T {
    let (header, access) = (session.header(), viewer.access);
    let presence = session.streams().presence();
    session.read(|state, now| {
        let (metadata, seats) = (&state.metadata, state.seats(viewer.player.as_ref()));
        // A run has no seats, and shows its cells only to the play key.
        let is_entrant = access == Access::Play && !G::SEATED && state.game.contest().is_some();
        let view = state.game.view(
            &state.ui.state,
            if is_entrant { Seats::BOTH } else { seats },
            ply,
            now,
        );
        let is_secret = G::is_secret(&view);
        // A run's watch key is published with the standings, and must not lead to later games.
        let next_game = (metadata.next_game.as_ref())
            .filter(|_| access == Access::Play || state.game.contest().is_none());
        let is_player = access == Access::Play && state.is_player(seats);
        let moment = (
            metadata.version,
            state.ui.version,
            G::SEATED.then_some((presence, now.gone)),
        );
        let context = RenderContext {
            t: viewer.t,
            viewer,
            key: access.pick(&header.play_key, &header.watch_key),
            seats,
            has_play_key: access == Access::Play,
            is_player,
            is_secret,
            may_chat: is_player && G::HAS_CHAT,
            your_turn: G::is_your_turn(&view),
            cue: G::cue(&view),
            first_tab: G::first_tab(&view),
            version: metadata.version,
            ui_version: state.ui.version,
            chat: &metadata.chat,
            seat_name: &|seats| G::seat_name(&view, seats, viewer.t),
            next_game: next_game.map(|next| access.pick(&next.play_key, &next.watch_key)),
            presence,
            analyses: &session.analyses,
            // So much changes when a secret ends that the whole fragment is sent.
            diff: Diff::new(base, viewer.cache_key(seats) ^ u64::from(is_secret), moment),
            playing_through: false,
            since_move: 0,
            focus_last: false,
            page_options: Fields::default(),
            best_times: Vec::new(),
        };
        show(&view, context)
    })
}

//! Lists of games. They are made from stored summaries, so they load no game.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use time::{Date, OffsetDateTime};

use super::context::RequestContext;
use super::language::{LANGUAGES, Language};
use super::site::Site;
use super::web_game::local_time;
use super::web_session::SiteSession;
use crate::games::{GameResult, Millis, Seats};
use crate::sessions::{Filter, PlayerGame};
use crate::store::{GameId, StoreError};

pub struct ListedGame {
    pub kind: String,
    pub key: String,
    pub path: String,
    pub at: Millis,
    /// For the player whose list it is.
    pub result: Option<GameResult>,
    pub listing: Listing,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Listing {
    pub detail: String,
    pub status: String,
    pub code: String,
    pub your_turn: bool,
    /// A record opens at its start, so as not to give a solution away.
    pub is_record: bool,
}

/// A game's line in a list, in every language, as it is stored beside the game.
pub fn summarize(session: &dyn SiteSession, seats: Seats) -> serde_json::Value {
    let your_turn = session.is_turn_of(seats);
    let listings = LANGUAGES.iter().map(|t| {
        let summary = session.summary(seats, t);
        let listing = Listing {
            detail: summary.detail,
            status: t.say(&summary.status),
            code: summary.code.into(),
            your_turn,
            is_record: session.is_record(),
        };
        (&t.code, listing)
    });
    serde_json::to_value(HashMap::<_, _>::from_iter(listings)).unwrap_or_default()
}

impl Listing {
    pub fn in_language(summary: &serde_json::Value, t: &Language) -> Listing {
        // It may have been stored before this language was added.
        let listing = summary.get(&t.code).or(summary.get("en"));
        listing
            .and_then(|it| Listing::deserialize(it).ok())
            .unwrap_or_default()
    }

    async fn load(
        site: &Site,
        id: GameId,
        seats: Seats,
        t: &Language,
    ) -> Result<Listing, StoreError> {
        match site.sessions.summary(id, seats).await {
            Ok(summary) => Ok(Listing::in_language(&summary, t)),
            Err(StoreError::Damaged(_) | StoreError::Gone) => Ok(Listing {
                status: t.get("damaged").into(),
                code: "damaged".into(),
                ..Listing::default()
            }),
            Err(error) => Err(error),
        }
    }
}

/// The visitor's games. Those that wait for a move come first, however old they are.
pub async fn own(
    request: &RequestContext,
    filter: Filter<'_>,
    skip: usize,
    most: usize,
) -> Result<Vec<ListedGame>, StoreError> {
    let Some(player) = request.visitor.player() else {
        return Ok(Vec::new());
    };
    let (site, mut listed) = (&request.site, Vec::new());
    for game in site
        .sessions
        .games_of(&player.id, filter, skip, most)
        .await?
    {
        let listing = Listing::load(site, game.id, game.seats(), request.t()).await?;
        // During an upgrade, a server of the first release moves without telling the lists.
        if listing.your_turn != game.is_your_turn() {
            let _ = site.sessions.fill(&player.id, game.id).await;
        }
        let PlayerGame {
            kind,
            play_key: key,
            at,
            result,
            ..
        } = game;
        listed.push(ListedGame {
            path: site.path_of(&kind, &key),
            kind,
            key,
            at,
            result,
            listing,
        });
    }
    Ok(listed)
}

/// As anyone may see them: by their watch keys.
pub async fn public(
    request: &RequestContext,
    games: Vec<PlayerGame>,
) -> Result<Vec<ListedGame>, StoreError> {
    let mut listed = Vec::new();
    for PlayerGame {
        id,
        kind,
        watch_key: key,
        at,
        result,
        ..
    } in games
    {
        let listing = Listing::load(&request.site, id, Seats::NONE, request.t()).await?;
        listed.push(ListedGame {
            path: request.site.path_of(&kind, &key),
            kind,
            key,
            at,
            result,
            listing,
        });
    }
    Ok(listed)
}

impl ListedGame {
    pub fn date(&self) -> Date {
        local_time(self.at).date()
    }

    pub fn ago(&self, t: &Language) -> String {
        let seconds = OffsetDateTime::now_utc().unix_timestamp() - self.at / 1000;
        match usize::try_from(seconds / 60).unwrap_or(0) {
            0 => t.get("just-now").into(),
            minutes @ 1..60 => t.count("minutes-ago", minutes),
            minutes @ 60..1440 => t.count("hours-ago", minutes / 60),
            minutes => t.count("days-ago", minutes / 1440),
        }
    }
}

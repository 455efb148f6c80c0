//! The home page's list of this browser's games. It is made from stored lines, so it loads no game.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use time::OffsetDateTime;

use super::context::RequestContext;
use super::language::{LANGUAGES, Language};
use super::web_session::WebSession;
use crate::games::{Millis, Seats};

const MOST_LISTED: usize = 12;

pub struct RecentGame {
    pub kind: String,
    pub key: String,
    pub ago: String,
    pub listing: Listing,
}

#[derive(Serialize, Deserialize)]
pub struct Listing {
    pub detail: String,
    pub status: String,
    pub your_turn: bool,
    /// A record opens at its start, so as not to give a solution away.
    #[serde(default)]
    pub is_record: bool,
}

/// A game's line in the list, in every language, as it is stored beside the game.
pub fn summarize(session: &dyn WebSession, seats: Seats) -> serde_json::Value {
    let your_turn = session.is_turn_of(seats);
    let listings = LANGUAGES.iter().map(|t| {
        let summary = session.summary(seats, t);
        (
            &t.code,
            Listing {
                detail: summary.detail,
                status: t.say(&summary.status),
                your_turn,
                is_record: session.is_record(),
            },
        )
    });
    serde_json::to_value(HashMap::<_, _>::from_iter(listings)).unwrap_or_default()
}

/// The games that wait for this browser's move come first, however old they are.
pub async fn list(request: &RequestContext) -> Option<Vec<RecentGame>> {
    let (t, browser) = (request.t(), request.visitor.browser()?);
    let games = request
        .site
        .sessions
        .recent(browser, usize::MAX)
        .await
        .ok()?;
    let listed = games.into_iter().filter_map(|game| {
        // It may have been stored before this language was added.
        let listing = game.summary.get(&t.code).or(game.summary.get("en"))?;
        Some(RecentGame {
            listing: Listing::deserialize(listing).ok()?,
            kind: game.header.kind,
            key: game.header.play_key,
            ago: ago(t, game.visited),
        })
    });
    let mut listed = Vec::from_iter(listed);
    listed.sort_by_key(|game| !game.listing.your_turn);
    let waiting = listed.partition_point(|game| game.listing.your_turn);
    listed.truncate(MOST_LISTED.max(waiting));
    Some(listed)
}

fn ago(t: &Language, at: Millis) -> String {
    let seconds = OffsetDateTime::now_utc().unix_timestamp() - at / 1000;
    match usize::try_from(seconds / 60).unwrap_or(0) {
        0 => t.get("just-now").into(),
        minutes @ 1..60 => t.count("minutes-ago", minutes),
        minutes @ 60..1440 => t.count("hours-ago", minutes / 60),
        minutes => t.count("days-ago", minutes / 1440),
    }
}

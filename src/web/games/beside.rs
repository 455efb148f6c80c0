//! What a game's page shows from outside the game's own log.

use super::{race, xiangqi};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::open_game::OpenGame;

/// A race's standings, a puzzle rating, or nothing.
pub async fn beside(request: &RequestContext, game: &OpenGame) -> Result<String, HttpError> {
    Ok(race::beside(request, game).await? + &xiangqi::puzzle::rating_beside(request, game).await?)
}

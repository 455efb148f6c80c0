//! The games of a collection: their list, and the opening explorer.

mod explorer;
mod list;

use askama::Template;
use serde::Deserialize;

use self::explorer::Explorer;
use self::list::List;
use super::board::{Board, Cells};
use super::options::{Style, ViewOptions};
use super::split::split;
use super::words;
use crate::games::xiangqi::Position;
use crate::games::xiangqi::collection::{Entry, Search};
use crate::sessions::Listed;
use crate::store::GameId;
use crate::web::context::RequestContext;
use crate::web::diff::{self as filters, Diff};
use crate::web::error::HttpError;
use crate::web::form::{Clamped, Fields, Line};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::open_game::OpenGame;
use crate::web::response::{Response, html, see_other};

#[derive(Default, Deserialize)]
struct ListQuery {
    q: Option<Line<100>>,
    page: Option<Clamped<1>>,
    #[serde(default)]
    broken: bool,
}

#[derive(Template)]
#[template(path = "xiangqi/listing.html")]
struct ProgressPage<'a> {
    layout: Layout<'a>,
    t: &'a Language,
    game: String,
    listed: usize,
    games: usize,
}

#[derive(Template)]
#[template(path = "xiangqi/games.html")]
struct GamesPage<'a> {
    layout: Layout<'a>,
    t: &'a Language,
    key: &'a str,
    /// The fields that the links keep.
    query: Fields,
    /// What was typed, if that was refused.
    form: Fields,
    list: List<'a>,
    explorer: Option<Explorer>,
    options: ViewOptions,
    style: Style,
    diff: Diff,
}

pub async fn page(request: RequestContext, game: OpenGame) -> Response {
    let (sessions, client, t) = (&request.site.sessions, &request.visitor.client, request.t());
    let (path, typed) = (format!("{}/games", game.path()), request.query());
    let (id, games) = collection_of(&request, &game).await?;
    let title = t.count("collection-of", games);
    let entries = match sessions.collections.list::<Entry>(id, client).await? {
        Listed::Wholly(entries) => entries,
        Listed::Partly(listed) => {
            let page = ProgressPage {
                layout: request.layout(&title, format!("{path}{typed}"), None).await,
                t,
                game: game.path(),
                listed,
                games,
            };
            return Ok(html(page.render()?, None));
        }
    };

    let (asked, mut explorer, error) = match (typed.parse(), Explorer::asked_for(&typed)) {
        (Ok(asked), Ok(explorer)) => (asked, explorer, None),
        (Err(error), _) | (_, Err(error)) => (ListQuery::default(), None, Some(error)),
    };
    let options: ViewOptions = game.viewer.query.parse()?;
    let text = asked.q.map(|it| it.0).unwrap_or_default();
    let broken = if asked.broken { "on" } else { "" };
    let query = Fields::from_iter([("q", text.as_str()), ("broken", broken)])
        .or(&explorer.as_ref().map(Explorer::query).unwrap_or_default())
        .or(&Fields::of(&options));
    if explorer
        .as_ref()
        .is_some_and(|it| it.was_moved_on_the_board)
    {
        return Ok(see_other(&format!("{path}{query}")));
    }

    let search = Search {
        text,
        position: explorer.as_ref().map(|it| it.position.clone()),
        only_broken: asked.broken,
    };
    let searched = entries.clone();
    let found = (sessions.compute(client.clone(), move || search.run(&searched))).await?;
    if let Some(explorer) = &mut explorer {
        explorer.next_moves = found.next_moves;
    }
    let list = List::new(&entries, &found.hits, asked.page.map_or(1, |it| it.0));
    let (header, number) = (game.session.header(), list.page.to_string());
    let here = format!("{path}{}", query.query_with(&[("page", &number)]));
    let page = GamesPage {
        layout: request.layout(&title, here, error.as_ref()).await,
        t,
        key: (game.viewer.access).pick(&header.play_key, &header.watch_key),
        query,
        form: error
            .as_ref()
            .map_or(Fields::default(), |it| typed.refused(it)),
        list,
        explorer,
        options,
        style: Style::new(&options, &game.viewer),
        diff: Diff::new(None, 0, ()),
    };
    Ok(html(page.render()?, error.as_ref()))
}

/// Also tells how many games it holds. A record of the first release holds its whole file, which
/// is made a collection when it is first looked at.
async fn collection_of(
    request: &RequestContext,
    game: &OpenGame,
) -> Result<(GameId, usize), HttpError> {
    if let Some(collection) = game.session.collection() {
        return Ok((collection.id, collection.games));
    }
    let file = game.session.imported_file();
    let split = split(request, &file.ok_or_else(HttpError::no_such_page)?, None).await?;
    let (collections, client) = (&request.site.sessions.collections, &request.visitor.client);
    let id = collections.store(split.parts, client).await?;
    (collections.start_listing::<Entry>(id, client.clone())).await?;
    Ok((id, split.games))
}

impl GamesPage<'_> {
    fn board(&self, explorer: &Explorer) -> Board<'_> {
        Board {
            last: explorer.moves.last().copied(),
            selected: explorer.selected,
            focus: explorer.selected,
            cells: Cells::Submit,
            ..Board::plain(explorer.position.clone(), self.style, &self.diff)
        }
    }

    /// This page with those fields changed. An empty one is left out.
    fn link(&self, changed: &[(&str, &str)]) -> String {
        let is_kept = |(name, _): &(&str, &str)| changed.iter().all(|it| it.0 != *name);
        let fields = changed
            .iter()
            .copied()
            .chain(self.query.iter().filter(is_kept));
        format!("/g/{}/games{}", self.key, Fields::from_iter(fields))
    }

    fn link_to_page(&self, page: usize) -> String {
        format!("{}#games", self.link(&[("page", &page.to_string())]))
    }

    fn link_to_position(&self, place: &Fields) -> String {
        self.link(&["fen", "moves"].map(|name| (name, place.typed(name))))
    }

    fn link_to_explorer(&self) -> String {
        let fen = Position::start().fen();
        self.link(&[("fen", &fen), ("moves", ""), ("broken", "")])
    }

    fn link_to_all(&self) -> String {
        self.link(&["q", "fen", "moves", "broken"].map(|name| (name, "")))
    }

    fn link_to_broken(&self) -> String {
        self.link(&[("broken", "on"), ("q", ""), ("fen", ""), ("moves", "")])
    }

    fn flipped(&self) -> String {
        self.link(&[("flip", if self.options.flip { "" } else { "1" })])
    }
}

//! The page of one day's boards and standings.

use std::collections::{HashMap, HashSet};

use askama::Template;
use time::Date;

use super::calendar::{asked_day, day_of, end_of_day, streak};
use crate::contests::daily::{self, TERMS};
use crate::contests::{DailyBoard, Heat, Lane, Stage, Terms, start_or_release_run};
use crate::games::{RunStatus, lights, mines};
use crate::players::statistics::dated_results;
use crate::players::{AccountName, accounts};
use crate::sessions::Player;
use crate::store;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::Fields;
use crate::web::games::standings::{self, Row};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, html};

const ROWS_SHOWN: usize = 20;
const LONGEST_STREAK: usize = 10_000;

#[derive(Template)]
#[template(path = "daily.html")]
struct DailyPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
    day: Date,
    today: Date,
    minutes_left: usize,
    streak: usize,
    boards: Vec<Board>,
}

#[derive(Default)]
struct Board {
    kind: &'static str,
    detail: String,
    entrants: usize,
    /// Of the runs that have ended.
    rows: Vec<Row>,
    own: Option<Lane>,
}

pub async fn show(request: RequestContext) -> Response {
    render(&request, &request.query(), None).await
}

/// Shows a refusal on the page that sent the form.
pub async fn refuse(request: &RequestContext, form: &Fields, response: Response) -> Response {
    match response {
        Err(error) if !request.visitor.is_htmx => {
            render(request, &form.refused(&error), Some(&error)).await
        }
        response => response,
    }
}

pub fn path(day: Date, today: Date) -> String {
    match day == today {
        true => "/daily".into(),
        false => format!("/daily?day={day}"),
    }
}

async fn render(request: &RequestContext, form: &Fields, error: Option<&HttpError>) -> Response {
    let (t, now) = (request.t(), store::now());
    let today = day_of(now);
    let day = asked_day(form, today)?;
    // A page gives out the cookie, so that two quick presses of Play come from one browser.
    let player = request.visitor.identify();
    let (mut boards, mut wins) = (Vec::new(), HashSet::new());
    for terms in TERMS {
        boards.push(Board::load(request, day, terms, player).await?);
    }
    for category in [mines::DAILY, lights::DAILY] {
        let results =
            dated_results(&*request.site.store, &player.id, category, LONGEST_STREAK).await?;
        // An account can adopt a guest's second try. The day's first comes last, and is kept.
        let first_tries: HashMap<Date, bool> =
            results.map(|(at, is_win)| (day_of(at), is_win)).collect();
        wins.extend(
            first_tries
                .into_iter()
                .filter_map(|(day, is_win)| is_win.then_some(day)),
        );
    }
    let title = match day == today {
        true => t.get("daily").into(),
        false => t.say(&phrase!("daily-of", day = day.to_string())),
    };
    let page = DailyPage {
        layout: request.layout(&title, path(day, today), error).await,
        t,
        form,
        day,
        today,
        minutes_left: ((end_of_day(now, day_of) - now) as usize).div_ceil(60_000),
        streak: streak(&wins, today),
        boards,
    };
    Ok(html(page.render()?, error))
}

impl Board {
    async fn load(
        request: &RequestContext,
        day: Date,
        terms: Terms,
        player: &Player,
    ) -> Result<Board, HttpError> {
        let unplayed = Board {
            kind: terms.kind(),
            detail: standings::board(terms, request.t()),
            ..Board::default()
        };
        let Some((log, _)) = request
            .site
            .sessions
            .open_as::<DailyBoard>(&daily::keys(day, terms).play_key)
            .await?
        else {
            return Ok(unplayed);
        };
        request.site.contests.bring_up_to_date(&log).await;
        let (own, mut board) = log.read(|state, _| {
            let heat = &state.game.heat;
            let own = heat.lane_of(player);
            let board = Board {
                entrants: heat.lanes.len(),
                rows: rows(heat, own),
                own: own.map(|lane| heat.lanes[lane].clone()),
                ..unplayed
            };
            (own.filter(|&lane| heat.lanes[lane].is_playing()), board)
        });
        if let Some(lane) = own {
            // The request that entered the player may have been cut off before it started their game.
            let _ = start_or_release_run(&request.site.sessions, &log, 1, lane, false).await;
        }
        for row in &mut board.rows {
            let name = AccountName::parse(&row.entrant.name).filter(|_| row.entrant.is_account);
            if let Some(name) = name
                && accounts::find(&*request.site.store, &name).await?.is_none()
            {
                // A closed account cannot take its name off the list.
                row.entrant.name.clear();
                row.replay = None;
            }
        }
        Ok(board)
    }
}

fn rows(heat: &Heat, own: Option<usize>) -> Vec<Row> {
    let ended = heat
        .ranking(&[])
        .into_iter()
        .filter(|it| it.standing.status != RunStatus::Playing);
    let rows = ended.map(|ranked| {
        let (lane, is_own) = (&heat.lanes[ranked.lane], own == Some(ranked.lane));
        // The game of one who is not listed could name them, in its chat.
        let has_replay = heat.stage == Stage::Settled && (is_own || !lane.entrant.name.is_empty());
        Row {
            entrant: lane.entrant.clone(),
            is_own,
            run: Some((ranked.place, ranked.standing)),
            replay: has_replay.then(|| lane.keys.watch_key.clone()),
            score: None,
        }
    });
    standings::best(rows, ROWS_SHOWN)
}

impl DailyPage<'_> {
    fn own_lanes(&self) -> impl Iterator<Item = &Lane> {
        self.boards.iter().filter_map(|it| it.own.as_ref())
    }

    fn is_listed(&self) -> bool {
        self.own_lanes().any(|it| !it.entrant.name.is_empty())
    }

    fn ends_in(&self) -> String {
        self.t.say(&phrase!(
            "daily-ends-in",
            hours = self.minutes_left / 60,
            minutes = self.minutes_left % 60
        ))
    }

    /// What the reader can pass on. It has times and places, and nothing of the boards.
    fn result(&self) -> Option<String> {
        let line = |board: &Board| {
            let row = board.rows.iter().find(|it| it.is_own)?;
            let (game, result, (place, _)) = (self.t.get(board.kind), row.result(self.t), row.run?);
            Some(self.t.say(&phrase!(
                "daily-result",
                game = game,
                result = result,
                place = place,
                of = board.entrants
            )))
        };
        let mut lines = Vec::from_iter(self.boards.iter().filter_map(line));
        if lines.is_empty() {
            return None;
        }
        lines.extend(
            (self.day == self.today && self.streak > 1)
                .then(|| self.t.count("daily-streak", self.streak)),
        );
        Some(format!(
            "Qipan {}\n{}\n{}/daily",
            self.day,
            lines.join("\n"),
            self.layout.base
        ))
    }
}

//! Starts the runs of a heat, reads how they stand, and releases them, as its reports call for.
//! Each step can be taken twice, or by two servers at once.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::heat::{Heats, Readings, Stage};
use super::puzzle::Puzzle;
use crate::games::lights::Lights;
use crate::games::mines::Mines;
use crate::games::{Contested, Run, RunStatus, Standing};
use crate::jobs::Job;
use crate::sessions::{AnySession, FromSession, Keys, Report, Session, SessionError, Sessions};
use crate::store::StoreError;

const AT_ONCE: usize = 8;

type Result<T> = std::result::Result<T, SessionError>;

/// A registry that can hold the puzzles.
pub trait HoldsRuns: AnySession + FromSession<Mines> + FromSession<Lights> {}

impl<S: ?Sized + AnySession + FromSession<Mines> + FromSession<Lights>> HoldsRuns for S {}

pub(super) async fn act_on<S, C>(
    sessions: &Arc<Sessions<S>>,
    contest: &Arc<Session<C>>,
    reports: &[Report],
) -> Result<()>
where
    S: ?Sized + HoldsRuns + FromSession<C>,
    C: Heats<Job: Job<C::Action>>,
{
    // Even on one server, a report can be read before its change has reached memory.
    contest.catch_up().await?;
    let reported: HashSet<&str> = reports.iter().map(|it| it.play_key.as_str()).collect();
    let wants_all = reported.contains(contest.header().play_key.as_str());
    // The last result closes the heat, which is then settled at once.
    for _ in 0..2 {
        let due = contest.read(|state, _| {
            let (number, heat) = state
                .game
                .last_heat()
                .filter(|(_, it)| it.stage != Stage::Settled)?;
            let is_final = heat.stage == Stage::Closed;
            let is_due = |lane: &usize| {
                is_final || wants_all || reported.contains(heat.lanes[*lane].keys.play_key.as_str())
            };
            let mut lanes = Vec::from_iter((0..heat.lanes.len()).filter(is_due));
            // A released run shows the board, so those under way are stopped first.
            lanes.sort_by_key(|&lane| !heat.lanes[lane].is_playing());
            Some((number, is_final, lanes))
        });
        let Some((heat, is_final, lanes)) = due else {
            break;
        };
        let read = |lane| async move {
            Ok::<_, SessionError>((
                lane,
                start_or_release_run(sessions, contest, heat, lane, is_final).await?,
            ))
        };
        let standings = stream::iter(lanes)
            .map(read)
            .buffer_unordered(AT_ONCE)
            .try_collect()
            .await?;
        let readings = Readings {
            heat,
            standings,
            is_final,
        };
        sessions
            .act_as_server(contest.clone(), C::action(readings))
            .await?;
        if !contest.read(|state, _| {
            state
                .game
                .last_heat()
                .is_some_and(|(_, it)| it.stage == Stage::Closed)
        }) {
            break;
        }
    }
    Ok(())
}

/// Makes sure that the lane has its game, releases that if asked, and tells how it stands.
pub async fn start_or_release_run<S: ?Sized + HoldsRuns, C: Heats<Job: Job<C::Action>>>(
    sessions: &Arc<Sessions<S>>,
    contest: &Session<C>,
    heat: usize,
    lane: usize,
    release: bool,
) -> Result<Standing> {
    let found = contest.read(|state, _| {
        let (_, heat) = state
            .game
            .last_heat()
            .filter(|(number, _)| *number == heat)?;
        Some((heat.puzzle.clone(), heat.lanes.get(lane)?.clone()))
    });
    // Another server has gone on to the next heat.
    let (puzzle, lane) = found.ok_or(SessionError::Stale)?;
    let run = Run {
        contest: contest.header().play_key.clone(),
        began: lane.began,
        is_daily: C::IS_DAILY,
    };
    let standing = match puzzle {
        Puzzle::Mines(board) => {
            start_or_release::<S, Mines>(sessions, &lane.keys, Mines::run_on(board, run), release)
                .await
        }
        Puzzle::Lights(board) => {
            start_or_release::<S, Lights>(sessions, &lane.keys, Lights::run_on(board, run), release)
                .await
        }
    };
    match standing {
        // One damaged game must not hold up the others.
        Err(SessionError::Store(StoreError::Damaged(_))) => Ok(Standing {
            status: RunStatus::Stopped,
            ..Standing::default()
        }),
        standing => standing,
    }
}

async fn start_or_release<S, G>(
    sessions: &Arc<Sessions<S>>,
    keys: &Keys,
    setup: G::Setup,
    release: bool,
) -> Result<Standing>
where
    S: ?Sized + AnySession + FromSession<G>,
    G: Contested<Job: Job<G::Action>>,
{
    let game = sessions.open_or_start::<G>(keys, &[], |_| setup).await?;
    match release {
        true => sessions.act_as_server(game.clone(), G::RELEASE).await?,
        false => game.catch_up().await?,
    }
    Ok(game.read(|state, _| state.game.standing()))
}

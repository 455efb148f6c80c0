//! What each click and button does in Minesweeper.

use rand::Rng;

use super::action::{Action, SearchResult};
use super::event::{Event, Luck};
use super::job::{Job, Task};
use super::layout::Layout;
use super::refusal::Refusal;
use super::setup::Setup;
use super::solver::first_click;
use super::state::{End, Mines};
use super::ui_state::{Advice, UiState};
use super::view::View;
use crate::games::run::release;
use crate::games::{
    Contested, Cost, Decision, Effect, Game, GameResult, Millis, Now, Outcome, Progress, Run,
    Seats, Standing,
};

/// What the results on daily boards are counted under.
pub const DAILY: &str = "daily-mines";

type Decided = Result<Decision<Mines>, Refusal>;

impl Game for Mines {
    const KIND: &'static str = "mines";
    type Setup = Setup;
    type Event = Event;
    type Action = Action;
    type Refusal = Refusal;
    type UiState = UiState;
    type Job = Job;
    type View<'a> = View<'a>;

    fn start(setup: Setup) -> Self {
        Mines::new(setup)
    }

    fn decide(
        &self,
        ui_state: &UiState,
        _: Seats,
        action: Action,
        now: Now,
        rng: &mut dyn Rng,
    ) -> Result<Decision<Self>, Refusal> {
        let mut decision = self.decide_at(ui_state, action, now, rng)?;
        if let (Some(run), Decision::Effect(effect)) = (self.secret_run(), &mut decision)
            && matches!(effect.events[..], [Event::Opened { .. }, ..])
        {
            run.report(effect);
        }
        Ok(decision)
    }

    fn evolve(&mut self, event: Event, at: Millis) {
        self.apply(event, at);
    }

    fn view<'a>(
        &'a self,
        ui_state: &'a UiState,
        viewer: Seats,
        ply: Option<usize>,
        now: Now,
    ) -> View<'a> {
        View::new(self, ui_state, viewer, ply, now)
    }

    fn cost(action: &Action) -> Cost {
        match action {
            Action::Again | Action::Retry => Cost::NewGame,
            _ => Cost::Move,
        }
    }

    fn is_repeatable(&self, event: &Event) -> bool {
        matches!(event, Event::Flagged { on: true, .. } | Event::Undone)
    }

    fn board_version(&self) -> u64 {
        self.board_version
    }

    fn progress(&self) -> Progress {
        let time = self.turns.last().and_then(|turn| turn.time);
        match self.ended {
            // It is nobody's result here.
            _ if self.replay().is_some() => Progress::Ended(Outcome::default()),
            Some(End::Won) => self.ended_with(GameResult::Win, time),
            Some(End::Lost { .. }) => self.ended_with(GameResult::Loss, None),
            Some(End::Unfinished) => Progress::Ended(Outcome::default()),
            None => Progress::Playing(Seats::NONE),
        }
    }

    fn is_record(&self) -> bool {
        self.is_study() || self.replay().is_some()
    }

    fn log_format(setup: &Setup) -> u32 {
        let is_new = matches!(setup, Setup::Replay(_)) || setup.run().is_some();
        if is_new { 3 } else { 1 }
    }

    fn contest(&self) -> Option<&str> {
        Some(&self.setup.run()?.contest)
    }
}

impl Contested for Mines {
    const RELEASE: Action = Action::Release;

    fn run_on(mut board: Setup, new: Run) -> Setup {
        if let Setup::Given { run, .. } = &mut board {
            *run = Some(new);
        }
        board
    }

    fn run(&self) -> Option<&Run> {
        self.setup.run()
    }

    fn standing(&self) -> Standing {
        self.run_standing()
    }
}

impl Mines {
    fn decide_at(
        &self,
        ui_state: &UiState,
        action: Action,
        now: Now,
        rng: &mut dyn Rng,
    ) -> Decided {
        use Action::*;
        let position = &self.field.position;
        match action {
            Dig(cell) | Tap(cell, _) | Flag(cell, _) | Chord(cell)
                if cell >= position.size.cells() =>
            {
                Err(Refusal::NoSuchCell)
            }
            JobDone(board_version, result) if board_version == self.board_version => {
                self.use_result(ui_state, result, now)
            }
            JobDone(_, outdated) => self.decide_at(ui_state, outdated.request(), now, rng),
            Release if self.secret_run().is_some() => Ok(release(self, Event::Released)),
            Release => Ok(Decision::Nothing),
            Hint | Chances | Undo | Again | Retry if self.secret_run().is_some() => {
                Err(Refusal::Withheld)
            }
            Undo if self.setup.run().is_some() => Err(Refusal::Ended),
            Hint | Chances if self.ended.is_some() => Err(Refusal::Ended),
            Hint if self.is_undealt() => {
                let advice = Advice::FirstClick(first_click(position.size));
                self.use_result(ui_state, SearchResult::Hint(Ok(advice)), now)
            }
            Chances if self.is_undealt() => {
                // That the first click is safe is a rule, so to be told so is no help.
                let chances = Some(vec![Some(0.0); position.size.cells()]);
                let hint = ui_state.hint.clone();
                Ok(Decision::ui_state(UiState { hint, chances }, None))
            }
            Hint => Ok(Decision::Work(Job::new(self, Task::Hint))),
            Chances => Ok(Decision::Work(Job::new(self, Task::Chances))),
            Again | Retry if self.replay().is_some() => self.retry(),
            _ if self.replay().is_some() => Err(Refusal::Ended),
            Again => Ok(self.again()),
            _ if self.is_study() => Err(Refusal::Study),
            Retry => self.retry(),
            Undo if self.turns.is_empty() => Err(Refusal::NothingToUndo),
            Undo if self.ended == Some(End::Won) => Err(Refusal::Ended),
            Undo => Ok(Decision::Effect(Effect {
                progress: self.ended.map(|_| Progress::Playing(Seats::NONE)),
                ..Effect::new(vec![Event::Undone])
            })),
            _ if self.ended.is_some() => Err(Refusal::Ended),
            Dig(cell) | Tap(cell, _) | Chord(cell) if self.field.is_open(cell) => {
                Ok(self.dig(cell, None, now))
            }
            Flag(cell, on) | Tap(cell, on) => Ok(self.flag(cell, on)),
            Dig(cell) if !self.field.flagged[cell] => Ok(self.deal_and_dig(cell, now, rng)),
            Dig(_) | Chord(_) => Ok(Decision::Nothing),
        }
    }

    fn flag(&self, cell: usize, on: Option<bool>) -> Decision<Mines> {
        let is_on = self.field.flagged[cell];
        if self.field.is_open(cell) || on == Some(is_on) {
            return Decision::Nothing;
        }
        Decision::event(Event::Flagged { cell, on: !is_on })
    }

    fn use_result(&self, ui_state: &UiState, result: SearchResult, now: Now) -> Decided {
        let mut ui_state = ui_state.clone();
        match result {
            SearchResult::Deal(cell, layout) => {
                let layout = layout.ok_or(Refusal::TooDenseForNoGuess)?;
                return Ok(self.dig(cell, Some(layout), now));
            }
            SearchResult::Luck(click, luck) => return Ok(self.lose(click, luck, now)),
            SearchResult::Hint(hint) => ui_state.hint = Some(hint.map_err(Refusal::Solver)?),
            SearchResult::Chances(chances) => {
                ui_state.chances = Some(chances.map_err(Refusal::Solver)?)
            }
        }
        Ok(Decision::ui_state(
            ui_state,
            (!self.assisted).then_some(Event::Assisted),
        ))
    }

    fn deal_and_dig(&self, cell: usize, now: Now, rng: &mut dyn Rng) -> Decision<Mines> {
        match self.setup {
            Setup::Deal(deal) if self.layout.is_none() && deal.no_guess => {
                Decision::Work(Job::new(self, Task::Deal(cell)))
            }
            Setup::Deal(deal) if self.layout.is_none() => {
                let layout = Layout::random(deal.size, deal.mines, cell, rng);
                self.dig(cell, Some(layout), now)
            }
            _ => self.dig(cell, None, now),
        }
    }

    fn dig(&self, click: usize, dealt: Option<Layout>, now: Now) -> Decision<Mines> {
        let Some(layout) = dealt.as_ref().or(self.layout.as_ref()) else {
            return Decision::Nothing;
        };
        let targets = self.field.targets(click);
        if targets.is_empty() {
            return Decision::Nothing;
        }
        if targets.iter().any(|&cell| layout.is_mine(cell)) {
            return Decision::Work(Job::new(self, Task::Luck(click)));
        }
        let mut cells: Vec<usize> = (targets.iter())
            .flat_map(|&cell| layout.flood(cell, |cell| self.field.is_open(cell)))
            .collect();
        cells.sort_unstable();
        cells.dedup();
        let position = &self.field.position;
        let hidden = position.open.iter().filter(|cell| cell.is_none()).count();
        let won = hidden - cells.len() == position.mines;

        let mut effect = Effect::new(dealt.map(Event::Dealt).into_iter().collect());
        let uptime = Some(now.uptime);
        effect.events.push(Event::Opened {
            click,
            cells,
            uptime,
        });
        if won {
            effect.events.push(Event::Won);
            let reading = self.read_timer(now.wall, uptime);
            let time = reading.filter(|it| it.is_exact).map(|it| it.time);
            effect.progress = Some(self.ended_with(GameResult::Win, time));
        }
        Decision::Effect(effect)
    }

    /// A losing click opens nothing, so the board still shows what the player knew.
    fn lose(&self, click: usize, luck: Luck, now: Now) -> Decision<Mines> {
        let is_mine = |&cell: &usize| self.layout.as_ref().is_some_and(|it| it.is_mine(cell));
        let hit = self.field.targets(click).into_iter().find(is_mine);
        let (cells, uptime) = (Vec::new(), Some(now.uptime));
        let events = vec![
            Event::Opened {
                click,
                cells,
                uptime,
            },
            Event::Lost {
                hit: hit.unwrap_or(click),
                luck,
            },
        ];
        Decision::Effect(Effect {
            progress: Some(self.ended_with(GameResult::Loss, None)),
            ..Effect::new(events)
        })
    }

    /// Only a game that was dealt at a level, and played without help, counts for that level.
    fn ended_with(&self, result: GameResult, time: Option<Millis>) -> Progress {
        let level = match self.setup {
            Setup::Deal(deal) if !self.assisted => deal.level_name(),
            _ => None,
        };
        let is_daily = self.setup.run().is_some_and(|run| run.is_daily);
        Progress::Ended(Outcome {
            result: Some(result),
            category: level.or(is_daily.then_some(DAILY)),
            time: level.and(time),
            no_flags: self.turns.iter().all(|turn| turn.toggled.is_empty()),
            is_rated: false,
        })
    }

    fn again(&self) -> Decision<Mines> {
        let mut setup = (self.setup.settings()).map_or_else(|| self.setup.clone(), Setup::Deal);
        let mut event = None;
        if let Setup::Given { assisted, .. } = &mut setup {
            *assisted = self.assisted || !self.turns.is_empty();
            // The copy could be lost on purpose, to show the mines of this game.
            event = (!self.assisted && self.ended.is_none()).then_some(Event::Assisted);
        }
        Decision::next_game(setup, true, event)
    }

    /// Only after the end: before it, the copy could be lost on purpose to show the mines.
    fn retry(&self) -> Decided {
        let layout = self.layout.clone().filter(|_| self.ended.is_some());
        let layout = layout.ok_or(Refusal::NothingToRetry)?;
        let setup = self.setup.retry(layout, self.first_click())?;
        Ok(Decision::next_game(setup, false, None))
    }
}

#[cfg(test)]
mod tests;

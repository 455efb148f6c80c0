//! Who has solved what. A coach is shown every pupil, and a pupil only themselves.

use askama::Template;

use super::open::OpenHomework;
use crate::contests::homework::Pupil;
use crate::games::xiangqi::Move;
use crate::games::xiangqi::puzzle::{Activity, Help, MOST_WRONG_MOVES, Task};
use crate::web::games::xiangqi::puzzle::words;
use crate::web::language::{Language, Phrase};

/// Of the line that ends in a wrong move.
const PLIES_SHOWN: usize = 5;

#[derive(Template)]
#[template(path = "homework/progress.html")]
struct Results<'a> {
    open: &'a OpenHomework,
    t: &'static Language,
    tasks: &'a [Task],
    rows: Vec<(&'a Pupil, Vec<Work<'a>>)>,
}

/// What one pupil has done in one task.
#[derive(Clone, Default)]
struct Work<'a> {
    is_solved: bool,
    help: Option<Help>,
    /// Each from the task's start.
    wrong: Vec<&'a [Move]>,
}

struct WrongMove {
    /// The last right moves that led to it.
    before: String,
    text: String,
    iccs: Move,
}

impl Work<'_> {
    fn tries(&self) -> usize {
        self.wrong.len() + usize::from(self.is_solved)
    }

    fn status(&self) -> &'static str {
        match self.is_solved {
            true => "solved",
            false if self.wrong.is_empty() && self.help.is_none() => "untried",
            false => "tried",
        }
    }

    fn spoken(&self) -> Phrase {
        match self.status() {
            "solved" => phrase!("solved-at-try", n = self.tries()),
            "tried" => phrase!("unsolved-after", n = self.tries()),
            _ => phrase!("not-tried"),
        }
    }

    fn help_name(&self) -> Option<&'static str> {
        self.help.map(|help| match help {
            Help::Hint => "hint",
            Help::Solution => "solution",
        })
    }
}

fn works(pupil: &Pupil, tasks: usize) -> Vec<Work<'_>> {
    let mut works = vec![Work::default(); tasks];
    for (task, activity) in &pupil.activities {
        match activity {
            Activity::Wrong(moves) => works[*task].wrong.push(moves),
            Activity::Helped(help) => works[*task].help = Some(*help),
            Activity::Solved => works[*task].is_solved = true,
        }
    }
    works
}

pub fn render(open: &OpenHomework) -> askama::Result<String> {
    open.session.read(|state, _| {
        let (homework, tasks) = (&state.game, &*state.game.setup.tasks);
        let shown = match open.is_coach {
            true => Vec::from_iter(&homework.pupils),
            false => Vec::from_iter(open.player.as_ref().and_then(|it| homework.pupil(it))),
        };
        let rows = shown
            .into_iter()
            .map(|it| (it, works(it, tasks.len())))
            .collect();
        Results {
            open,
            t: open.t,
            tasks,
            rows,
        }
        .render()
    })
}

impl Results<'_> {
    fn solved(&self, works: &[Work]) -> usize {
        works.iter().filter(|it| it.is_solved).count()
    }

    /// Each pupil who has made any in that task.
    fn wrong_moves(&self, task: usize) -> Vec<(&Pupil, Vec<WrongMove>)> {
        let write = |moves: &&[Move]| {
            let (earlier, shown) = moves.split_at(moves.len().saturating_sub(PLIES_SHOWN));
            let start = self.tasks[task].start.after_all(earlier);
            let mut written = words::written(start, shown, self.open.notation);
            Some(WrongMove {
                text: written.pop()?,
                before: written.join(" "),
                iccs: *moves.last()?,
            })
        };
        let rows = self
            .rows
            .iter()
            .filter(|(_, works)| !works[task].wrong.is_empty());
        rows.map(|(pupil, works)| (*pupil, works[task].wrong.iter().filter_map(write).collect()))
            .collect()
    }
}

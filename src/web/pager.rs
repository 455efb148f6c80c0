//! The pages of a list whose length is not known, since counting it would cost more than one page.

use askama::Template;
use serde::Deserialize;

use super::form::{Clamped, Fields};
use super::language::Language;

const PAGE_LENGTH: usize = 30;

#[derive(Deserialize)]
pub struct PageNumber {
    page: Option<Clamped<1, 1_000_000>>,
}

#[derive(Template)]
#[template(path = "pager.html")]
pub struct Pager {
    t: &'static Language,
    number: usize,
    has_next: bool,
    /// What the links to other pages must keep.
    kept: Fields,
}

impl Pager {
    /// One more than a page is to be fetched, which tells whether another follows.
    pub const FETCHED: usize = PAGE_LENGTH + 1;

    pub fn new(t: &'static Language, PageNumber { page }: PageNumber, kept: Fields) -> Pager {
        let number = page.map_or(1, |it| it.0);
        Pager {
            t,
            number,
            has_next: false,
            kept,
        }
    }

    pub fn skipped(&self) -> usize {
        (self.number - 1) * PAGE_LENGTH
    }

    /// Cuts what was fetched down to the page.
    pub fn cut<T>(&mut self, mut fetched: Vec<T>) -> Vec<T> {
        self.has_next = fetched.len() > PAGE_LENGTH;
        fetched.truncate(PAGE_LENGTH);
        fetched
    }

    /// The query of the page shown.
    pub fn query(&self) -> String {
        self.link(self.number)
    }

    fn link(&self, number: usize) -> String {
        self.kept.query_with(&[("page", &number.to_string())])
    }
}

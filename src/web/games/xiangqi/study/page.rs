//! The rest of a study's page: the tools, the chapters and the options.

use askama::Template;

use super::options::ViewOptions;
use super::words;
use crate::games::xiangqi::study::{Chapter, MAX_COMMENT, Place, View};
use crate::games::xiangqi::tree::{Annotation, Colour, Mark};
use crate::web::form::Fields;
use crate::web::games::xiangqi::editor::Editor;
use crate::web::games::xiangqi::options::{NOTATIONS, Style};
use crate::web::games::xiangqi::variations::losses;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::page::Page;

/// The marks that have a button, each with the id of its meaning.
const MARKS: [(Mark, &str); 13] = [
    (Mark::GOOD, "mark-good"),
    (Mark::MISTAKE, "mark-mistake"),
    (Mark::BRILLIANT, "mark-brilliant"),
    (Mark::BLUNDER, "mark-blunder"),
    (Mark::INTERESTING, "mark-interesting"),
    (Mark::DUBIOUS, "mark-dubious"),
    (Mark(10), "mark-equal"),
    (Mark(14), "mark-red-slightly"),
    (Mark(15), "mark-black-slightly"),
    (Mark(16), "mark-red-better"),
    (Mark(17), "mark-black-better"),
    (Mark(18), "mark-red-winning"),
    (Mark(19), "mark-black-winning"),
];

#[derive(Template)]
#[template(path = "study/page.html")]
pub struct StudyPage<'a> {
    view: &'a View<'a>,
    options: ViewOptions,
    style: Style,
    page: &'a Page<'a>,
    fragment: String,
    layout: &'a Layout<'a>,
    t: &'a Language,
    asked: Place,
    place: Place,
    chapter: &'a Chapter,
    annotation: &'a Annotation,
}

impl<'a> StudyPage<'a> {
    pub fn new(view: &'a View, options: ViewOptions, page: &'a Page, fragment: String) -> Self {
        let asked = options.asked_place(view);
        let place = view.nearest(asked);
        let chapter = view.chapter(place.chapter);
        StudyPage {
            view,
            options,
            style: options.style(page.context.viewer),
            page,
            fragment,
            layout: &page.layout,
            t: page.layout.t,
            asked,
            place,
            chapter,
            annotation: chapter.tree().annotation(place.node),
        }
    }

    fn is_lost(&self) -> bool {
        self.asked != self.place
    }

    fn node_name(&self, node: usize) -> String {
        words::node_name(self.chapter.tree(), node, self.style.notation, self.t)
    }

    /// The first node of the branch that Undo brings back, with its name.
    fn last_deleted(&self) -> Option<(usize, String)> {
        (self.chapter.last_deleted()).map(|node| (node, self.node_name(node)))
    }

    fn chapter_name(&self, number: &usize) -> String {
        words::chapter_name(*number, self.view.chapter(*number), self.t)
    }

    fn chapter_numbers(&self) -> Vec<usize> {
        self.view.chapters().map(|it| it.0).collect()
    }

    /// What the comment's field begins with, and the revision that it is based on. A comment that
    /// is too long for a form counts as unseen, so that it is added to and never replaced.
    fn draft(&self) -> (&str, String) {
        let (form, stored) = (self.page.form, self.annotation.comment.as_str());
        if form.has("comment") {
            return (form.typed("comment"), form.typed("seen").into());
        }
        match !self.is_lost() && stored.chars().nth(MAX_COMMENT).is_none() {
            true => (stored, self.chapter.revision(self.place.node).to_string()),
            false => ("", u32::MAX.to_string()),
        }
    }

    fn address_with(&self, options: ViewOptions) -> String {
        let tab = Fields::from_iter([("tab", self.page.query.typed("tab"))]);
        format!("{}{}", self.page.path, Fields::of(&options).or(&tab))
    }

    fn editor_link(&self) -> String {
        Editor::link(
            &self.chapter.tree().position(self.place.node),
            self.options.flip,
        )
    }

    fn flipped(&self) -> String {
        let flip = !self.options.flip;
        self.address_with(ViewOptions {
            flip,
            ..self.options
        })
    }

    /// This page without a notation in its address, which would override the preference.
    fn without_notation(&self) -> String {
        self.address_with(ViewOptions {
            notation: None,
            ..self.options
        })
    }
}

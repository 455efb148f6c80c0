//! What the address of a study's page holds: the reader's place, and their way of looking at it.

use serde::{Deserialize, Serialize};

use crate::games::xiangqi::study::{Place, View};
use crate::games::xiangqi::tree::Colour;
use crate::games::xiangqi::{Notation, Point};
use crate::web::form::Within;
use crate::web::games::xiangqi::options::{self, Style, as_digit};
use crate::web::viewer::Viewer;

/// Whether there is such a chapter or node is for the study to say.
pub type Number = Within<0, { u32::MAX as usize }>;
pub type CellNumber = Within<0, { Point::COUNT - 1 }>;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct ViewOptions {
    pub chapter: Option<Number>,
    pub node: Option<Number>,
    pub selected: Option<CellNumber>,
    /// Presses on the board draw in this colour.
    pub pen: Option<Colour>,
    #[serde(
        default,
        skip_serializing_if = "std::ops::Not::not",
        serialize_with = "as_digit"
    )]
    pub flip: bool,
    pub notation: Option<Notation>,
}

pub fn place(chapter: Option<Number>, node: Option<Number>) -> Place {
    Place {
        chapter: chapter.map_or(1, |it| it.0),
        node: node.map_or(0, |it| it.0),
    }
}

impl ViewOptions {
    /// With no place of their own, a reader follows the leader.
    pub fn is_following(&self) -> bool {
        self.chapter.or(self.node).is_none()
    }

    /// It may be gone, or never have been there.
    pub fn asked_place(&self, view: &View) -> Place {
        match self.is_following() {
            true => view.leaders_place(),
            false => place(self.chapter, self.node),
        }
    }

    pub fn at(self, place: Option<Place>, selected: Option<Point>) -> ViewOptions {
        ViewOptions {
            chapter: place.map(|place| Within(place.chapter)),
            node: place.map(|place| Within(place.node)),
            selected: selected.map(|point| Within(point.cell())),
            ..self
        }
    }

    pub fn style(&self, viewer: &Viewer) -> Style {
        let ViewOptions { flip, notation, .. } = *self;
        Style::new(&options::ViewOptions { flip, notation }, viewer)
    }
}

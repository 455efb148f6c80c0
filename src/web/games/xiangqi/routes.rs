//! The routes that only Xiangqi has.

use actix_web::web::{Data, ServiceConfig, resource};

use super::{collection, editor, import, lobby, my_games, puzzle, study};
use crate::games::xiangqi::Xiangqi;
use crate::games::xiangqi::records::MAX_BYTES;
use crate::web::form::UploadLimit;
use crate::web::routes::get;
use crate::web::start;

#[rustfmt::skip]
pub fn configure(config: &mut ServiceConfig) {
    config.service(resource("/xiangqi").post(lobby::seek::start_game).route(get(start::form::<Xiangqi>)));
    config.service(resource("/lobby").route(get(lobby::page)));
    config.service(resource("/lobby/events").app_data(Data::new(lobby::Newest::default())).route(get(lobby::events)));
    config.service(resource("/me/games.pgn").route(get(my_games::download)));
    config.service(resource("/g/{key}/games").route(get(collection::page)));
    config.service(resource("/xiangqi/editor").post(editor::edit).route(get(editor::show)));
    config.service(resource("/xiangqi/puzzle").post(puzzle::create::create).route(get(puzzle::create::form)));
    config.service(resource("/learn").post(puzzle::lessons::start).route(get(puzzle::lessons::page)));
    let upload = UploadLimit(MAX_BYTES);
    config.service(resource("/xiangqi/import").app_data(upload).post(import::import).route(get(start::import_form::<Xiangqi>)));
    let upload = UploadLimit(study::create::MAX_FILE_BYTES);
    config.service(resource("/xiangqi/study").app_data(upload).post(study::create::create).route(get(study::create::form)));
}

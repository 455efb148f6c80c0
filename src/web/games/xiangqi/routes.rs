//! The routes that only Xiangqi has.

use actix_web::web::{ServiceConfig, resource};

use super::{collection, editor, import, study};
use crate::games::xiangqi::Xiangqi;
use crate::games::xiangqi::records::MAX_BYTES;
use crate::web::form::UploadLimit;
use crate::web::routes::{configure_kind, get};
use crate::web::start;

#[rustfmt::skip]
pub fn configure(config: &mut ServiceConfig) {
    configure_kind::<Xiangqi>(config);
    config.service(resource("/g/{key}/games").route(get(collection::page)));
    config.service(resource("/xiangqi/editor").post(editor::edit).route(get(editor::show)));
    let upload = UploadLimit(MAX_BYTES);
    config.service(resource("/xiangqi/import").app_data(upload).post(import::import).route(get(start::import_form::<Xiangqi>)));
    let upload = UploadLimit(study::create::MAX_FILE_BYTES);
    config.service(resource("/xiangqi/study").app_data(upload).post(study::create::create).route(get(study::create::form)));
}

//! Importing a Xiangqi record.

use actix_web::web::Bytes;

use super::files;
use crate::games::xiangqi::Xiangqi;
use crate::limits::RateLimit;
use crate::web::context::RequestContext;
use crate::web::form::{Fields, Form, NoFields};
use crate::web::open_game::OpenGame;
use crate::web::response::Response;
use crate::web::start::{import_with, nothing_to_import, upload_field};

pub async fn import(request: RequestContext, form: Form<NoFields>) -> Response {
    let read = async |file: Option<Bytes>, form: &Fields, origin: Option<&OpenGame>| {
        let file = file.or_else(|| origin?.session.imported_file());
        let file = file.ok_or_else(nothing_to_import)?;
        let (field, form) = (upload_field(form), form.clone());
        request.spend(RateLimit::Imports)?;
        let client = request.visitor.client.clone();
        let setup = (request.site.sessions).compute(client, move || files::import(&file, &form));
        let setup = setup.await?.map_err(|error| error.in_field(field))?;
        Ok((setup, String::new()))
    };
    import_with::<Xiangqi>(&request, form, read).await
}

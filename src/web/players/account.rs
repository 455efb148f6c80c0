//! An account's own page: its password, its data, and deleting it.

use actix_web::HttpResponse;
use actix_web::http::header::ContentDisposition;
use askama::Template;

use super::sign_in::{become_a_guest, new_password};
use crate::limits::RateLimit;
use crate::players::{AccountName, PASSWORD_LENGTHS, Password, all_about};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form, NoFields};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, html, see_other};
use crate::web::visitor::IdentityCookie;

#[derive(Template)]
#[template(path = "players/account.html")]
struct AccountPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    /// Each form, as it was refused.
    password_form: &'a Fields,
    delete_form: &'a Fields,
    was_changed: bool,
}

pub async fn page(request: RequestContext) -> Response {
    if !request.visitor.preferences.is_account() {
        return Ok(see_other("/login?back=/me/account"));
    }
    let empty = &Fields::default();
    render(&request, empty, empty, None).await
}

pub async fn change_password(request: RequestContext, form: Form<NoFields>) -> Response {
    let (name, cookie) = (own_name(&request)?, IdentityCookie::random());
    let changed = async {
        form.value?;
        let passwords = [
            Password::new(form.fields.typed("password")),
            new_password(&form.fields, "new_password")?,
        ];
        Ok(request
            .site
            .sign_in
            .change_password(&request.actor(), &cookie.browser, &name, passwords)
            .await?)
    };
    if let Err(error) = changed.await {
        return render(
            &request,
            &form.fields.refused(&error),
            &Fields::default(),
            Some(&error),
        )
        .await;
    }
    request.visitor.give(&cookie);
    Ok(see_other("/me/account?changed=1"))
}

pub async fn delete(request: RequestContext, form: Form<NoFields>) -> Response {
    let name = own_name(&request)?;
    let deleted = async {
        form.value?;
        let password = Password::new(form.fields.typed("password"));
        Ok(request
            .site
            .sign_in
            .close(&request.actor(), &name, password)
            .await?)
    };
    if let Err(error) = deleted.await {
        return render(
            &request,
            &Fields::default(),
            &form.fields.refused(&error),
            Some(&error),
        )
        .await;
    }
    become_a_guest(&request);
    Ok(see_other("/"))
}

/// A guest can download theirs too.
pub async fn data(request: RequestContext) -> Response {
    request.spend(RateLimit::Imports)?;
    let (site, player) = (&request.site, request.visitor.identify());
    site.sessions.fill_old_games(&player.id).await?;
    let data = all_about(&*site.store, &player.id).await?;
    Ok(HttpResponse::Ok()
        .content_type("application/json")
        .insert_header(ContentDisposition::attachment("qipan-data.json"))
        .body(format!("{data:#}")))
}

fn own_name(request: &RequestContext) -> Result<AccountName, HttpError> {
    let me = &request.visitor.preferences;
    let name = AccountName::parse(&me.name).filter(|_| me.is_account());
    name.ok_or_else(|| HttpError::forbidden(phrase!("not-signed-in")))
}

async fn render(
    request: &RequestContext,
    password_form: &Fields,
    delete_form: &Fields,
    error: Option<&HttpError>,
) -> Response {
    let t = request.t();
    let page = AccountPage {
        layout: request
            .layout(t.get("account"), "/me/account".into(), error)
            .await,
        t,
        password_form,
        delete_form,
        was_changed: request.query().has("changed"),
    };
    Ok(html(page.render()?, error))
}

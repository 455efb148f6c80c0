//! Signing up, in and out.

use askama::Template;

use crate::players::{AccountName, LONGEST_NAME, PASSWORD_LENGTHS, Password, SignInError};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form, NoFields};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::preferences::Preferences;
use crate::web::response::{Response, back_or, html, see_other};
use crate::web::visitor::IdentityCookie;

#[derive(Template)]
#[template(path = "players/sign-in.html")]
struct SignInPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
    is_new: bool,
    /// The query that keeps the way back.
    back: Fields,
}

pub async fn sign_up_form(request: RequestContext) -> Response {
    require_signups(&request)?;
    form_page(&request, true, &request.query(), None).await
}

pub async fn sign_in_form(request: RequestContext) -> Response {
    form_page(&request, false, &request.query(), None).await
}

pub async fn sign_up(request: RequestContext, form: Form<NoFields>) -> Response {
    require_signups(&request)?;
    let cookie = IdentityCookie::random();
    let signed_up = async {
        form.value?;
        let bad_name = || {
            HttpError::unreadable(phrase!("bad-account-name", most = LONGEST_NAME)).in_field("name")
        };
        let name = AccountName::parse(form.fields.typed("name")).ok_or_else(bad_name)?;
        let password = new_password(&form.fields, "password")?;
        let (actor, preferences) = (request.actor(), guest_preferences(&request).encode());
        Ok(request
            .site
            .sign_in
            .sign_up(&actor, &cookie.browser, &name, password, preferences)
            .await?)
    };
    answer(
        &request,
        true,
        &form.fields,
        signed_up.await.map(|()| &cookie),
    )
    .await
}

pub async fn sign_in(request: RequestContext, form: Form<NoFields>) -> Response {
    let cookie = IdentityCookie::random();
    let signed_in = async {
        form.value?;
        let name = AccountName::parse(form.fields.typed("name")).ok_or(SignInError::Wrong)?;
        let (actor, password) = (
            request.actor(),
            Password::new(form.fields.typed("password")),
        );
        let merge = |own: &str| {
            Fields::decode(own.as_bytes())
                .or(&guest_preferences(&request))
                .encode()
        };
        Ok(request
            .site
            .sign_in
            .sign_in(&actor, &cookie.browser, &name, password, merge)
            .await?)
    };
    answer(
        &request,
        false,
        &form.fields,
        signed_in.await.map(|()| &cookie),
    )
    .await
}

/// A guest keeps their cookie, since nothing else holds their seats.
pub async fn sign_out(request: RequestContext) -> Response {
    if request.visitor.preferences.is_account() {
        request.site.sign_in.sign_out(&request.actor()).await?;
        become_a_guest(&request);
    }
    Ok(see_other("/"))
}

/// Of the account, only the language stays in the browser.
pub fn become_a_guest(request: &RequestContext) {
    let visitor = &request.visitor;
    visitor.give(&IdentityCookie::random());
    visitor.remember(&Preferences {
        language: visitor.preferences.language,
        ..Preferences::default()
    });
}

pub fn new_password(form: &Fields, field: &str) -> Result<Password, HttpError> {
    let (least, most) = PASSWORD_LENGTHS.into_inner();
    let bad_length = || {
        HttpError::unreadable(phrase!("bad-password-length", least = least, most = most))
            .in_field(field)
    };
    Some(Password::new(form.typed(field)))
        .filter(Password::has_good_length)
        .ok_or_else(bad_length)
}

fn require_signups(request: &RequestContext) -> Result<(), HttpError> {
    match request.site.has_signups {
        true => Ok(()),
        false => Err(HttpError::forbidden(phrase!("no-signups"))),
    }
}

/// One account's never pass to another.
fn guest_preferences(request: &RequestContext) -> Fields {
    let guest = Some(&request.visitor.preferences).filter(|it| !it.is_account());
    Fields::decode(
        guest
            .map(Preferences::encode)
            .unwrap_or_default()
            .as_bytes(),
    )
}

async fn answer(
    request: &RequestContext,
    is_new: bool,
    form: &Fields,
    cookie: Result<&IdentityCookie, HttpError>,
) -> Response {
    match cookie {
        Ok(cookie) => {
            request.visitor.give(cookie);
            Ok(see_other(back_or(form.typed("back"), "/")))
        }
        Err(error) => form_page(request, is_new, &form.refused(&error), Some(&error)).await,
    }
}

async fn form_page(
    request: &RequestContext,
    is_new: bool,
    form: &Fields,
    error: Option<&HttpError>,
) -> Response {
    let t = request.t();
    let (title, path) = if is_new {
        ("sign-up", "/signup")
    } else {
        ("sign-in", "/login")
    };
    let is_form = |back: &str| back.starts_with("/signup") || back.starts_with("/login");
    let back = Fields::from_iter(
        Some(("back", back_or(form.typed("back"), ""))).filter(|(_, it)| !is_form(it)),
    );
    let layout = request
        .layout(t.get(title), format!("{path}{back}"), error)
        .await;
    Ok(html(
        SignInPage {
            layout,
            t,
            form,
            is_new,
            back,
        }
        .render()?,
        error,
    ))
}

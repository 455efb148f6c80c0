//! One request with who sent it, and the few ways of answering.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::http::StatusCode;
use actix_web::http::header::{
    CONTENT_TYPE, HeaderName, HeaderValue, LOCATION, RETRY_AFTER, SET_COOKIE,
};
use actix_web::web::Data;
use actix_web::{Error, FromRequest, HttpRequest, HttpResponse};
use askama::Template;

use super::Site;
use super::assets::Assets;
use super::fields::Fields;
use super::language::{LANGUAGES, Language};
use super::limits::{Client, Spending};
use super::problem::Problem;
use super::visitor::{Preferences, Visitor};

const HX_REQUEST: HeaderName = HeaderName::from_static("hx-request");

pub type Reply = Result<HttpResponse, Problem>;

pub struct Call {
    pub site: Data<Site>,
    pub request: HttpRequest,
    pub visitor: Visitor,
    pub query: Fields,
    pub client: Option<Client>,
}

impl FromRequest for Call {
    type Error = Error;
    type Future = Ready<Result<Call, Error>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let site = Data::<Site>::extract(request).into_inner();
        ready(site.map(|site| Call::new(site, request.clone())))
    }
}

/// What the layout around every page needs.
pub struct Shell<'a> {
    pub t: &'static Language,
    pub assets: &'a Assets,
    pub me: &'a Preferences,
    pub title: String,
    /// Where a change of preferences leads back to.
    pub here: String,
    pub problem: Option<String>,
}

impl Shell<'_> {
    pub fn other_languages(&self) -> impl Iterator<Item = &'static Language> {
        LANGUAGES
            .iter()
            .filter(|language| language.code != self.t.code)
    }
}

#[derive(Template)]
#[template(path = "problem.html")]
struct ProblemPage<'a> {
    shell: Shell<'a>,
    t: &'static Language,
}

#[derive(Template)]
#[template(source = r#"<p class="problem">{{ text }}</p>"#, ext = "html")]
struct ProblemFragment {
    text: String,
}

impl Call {
    pub fn new(site: Data<Site>, request: HttpRequest) -> Call {
        Call {
            visitor: Visitor::new(&request),
            query: Fields::parse(request.query_string().as_bytes()),
            client: site.limits.client(site.address.client(&request)),
            site,
            request,
        }
    }

    pub fn t(&self) -> &'static Language {
        self.visitor.language
    }

    pub fn is_htmx(&self) -> bool {
        self.request
            .headers()
            .get(HX_REQUEST)
            .is_some_and(|value| value == "true")
    }

    pub fn spend(&self, spending: Spending) -> Result<(), Problem> {
        self.site.limits.spend(self.client, spending)
    }

    pub fn shell(&self, title: String, here: String, problem: Option<&Problem>) -> Shell<'_> {
        Shell {
            t: self.t(),
            assets: &self.site.assets,
            me: &self.visitor.preferences,
            title,
            here,
            problem: problem.map(|problem| self.t().say(&problem.phrase)),
        }
    }

    /// Sends the whole window to another page.
    pub fn go_to(&self, path: &str) -> HttpResponse {
        if self.is_htmx() {
            HttpResponse::Ok()
                .insert_header(("hx-redirect", path))
                .finish()
        } else {
            see_other(path)
        }
    }

    /// Words a refusal, and sets the cookies of a success.
    pub fn finish(&self, reply: Reply) -> HttpResponse {
        let mut response = reply.unwrap_or_else(|problem| self.refuse(&problem));
        if response.status().as_u16() < 400 {
            let cookies = self
                .visitor
                .set_cookies(|| self.site.address.is_https(&self.request));
            for cookie in cookies.filter_map(|cookie| HeaderValue::try_from(cookie).ok()) {
                response.headers_mut().append(SET_COOKIE, cookie);
            }
        }
        response
    }

    fn refuse(&self, problem: &Problem) -> HttpResponse {
        let t = self.t();
        let text = t.say(&problem.phrase);
        let body = if self.is_htmx() {
            ProblemFragment { text }.render()
        } else {
            let shell = self.shell(text, "/".into(), None);
            ProblemPage { shell, t }.render()
        };
        html(body.unwrap_or_default(), Some(problem))
    }
}

/// A page or a fragment, with the status of the problem that it tells of, if any.
pub fn html(mut body: String, problem: Option<&Problem>) -> HttpResponse {
    let mut response =
        HttpResponse::build(problem.map_or(StatusCode::OK, |problem| problem.status));
    response.insert_header((
        CONTENT_TYPE,
        HeaderValue::from_static("text/html; charset=utf-8"),
    ));
    if problem.is_some_and(Problem::is_temporary) {
        response.insert_header((RETRY_AFTER, 2));
    }
    // actix copies a body that has room to spare, and sends any other from where it is.
    body.shrink_to_fit();
    response.body(body)
}

pub fn see_other(path: &str) -> HttpResponse {
    HttpResponse::SeeOther()
        .insert_header((LOCATION, path))
        .finish()
}

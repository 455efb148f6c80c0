//! Everything HTTP: routes, pages, streams, identity, limits and languages.

#[macro_use]
mod language;

mod address;
mod assets;
mod best;
mod call;
mod fields;
mod front;
mod games;
mod guard;
mod home;
mod limits;
mod metrics;
mod page;
mod play;
mod problem;
mod scene;
mod start;
mod stream;
mod visitor;

use std::net::SocketAddr;
use std::sync::Arc;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::{Compress, from_fn};
use actix_web::web::{self, Data};
use actix_web::{App, Error, HttpResponse};

use self::play::Route;
use crate::sessions::{Kind, Sessions};
use crate::settings::Settings;

/// What every request can reach.
pub struct Site {
    pub address: address::Address,
    sessions: Arc<Sessions>,
    assets: assets::Assets,
    limits: limits::Limits,
    metrics: Option<metrics::Metrics>,
}

impl Site {
    pub fn new(settings: Settings, listening: SocketAddr, sessions: Arc<Sessions>) -> Site {
        Site {
            address: address::Address::new(&settings, listening),
            sessions,
            limits: limits::Limits::new(&settings),
            metrics: settings.metrics.then(metrics::Metrics::new),
            assets: assets::Assets::new(settings.assets),
        }
    }
}

pub fn kinds() -> Vec<Kind> {
    games::ALL.iter().map(|game| (game.kind)()).collect()
}

pub fn app(
    site: Data<Site>,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody>,
        Error = Error,
        InitError = (),
    >,
> {
    let get = |route| web::get().to(move |call, body| play::serve(route, call, body));
    let post = |route| web::post().to(move |call, body| play::serve(route, call, body));
    let head = |route| web::head().to(move |call, body| play::serve(route, call, body));
    let at = web::resource;
    App::new()
        .service(at("/healthz").to(health))
        .service(
            at("/g/{key}/move")
                .route(post(Route::Move))
                .route(get(Route::Back)),
        )
        .service(
            at("/g/{key}")
                .route(get(Route::Page))
                .route(head(Route::Page)),
        )
        .service(at("/g/{key}/events").route(get(Route::Events)))
        .service(
            at("/g/{key}/chat")
                .route(post(Route::Chat))
                .route(get(Route::Back)),
        )
        .service(at("/g/{key}/turn").route(get(Route::Turn)))
        .service(at("/g/{key}/export").route(get(Route::Export)))
        .service(at("/g/{key}/qr").route(get(Route::Qr)))
        .service(
            at("/g/{key}/seat/{seat}")
                .route(get(Route::Seat))
                .route(post(Route::TakeSeat)),
        )
        .configure(|routes| games::ALL.iter().for_each(|game| (game.mount)(routes)))
        .service(at("/").get(home::home).head(home::home))
        .service(at("/me").post(home::set_preferences).get(home::home))
        .service(at("/me/best").get(best::serve))
        .service(at("/metrics").get(metrics::serve))
        .configure(|routes| site.assets.mount(routes))
        .default_service(web::to(home::not_found))
        .app_data(site)
        .wrap(from_fn(guard::guard))
        .wrap(Compress::default())
}

async fn health(site: Data<Site>) -> HttpResponse {
    if site.sessions.is_healthy() {
        HttpResponse::Ok().content_type("text/plain").body("ok\n")
    } else {
        let mut response = HttpResponse::ServiceUnavailable();
        response
            .insert_header(("retry-after", 2))
            .content_type("text/plain");
        response.body("the database is failing\n")
    }
}

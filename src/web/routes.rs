//! Every route that the games have in common, and its handler.

use actix_web::guard::{Any, Get, Head};
use actix_web::web::{self, ServiceConfig, resource};
use actix_web::{FromRequest, Handler, Responder, Route};

use super::form::UploadLimit;
use super::players::{account, blocks, my_games, profile, sign_in, statistics};
use super::site::Site;
use super::web_game::WebGame;
use super::{best_times, game, home, start, status};

#[rustfmt::skip]
pub fn configure(config: &mut ServiceConfig, site: &Site) {
    config
        .service(resource("/g/{key}/move").post(game::act).route(get(game::back_to_page)))
        .service(resource("/g/{key}").post(start::create_after).route(get(game::page)))
        .service(resource("/g/{key}/events").route(get(game::events)))
        .service(resource("/g/{key}/playback").route(get(game::playback)))
        .service(resource("/g/{key}/chat").post(game::chat).route(get(game::back_to_page)))
        .service(resource("/g/{key}/turn").route(get(game::turn)))
        .service(resource("/g/{key}/export").route(get(game::export)))
        .service(resource("/g/{key}/qr").route(get(game::qr)))
        .service(resource("/g/{key}/seat/{seat}").post(game::take_seat).route(get(game::seat_form)))
        .service(resource("/g/{key}/seat/{seat}/qr").route(get(game::seat_qr)))
        .service(resource("/").route(get(home::page)))
        .service(resource("/me").post(home::set_preferences).route(get(home::page)))
        .service(resource("/me/best").route(get(best_times::fragment)))
        .service(resource("/me/games").post(my_games::hide).route(get(my_games::page)))
        .service(resource("/me/waiting").route(get(my_games::count_waiting)))
        .service(resource("/me/stats").route(get(statistics::page)))
        .service(resource("/me/blocks").post(blocks::change).route(get(blocks::page)))
        .service(resource("/me/account").route(get(account::page)))
        .service(resource("/me/password").post(account::change_password).route(get(account::page)))
        .service(resource("/me/delete").post(account::delete).route(get(account::page)))
        .service(resource("/me/data").route(get(account::data)))
        .service(resource("/signup").post(sign_in::sign_up).route(get(sign_in::sign_up_form)))
        .service(resource("/login").post(sign_in::sign_in).route(get(sign_in::sign_in_form)))
        .service(resource("/logout").post(sign_in::sign_out).route(get(account::page)))
        .service(web::redirect("/.well-known/change-password", "/me/account"))
        .service(resource("/players").route(get(profile::leaderboard)))
        .service(resource("/players/{name}").route(get(profile::page)))
        .service(resource("/healthz").to(status::health))
        .service(resource("/metrics").route(get(status::metrics)))
        .default_service(web::to(status::not_found));
    site.kinds.iter().for_each(|kind| (kind.routes)(config));
    site.assets.mount(config);
}

/// The routes that each kind of game has under its own name.
#[rustfmt::skip]
pub fn configure_kind<G: WebGame>(config: &mut ServiceConfig) {
    let at = |path| resource(format!("/{}{path}", G::KIND));
    config.service(at("").post(start::create::<G>).route(get(start::form::<G>)));
    if let Some(limit) = G::IMPORT_BYTES.map(UploadLimit) {
        config.service(at("/import").app_data(limit).post(start::import::<G>).route(get(start::import_form::<G>)));
    }
}

/// GET, and HEAD with it.
pub fn get<Args: FromRequest + 'static>(
    handler: impl Handler<Args, Output: Responder + 'static>,
) -> Route {
    web::route().guard(Any(Get()).or(Head())).to(handler)
}

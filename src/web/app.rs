//! Puts the application together: its state, routes and middleware.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::{Compress, from_fn};
use actix_web::web::Data;
use actix_web::{App, Error};

use super::address::Address;
use super::assets::Assets;
use super::metrics::Metrics;
use super::site::Site;
use super::{game_list, games, middleware, routes};
use crate::contests::Runner;
use crate::jobs::Pools;
use crate::players::{Identities, Lobby, SignIn, StoredRoster};
use crate::sessions::{Options, Sessions};
use crate::settings::Settings;
use crate::store::{Store, StoreError};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const KEEP_UNPLAYED_DAYS: u32 = 7;

pub async fn site(
    settings: Settings,
    listening: SocketAddr,
    store: Arc<dyn Store>,
    pools: Pools,
) -> Result<Data<Site>, StoreError> {
    let kinds = games::all();
    let options = Options {
        loaders: kinds.iter().map(|kind| (kind.loader)()).collect(),
        roster: Arc::new(StoredRoster(store.clone())),
        summarize: game_list::summarize,
        idle: Duration::from_secs(settings.idle_seconds),
        keep_unplayed: DAY * KEEP_UNPLAYED_DAYS,
        keep_played: settings.keep_days.map(|days| DAY * days),
    };
    let identities = Identities::start(store.clone());
    let passwords = pools.passwords.clone();
    let sessions = Sessions::new(store.clone(), pools, options).await?;
    Ok(Data::new(Site {
        contests: Runner::start(sessions.clone(), store.clone()),
        sessions,
        sign_in: SignIn::new(
            store.clone(),
            identities.clone(),
            passwords,
            !settings.no_rate_limit,
        ),
        identities,
        has_signups: !settings.no_signups,
        lobby: (!settings.no_lobby).then(|| Lobby::new(store.clone())),
        store,
        choice_pickers: kinds.iter().filter_map(|kind| kind.preferences).collect(),
        kinds,
        address: Address::new(&settings, listening),
        limits: (!settings.no_rate_limit).then(Arc::default),
        metrics: settings.metrics.then(Metrics::new),
        assets: Assets::new(settings.assets),
    }))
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
    App::new()
        .configure(|config| routes::configure(config, &site))
        .app_data(site)
        .wrap(from_fn(middleware::around_every_request))
        .wrap(Compress::default())
}

#[cfg(test)]
mod tests {
    use actix_web::{body, rt, test, web};
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn a_panic_in_a_handler_is_answered_as_a_fault_of_the_server() {
        async fn panics() -> &'static str {
            panic!("as asked")
        }
        rt::System::new().block_on(async {
            let flags = Settings::augment_args(Command::new("qipan")).get_matches_from(["qipan"]);
            let settings = Settings::from_arg_matches(&flags).unwrap();
            let (store, pools) = (crate::store::open(":memory:").await, Pools::start(None));
            let site = site(
                settings,
                ([127, 0, 0, 1], 0).into(),
                store.unwrap(),
                pools.unwrap(),
            );
            let app = app(site.await.unwrap()).route("/panic", web::get().to(panics));
            let app = test::init_service(app).await;
            let request = test::TestRequest::get().uri("/panic").to_request();
            let answer = test::try_call_service(&app, request)
                .await
                .err()
                .unwrap()
                .error_response();
            assert_eq!(answer.status(), 500);
            let page = body::to_bytes(answer.into_body()).await.unwrap();
            assert!(
                str::from_utf8(&page)
                    .unwrap()
                    .contains(r#"data-code="server-fault""#)
            );
        });
    }
}

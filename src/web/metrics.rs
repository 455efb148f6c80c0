//! Prometheus metrics, served only with `--metrics`.

use std::time::Duration;

use actix_web::HttpResponse;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::call::Call;
use super::home::not_found;

pub struct Metrics {
    requests: Family<[(&'static str, String); 2], Counter>,
    seconds: Histogram,
    pub renderings: Counter,
}

impl Metrics {
    pub fn new() -> Metrics {
        Metrics {
            requests: Family::default(),
            seconds: Histogram::new(exponential_buckets(0.000_25, 4.0, 8)),
            renderings: Counter::default(),
        }
    }

    pub fn count_request(&self, route: String, status: u16, took: Duration) {
        self.requests
            .get_or_create(&[("route", route), ("status", status.to_string())])
            .inc();
        self.seconds.observe(took.as_secs_f64());
    }
}

pub async fn serve(call: Call) -> HttpResponse {
    let Some(metrics) = &call.site.metrics else {
        return not_found(call).await;
    };
    let census = call.site.sessions.census();
    let mut registry = Registry::with_prefix("qipan");
    registry.register("requests", "Requests answered", metrics.requests.clone());
    registry.register("request_seconds", "Time to answer", metrics.seconds.clone());
    registry.register(
        "stream_renderings",
        "Fragments rendered for streams",
        metrics.renderings.clone(),
    );
    registry.register(
        "changes",
        "Changes stored",
        ConstCounter::new(census.changes),
    );
    for (name, help, count) in [
        ("games_in_memory", "Games in memory", census.games),
        ("streams", "Open streams", census.streams),
        (
            "puzzle_jobs_waiting",
            "Solver jobs and imports in the queue",
            census.puzzle_jobs,
        ),
        ("searches_waiting", "Searches in the queue", census.searches),
    ] {
        registry.register(name, help, ConstGauge::new(count as i64));
    }
    let mut text = String::new();
    match encode(&mut text, &registry) {
        Ok(()) => HttpResponse::Ok()
            .content_type("application/openmetrics-text; version=1.0.0; charset=utf-8")
            .body(text),
        Err(_) => HttpResponse::InternalServerError().finish(),
    }
}

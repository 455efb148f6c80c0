//! Prometheus metrics, served only with `--metrics`.

use std::fmt;
use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::sessions::Stats;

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

    pub fn encode(&self, stats: &Stats) -> Result<String, fmt::Error> {
        let mut registry = Registry::with_prefix("qipan");
        registry.register("requests", "Requests answered", self.requests.clone());
        registry.register("request_seconds", "Time to answer", self.seconds.clone());
        registry.register(
            "stream_renderings",
            "Fragments rendered for streams",
            self.renderings.clone(),
        );
        registry.register(
            "changes",
            "Changes stored",
            ConstCounter::new(stats.changes),
        );
        for (name, help, count) in [
            ("games_in_memory", "Games in memory", stats.games),
            ("streams", "Open streams", stats.streams),
            (
                "puzzle_jobs_waiting",
                "Solver jobs and imports in the queue",
                stats.solver_jobs,
            ),
            ("searches_waiting", "Searches in the queue", stats.searches),
        ] {
            registry.register(name, help, ConstGauge::new(count as i64));
        }
        let mut text = String::new();
        encode(&mut text, &registry).map(|()| text)
    }
}

//! A browser as the server sees it: a cookie jar that sends forms and reads HTML.

use std::io::{BufRead, BufReader, Lines};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use reqwest::blocking::multipart::{Form, Part};
use reqwest::blocking::{RequestBuilder, Response};
use reqwest::cookie::Jar;
use reqwest::header::HeaderMap;
use reqwest::redirect::Policy;
use scraper::{ElementRef, Html, Selector};

use crate::server::{LONG_PATIENCE, PATIENCE, Server};

const PUSH_PATIENCE: Duration = Duration::from_secs(10);

pub type Fields<'a> = &'a [(&'a str, &'a str)];

#[derive(Clone)]
pub struct Client {
    http: reqwest::blocking::Client,
    url: String,
    headers: Vec<(String, String)>,
}

impl Client {
    pub fn new(server: &Server) -> Client {
        Client::build(
            server,
            reqwest::blocking::Client::builder().cookie_provider(Arc::new(Jar::default())),
        )
    }

    pub fn without_cookies(server: &Server) -> Client {
        Client::build(server, reqwest::blocking::Client::builder())
    }

    fn build(server: &Server, builder: reqwest::blocking::ClientBuilder) -> Client {
        // A kept connection would outlive a restart of the server.
        let builder = builder
            .no_proxy()
            .redirect(Policy::none())
            .timeout(PATIENCE)
            .pool_max_idle_per_host(0);
        Client {
            http: builder.build().unwrap(),
            url: server.url.clone(),
            headers: Vec::new(),
        }
    }

    /// The same cookies, sent to another server.
    pub fn at(&self, server: &Server) -> Client {
        Client {
            url: server.url.clone(),
            ..self.clone()
        }
    }

    pub fn with_header(&self, name: &str, value: &str) -> Client {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let request = self
            .http
            .request(method.parse().unwrap(), format!("{}{path}", self.url));
        self.headers.iter().fold(request, |request, (name, value)| {
            request.header(name, value)
        })
    }

    pub fn get(&self, path: &str) -> Answer {
        Answer::to(self.request("GET", path))
    }

    pub fn post(&self, path: &str, fields: Fields) -> Answer {
        Answer::to(self.request("POST", path).form(fields))
    }

    pub fn upload(&self, path: &str, file: &[u8]) -> Answer {
        let form = Form::new().part(
            "file",
            Part::bytes(file.to_vec()).file_name("<b>\"game\".txt"),
        );
        Answer::to(
            self.request("POST", path)
                .multipart(form)
                .timeout(LONG_PATIENCE),
        )
    }

    /// Starts a game, and returns its path.
    pub fn start(&self, kind: &str, fields: Fields) -> String {
        self.post(&format!("/{kind}"), fields).location()
    }

    /// Posts to `/move` as htmx does.
    pub fn send(&self, game: &str, fields: Fields) -> Answer {
        self.with_header("HX-Request", "true")
            .post(&format!("{game}/move"), fields)
    }

    pub fn click(&self, game: &str, cell: usize) -> Answer {
        self.send(game, &[("cell", &cell.to_string())])
    }

    pub fn act(&self, game: &str, action: &str) -> Answer {
        self.send(game, &[("action", action)])
    }

    pub fn type_move(&self, game: &str, text: &str) -> Answer {
        self.send(game, &[("move", text)])
    }

    pub fn say(&self, game: &str, text: &str) -> Answer {
        self.with_header("HX-Request", "true")
            .post(&format!("{game}/chat"), &[("text", text)])
    }

    pub fn stream(&self, game: &str) -> Stream {
        self.try_stream(game).expect("the stream did not open")
    }

    pub fn try_stream(&self, game: &str) -> Option<Stream> {
        self.stream_at(&format!("{game}/events"))
    }

    pub fn stream_at(&self, path: &str) -> Option<Stream> {
        let response = self.request("GET", path).send().ok()?;
        (response.status() == 200).then(|| Stream {
            lines: Arc::new(Mutex::new(BufReader::new(response).lines())),
            patience: PUSH_PATIENCE,
        })
    }
}

pub struct Stream {
    lines: Arc<Mutex<Lines<BufReader<Response>>>>,
    patience: Duration,
}

impl Stream {
    /// Waits this long for a push, such as one that follows a search or a lease.
    pub fn within(self, patience: Duration) -> Stream {
        Stream { patience, ..self }
    }

    /// The next fragment, unless the stream ends first.
    #[track_caller]
    pub fn next(&mut self) -> Option<Answer> {
        self.next_by(Instant::now() + self.patience)
    }

    #[track_caller]
    pub fn until(&mut self, wanted: impl Fn(&Answer) -> bool) -> Answer {
        let deadline = Instant::now() + self.patience;
        loop {
            let fragment = self.next_by(deadline).expect("the stream has ended");
            if wanted(&fragment) {
                return fragment;
            }
        }
    }

    #[track_caller]
    pub fn until_it_ends(&mut self) {
        let deadline = Instant::now() + self.patience;
        while self.next_by(deadline).is_some() {}
    }

    /// Reads on another thread, since pings would keep a read's own timeout from ever passing.
    #[track_caller]
    fn next_by(&self, deadline: Instant) -> Option<Answer> {
        let (lines, (sender, read)) = (self.lines.clone(), mpsc::channel());
        thread::spawn(move || sender.send(unnamed_event(&mut lines.lock().unwrap())));
        let data = read.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        let data = data.expect("the wanted fragment was not pushed in time")?;
        Some(Answer::of(data))
    }
}

fn unnamed_event(lines: &mut Lines<BufReader<Response>>) -> Option<String> {
    let mut event: Vec<String> = Vec::new();
    loop {
        match lines.next()?.ok()? {
            line if !line.is_empty() => event.push(line),
            _ if event.iter().any(|line| line.starts_with("event:")) => event.clear(),
            _ => break,
        }
    }
    let data = event.iter().filter_map(|line| line.strip_prefix("data: "));
    Some(data.collect::<Vec<_>>().join("\n"))
}

#[test]
#[should_panic = "not pushed in time"]
fn waiting_for_a_push_that_never_comes_fails() {
    let server = Server::start();
    let player = Client::new(&server);
    let stream = player.stream(&player.start("lights", &[]));
    (stream.within(Duration::from_millis(200))).until(|board| board.number("moves") == 1);
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
    pub body: String,
    html: std::cell::OnceCell<Html>,
}

impl Answer {
    pub fn to(request: RequestBuilder) -> Answer {
        Answer::try_to(request).unwrap()
    }

    pub fn try_to(request: RequestBuilder) -> reqwest::Result<Answer> {
        let response = request.send()?;
        Ok(Answer::new(
            response.status().as_u16(),
            response.headers().clone(),
            response.bytes()?.into(),
        ))
    }

    pub fn of(html: String) -> Answer {
        Answer::new(200, HeaderMap::new(), html.into())
    }

    fn new(status: u16, headers: HeaderMap, bytes: Vec<u8>) -> Answer {
        let body = String::from_utf8_lossy(&bytes).into();
        Answer {
            status,
            headers,
            bytes,
            body,
            html: Default::default(),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        Some(self.headers.get(name)?.to_str().unwrap())
    }

    /// Where a `303` or an `HX-Redirect` leads.
    #[track_caller]
    pub fn location(&self) -> String {
        let location = self
            .header("location")
            .filter(|_| self.status == 303)
            .or(self.header("hx-redirect"));
        location
            .unwrap_or_else(|| panic!("{}: {}", self.status, self.text(".problem")))
            .into()
    }

    pub fn all(&self, selector: &str) -> Vec<ElementRef<'_>> {
        let html = self.html.get_or_init(|| Html::parse_document(&self.body));
        html.select(&Selector::parse(selector).unwrap()).collect()
    }

    pub fn has(&self, selector: &str) -> bool {
        !self.all(selector).is_empty()
    }

    pub fn text(&self, selector: &str) -> String {
        self.all(selector)
            .iter()
            .flat_map(ElementRef::text)
            .collect()
    }

    #[track_caller]
    pub fn attribute(&self, selector: &str, name: &str) -> &str {
        match self
            .all(selector)
            .first()
            .and_then(|element| element.attr(name))
        {
            Some(value) => value,
            None => panic!(
                "no {name} on {selector} in a {}: {}",
                self.status,
                self.text(".problem")
            ),
        }
    }

    /// That attribute of every element that matches and has it.
    pub fn each(&self, selector: &str, name: &str) -> Vec<String> {
        let values = self
            .all(selector)
            .into_iter()
            .filter_map(|element| element.attr(name));
        values.map(String::from).collect()
    }

    /// The cause of a refusal.
    #[track_caller]
    pub fn code(&self) -> &str {
        self.attribute(".problem", "data-code")
    }

    /// One of the board's `data-` attributes.
    #[track_caller]
    pub fn data(&self, name: &str) -> &str {
        self.attribute("table#board", &format!("data-{name}"))
    }

    #[track_caller]
    pub fn number(&self, name: &str) -> usize {
        self.data(name).parse().unwrap()
    }

    /// The numbers of the cells that match, such as `[data-hint]`.
    pub fn cells(&self, matching: &str) -> Vec<usize> {
        let buttons = self.all(&format!("#board td > button[name=cell]{matching}"));
        buttons
            .iter()
            .map(|button| button.attr("value").unwrap().parse().unwrap())
            .collect()
    }

    /// Every cell's `data-state` in the order shown, with spaces between and a dot for none.
    pub fn states(&self) -> String {
        let buttons = self.all("#board td > button[name=cell]");
        let states: Vec<&str> = buttons
            .iter()
            .map(|button| button.attr("data-state").unwrap_or("."))
            .collect();
        states.join(" ")
    }

    /// The path of a link, such as `#watch-link`.
    #[track_caller]
    pub fn link(&self, selector: &str) -> String {
        let href = self.attribute(selector, "href");
        href[href.find("/g/").or(href.find("/t/")).unwrap()..].into()
    }

    #[track_caller]
    pub fn ok(self) -> Answer {
        assert_eq!(self.status, 200, "{}", self.text(".problem"));
        self
    }

    #[track_caller]
    pub fn refused(self, status: u16, cause: &str) -> Answer {
        let message = self.text(".problem");
        assert_eq!(self.status, status, "{message}");
        assert!(
            message.contains(cause),
            "“{message}” does not say “{cause}”"
        );
        self
    }
}

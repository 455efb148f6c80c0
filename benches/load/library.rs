//! A real collection of 21,084 games: its import, its searches, and what others wait for meanwhile.

use std::fs;
use std::pin::pin;
use std::process::Command;
use std::time::Duration;

use futures_util::future::{Either, join_all, select};
use tokio::time::sleep;

use crate::connection::{get, post, quoted};
use crate::hog::{cpu_seconds, waits};
use crate::server::Server;

const PACKED: &str = "../shared/xiangqi/library/master-games.pgn.bz2";
const TRIES: usize = 20;
const AT_ONCE: usize = 12;

pub async fn run() {
    let unpacked = Command::new("bzcat").arg(PACKED).output().ok();
    let Some(unpacked) = unpacked.filter(|it| it.status.success()) else {
        return println!("Skipped: it needs bzcat and {PACKED}");
    };
    let file = String::from_utf8(unpacked.stdout).unwrap();
    import_and_search(&file).await;
    beside_two_imports(&file).await;
    many_at_once(&file).await;
}

/// The sender's number comes first in the file, so that no two are stored as one.
fn upload(sender: usize, file: &str, progress: &str) -> String {
    let part = |name| format!("--b\r\ncontent-disposition: form-data; name=\"{name}\"\r\n\r\n");
    let (field, upload) = (part("progress"), part("file"));
    let body = format!("{field}{progress}\r\n{upload}[Round \"{sender}\"]\n{file}\r\n--b--\r\n");
    format!(
        "POST /xiangqi/import HTTP/1.1\r\nhost: localhost\r\nx-forwarded-for: 2001:db8:{sender}::1\r\n\
         content-type: multipart/form-data; boundary=b\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    )
}

async fn send(server: &Server, request: &str) -> Option<String> {
    let mut connection = server.connect().await;
    let answer = connection.try_ask(request).await;
    answer.header("location").map(String::from)
}

async fn page(server: &Server, path: &str) -> String {
    let mut connection = server.connect().await;
    String::from_utf8_lossy(connection.ask(&get(path)).await.body).into()
}

async fn import_and_search(file: &str) {
    let mut server = Server::with_limits();
    let list = send(&server, &upload(0, file, "on")).await.unwrap();
    let to_the_bar = server.process.cpu().as_secs_f64();
    while !page(&server, &list).await.contains("data-count") {
        sleep(Duration::from_millis(500)).await;
    }
    println!(
        "Import of {} MB: {:.1} CPU seconds, of which {to_the_bar:.1} before the progress bar. At most {:.0} MiB",
        file.len() / 1_000_000,
        server.process.cpu().as_secs_f64(),
        server.process.peak_mebibytes(),
    );
    let key = &list["/g/".len()..list.len() - "/games".len()];
    let pick = post("/xiangqi/import", "", &format!("from={key}&game=12345"));
    let picks = async {
        for _ in 0..TRIES {
            send(&server, &pick).await.unwrap();
        }
    };
    let each = |seconds: f64| seconds * 1e3 / TRIES as f64;
    println!(
        "Opening a game: {:.0} ms of CPU",
        each(cpu_seconds(&server, picks).await)
    );

    println!("ms of CPU for      games found  after a restart  afterwards");
    for (name, query) in [
        ("a page", "page=400"),
        ("a player", "q=%E8%83%A1%E8%8D%A3%E5%8D%8E"),
        ("an opening", "moves=h2e2+h9g7"),
        ("an ending", "fen=3k5/9/9/9/9/9/9/9/R8/4K4"),
    ] {
        server.restart();
        let (path, mut found) = (format!("{list}?{query}"), String::new());
        let first = cpu_seconds(&server, async { found = page(&server, &path).await }).await;
        let again = async {
            for _ in 0..TRIES {
                page(&server, &path).await;
            }
        };
        println!(
            "{name:<18}{:>12}{:>17.0}{:>12.0}",
            quoted(found.as_bytes(), "data-count=\""),
            first * 1e3,
            each(cpu_seconds(&server, again).await)
        );
    }
    let stored = fs::metadata(server.file()).unwrap().len();
    println!("The database: {} MB", stored / 1_000_000);
}

/// Two addresses can hold all the solvers' threads of a small machine.
async fn beside_two_imports(file: &str) {
    let server = Server::with_limits();
    let imports = async |first: usize| {
        for sender in (first..).step_by(2) {
            send(&server, &upload(sender, file, "off")).await;
        }
    };
    let imports = async { tokio::join!(imports(0), imports(1)) };
    if let Either::Right(([losing, dealing, import, reply], _)) =
        select(pin!(imports), pin!(waits(&server))).await
    {
        println!(
            "The longest waits beside two imports, in CPU seconds: a losing click {losing:.2}, \
             a no-guess click {dealing:.2}, an import {import:.2}, level 1 {reply:.2}"
        );
    }
}

async fn many_at_once(file: &str) {
    let server = Server::with_limits();
    let import = async |sender| {
        let game = send(&server, &upload(sender, file, "off")).await?;
        Some(page(&server, &format!("{game}/games")).await)
    };
    let lists = join_all((0..AT_ONCE).map(import)).await;
    println!(
        "{AT_ONCE} imports at once: {} taken and the rest refused. At most {:.0} MiB",
        lists.iter().flatten().count(),
        server.process.peak_mebibytes(),
    );
}

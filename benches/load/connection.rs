//! A keep-alive HTTP client that does as little as it can, since it shares cores with the server.

use std::net::SocketAddr;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const LAST_CHUNK: &str = "0\r\n\r\n";

pub struct Connection {
    socket: TcpStream,
    buffer: Vec<u8>,
    /// How much of the buffer has been handed out.
    taken: usize,
}

pub struct Answer<'a> {
    head: &'a str,
    pub body: &'a [u8],
}

pub fn get(path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nhost: localhost\r\n\r\n")
}

/// Each of the `headers` ends with its own line break.
pub fn post(path: &str, headers: &str, form: &str) -> String {
    format!(
        "POST {path} HTTP/1.1\r\nhost: localhost\r\n{headers}\
         content-type: application/x-www-form-urlencoded\r\ncontent-length: {}\r\n\r\n{form}",
        form.len()
    )
}

impl Connection {
    pub async fn open(address: SocketAddr) -> Connection {
        let socket = TcpStream::connect(address).await.unwrap();
        socket.set_nodelay(true).unwrap();
        Connection {
            socket,
            buffer: Vec::with_capacity(16 * 1024),
            taken: 0,
        }
    }

    /// Sends a request, which must succeed. The body of a stream is left to [`Self::event`].
    pub async fn ask(&mut self, request: &str) -> Answer<'_> {
        let answer = self.try_ask(request).await;
        assert!(
            matches!(&answer.head[9..12], "200" | "303"),
            "{}{}",
            answer.head,
            String::from_utf8_lossy(answer.body)
        );
        answer
    }

    pub async fn try_ask(&mut self, request: &str) -> Answer<'_> {
        self.socket.write_all(request.as_bytes()).await.unwrap();
        self.buffer.drain(..self.taken);
        let head = self.read_past(0, b"\r\n\r\n").await;
        let answer = self.answer(head, head);
        let mut end = head;
        if let Some(length) = answer.header("content-length") {
            end += length.parse::<usize>().unwrap();
            self.read_to(end).await;
        } else if answer.header("content-type") != Some("text/event-stream") {
            while let Some(chunk_end) = self.read_chunk(end).await {
                end = chunk_end;
            }
            end += LAST_CHUNK.len();
        }
        self.taken = end;
        self.answer(head, end)
    }

    /// The next fragment of a stream, as it was on the wire.
    pub async fn event(&mut self) -> &[u8] {
        loop {
            self.buffer.drain(..self.taken);
            self.taken = self.read_chunk(0).await.expect("the stream has ended");
            if !self.buffer[..self.taken].ends_with(b"event: ping\ndata:\n\n\r\n") {
                return &self.buffer[..self.taken];
            }
        }
    }

    fn answer(&self, head: usize, end: usize) -> Answer<'_> {
        Answer {
            head: str::from_utf8(&self.buffer[..head]).unwrap(),
            body: &self.buffer[head..end],
        }
    }

    /// Reads the chunk at `start`, and tells where it ends unless it is the last, empty one.
    async fn read_chunk(&mut self, start: usize) -> Option<usize> {
        let data = self.read_past(start, b"\r\n").await;
        let size = str::from_utf8(&self.buffer[start..data - 2]).unwrap();
        let size = usize::from_str_radix(size, 16).unwrap();
        self.read_to(data + size + 2).await;
        (size > 0).then_some(data + size + 2)
    }

    async fn read_past(&mut self, start: usize, mark: &[u8]) -> usize {
        loop {
            let mut windows = self.buffer[start..].windows(mark.len());
            if let Some(at) = windows.position(|bytes| bytes[0] == mark[0] && bytes == mark) {
                return start + at + mark.len();
            }
            self.read_to(self.buffer.len() + 1).await;
        }
    }

    async fn read_to(&mut self, length: usize) {
        while self.buffer.len() < length {
            // With room to spare, a short read shows that the socket is empty, which saves a call.
            self.buffer.reserve(length - self.buffer.len() + 1024);
            let read = self.socket.read_buf(&mut self.buffer).await.unwrap();
            assert!(read > 0, "the server hung up");
        }
    }
}

impl<'a> Answer<'a> {
    pub fn header(&self, name: &str) -> Option<&'a str> {
        (self.head.lines()).find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

/// The text between `before` and the next double quote.
pub fn quoted<'a>(markup: &'a [u8], before: &str) -> &'a str {
    let (_, rest) = str::from_utf8(markup).unwrap().split_once(before).unwrap();
    rest.split_once('"').unwrap().0
}

//! Whose task runs next: that of the client who has had the threads for the least time.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

const MOST_WAITING: usize = 2_048;

/// The order among one client's tasks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Priority {
    Move,
    Hint,
    Review,
    Analysis,
}

impl Priority {
    /// How many such tasks one client may have waiting.
    fn room(self) -> usize {
        match self {
            Priority::Move => 256,
            Priority::Hint | Priority::Analysis => 64,
            Priority::Review => 8,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Full {
    ForClient,
    ForAll,
}

/// What waits, as one client sees it.
#[derive(Clone, Copy)]
pub struct Load {
    /// These two count only moves and hints.
    pub own_tasks: usize,
    pub other_clients: usize,
    pub waiting: usize,
    /// With the one that asks.
    pub running: usize,
    pub threads: usize,
}

struct ClientQueue<Task> {
    by_priority: [VecDeque<Task>; 4],
    running: usize,
    used: Duration,
}

impl<Task> ClientQueue<Task> {
    fn waiting(&self) -> usize {
        self.by_priority.iter().map(VecDeque::len).sum()
    }

    fn urgent(&self) -> usize {
        let urgent = &self.by_priority[..Priority::Review as usize];
        urgent.iter().map(VecDeque::len).sum()
    }

    fn is_idle(&self) -> bool {
        self.waiting() + self.running == 0
    }
}

pub struct Queue<Task> {
    clients: HashMap<Option<IpAddr>, ClientQueue<Task>>,
    /// A newcomer starts level with the client that was served last, so nobody can save up time.
    level: Duration,
    threads: usize,
}

impl<Task> Queue<Task> {
    pub fn new(threads: usize) -> Self {
        Queue {
            clients: HashMap::new(),
            level: Duration::ZERO,
            threads,
        }
    }

    pub fn push(
        &mut self,
        client: Option<IpAddr>,
        priority: Priority,
        task: Task,
    ) -> Result<(), Full> {
        if self.waiting() >= MOST_WAITING {
            return Err(Full::ForAll);
        }
        let queue = self.clients.entry(client).or_insert_with(|| ClientQueue {
            by_priority: Default::default(),
            running: 0,
            used: self.level,
        });
        let tasks = &mut queue.by_priority[priority as usize];
        if tasks.len() >= priority.room() {
            return Err(Full::ForClient);
        }
        tasks.push_back(task);
        Ok(())
    }

    /// Where there are several threads, one client never has them all.
    pub fn pop(&mut self) -> Option<Task> {
        let most_running = (self.threads - 1).max(1);
        let next = (self.clients.values_mut())
            .filter(|queue| queue.waiting() > 0 && queue.running < most_running)
            .min_by_key(|queue| (queue.running, queue.used))?;
        next.running += 1;
        self.level = self.level.max(next.used);
        next.by_priority.iter_mut().find_map(VecDeque::pop_front)
    }

    pub fn finish(&mut self, client: Option<IpAddr>, took: Duration) {
        if let Some(queue) = self.clients.get_mut(&client) {
            queue.running -= 1;
            queue.used += took;
        }
        // Time that was used matters only while somebody else wants it.
        let contested = self.clients.values().any(|queue| !queue.is_idle());
        self.clients
            .retain(|_, queue| !queue.is_idle() || (contested && queue.used > self.level));
    }

    pub fn waiting(&self) -> usize {
        self.clients.values().map(ClientQueue::waiting).sum()
    }

    pub fn load(&self, client: Option<IpAddr>) -> Load {
        let others = self.clients.iter().filter(|(other, _)| **other != client);
        Load {
            own_tasks: self.clients.get(&client).map_or(0, ClientQueue::urgent),
            other_clients: others.filter(|(_, queue)| queue.urgent() > 0).count(),
            waiting: self.waiting(),
            running: self.clients.values().map(|queue| queue.running).sum(),
            threads: self.threads,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Option<IpAddr> = None;
    const B: Option<IpAddr> = Some(IpAddr::V4(std::net::Ipv4Addr::LOCALHOST));

    /// Each task is its client, its name and the milliseconds that it takes.
    type Task = (Option<IpAddr>, char, u64);

    fn run_next(queue: &mut Queue<Task>) -> Option<char> {
        let (client, name, millis) = queue.pop()?;
        queue.finish(client, Duration::from_millis(millis));
        Some(name)
    }

    fn run_all(queue: &mut Queue<Task>) -> String {
        std::iter::from_fn(|| run_next(queue)).collect()
    }

    #[test]
    fn a_clients_moves_go_before_its_other_work() {
        let mut queue = Queue::new(1);
        for (priority, name) in [
            (Priority::Analysis, 'a'),
            (Priority::Review, 'r'),
            (Priority::Hint, 'h'),
            (Priority::Move, 'm'),
        ] {
            queue.push(A, priority, (A, name, 1)).unwrap();
        }
        assert_eq!(run_all(&mut queue), "mhra");
    }

    #[test]
    fn clients_take_turns_by_the_time_that_they_used() {
        let mut queue = Queue::new(1);
        (0..3).for_each(|_| queue.push(A, Priority::Move, (A, 'a', 100)).unwrap());
        assert_eq!(run_next(&mut queue), Some('a'));
        (0..5).for_each(|_| queue.push(B, Priority::Review, (B, 'b', 30)).unwrap());
        assert_eq!(run_all(&mut queue), "bbbbaba");
        assert!(queue.clients.is_empty());
    }

    #[test]
    fn one_client_takes_neither_every_thread_nor_every_place() {
        let mut queue = Queue::new(2);
        let refusal = (0..).find_map(|_| queue.push(A, Priority::Hint, 'a').err());
        assert_eq!(refusal, Some(Full::ForClient));
        assert_eq!((queue.pop(), queue.pop()), (Some('a'), None));
        queue.push(B, Priority::Hint, 'b').unwrap();
        assert_eq!(queue.pop(), Some('b'));
        assert_eq!(queue.push(A, Priority::Move, 'm'), Ok(()));
    }
}

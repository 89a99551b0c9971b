//! A bad line on loopback: it passes one client's datagrams on late and out of order, or loses them.

use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

const ROUND_TRIP: f64 = 0.150;
/// Each datagram is up to so much early or late.
const JITTER: f64 = 0.030;
const LOSS: f64 = 0.05;
const IP_AND_UDP_HEADERS: usize = 28;

/// It stops when it is dropped.
pub struct Relay {
    pub port: u16,
    /// The length on the wire of each datagram that the server has sent, and when it did.
    pub to_client: Arc<Mutex<Vec<(Instant, usize)>>>,
}

impl Relay {
    pub fn to(server_port: u16, seed: u64) -> Result<Self> {
        let socket = UdpSocket::bind("127.0.0.1:0")?;
        socket.set_nonblocking(true)?;
        let relay = Self { port: socket.local_addr()?.port(), to_client: Arc::default() };
        let (sizes, mut dice) = (Arc::downgrade(&relay.to_client), fastrand::Rng::with_seed(seed));
        let server = SocketAddr::from(([127, 0, 0, 1], server_port));
        thread::spawn(move || {
            let (mut client, mut on_the_way, mut buffer) = (None, Vec::new(), [0; 65_536]);
            while let Some(sizes) = sizes.upgrade() {
                while let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    if from == server {
                        sizes.lock().unwrap().push((Instant::now(), length + IP_AND_UDP_HEADERS));
                    } else {
                        client = Some(from);
                    }
                    let to = if from == server { client } else { Some(server) };
                    let delay = ROUND_TRIP / 2.0 + JITTER * (2.0 * dice.f64() - 1.0);
                    let due = Instant::now() + Duration::from_secs_f64(delay);
                    let kept = to.filter(|_| dice.f64() >= LOSS);
                    on_the_way.extend(kept.map(|to| (due, to, buffer[..length].to_vec())));
                }
                for (_, to, bytes) in on_the_way.extract_if(.., |it| it.0 <= Instant::now()) {
                    // One that has been stopped takes nothing.
                    _ = socket.send_to(&bytes, to);
                }
                drop(sizes);
                thread::sleep(Duration::from_millis(2));
            }
        });
        Ok(relay)
    }
}

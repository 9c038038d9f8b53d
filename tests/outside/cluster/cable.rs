//! A TCP proxy on loopback that can delay bytes, or stop passing them without closing anything.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

pub(super) struct Cable {
    pub port: u16,
    made: Arc<AtomicUsize>,
    /// Connections are numbered from 0, and those below this pass nothing.
    cut_below: Arc<AtomicUsize>,
}

impl Cable {
    pub(super) fn to(port: u16) -> Self {
        Self::with_round_trip(port, Duration::ZERO)
    }

    pub(super) fn with_round_trip(port: u16, round_trip: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let cable = Self {
            port: listener.local_addr().unwrap().port(),
            made: Arc::default(),
            cut_below: Arc::default(),
        };
        let (made, cut_below) = (cable.made.clone(), cable.cut_below.clone());
        std::thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let (number, Ok(far)) =
                    (made.fetch_add(1, Ordering::SeqCst), TcpStream::connect(("127.0.0.1", port)))
                else {
                    return;
                };
                // TCP's own handshake.
                let connected_at = Instant::now() + round_trip;
                for (mut from, mut to) in [(near.try_clone().unwrap(), far.try_clone().unwrap()), (far, near)]
                {
                    let (cut_below, (sent, in_flight)) = (cut_below.clone(), mpsc::channel());
                    std::thread::spawn(move || {
                        let mut bytes = [0; 8192];
                        while let Ok(count @ 1..) = from.read(&mut bytes) {
                            let due = Instant::now().max(connected_at) + round_trip / 2;
                            if number >= cut_below.load(Ordering::SeqCst)
                                && sent.send((due, bytes[..count].to_vec())).is_err()
                            {
                                break;
                            }
                        }
                    });
                    std::thread::spawn(move || {
                        let _ = to.set_nodelay(true);
                        for (due, bytes) in in_flight {
                            std::thread::sleep(due.saturating_duration_since(Instant::now()));
                            if to.write_all(&bytes).is_err() {
                                break;
                            }
                        }
                        let _ = to.shutdown(Shutdown::Both);
                    });
                }
            }
        });
        cable
    }

    /// New connections still work.
    pub(super) fn silence_those_open(&self) {
        self.cut_below.store(self.made.load(Ordering::SeqCst), Ordering::SeqCst);
    }

    pub(super) fn cut(&self) {
        self.cut_below.store(usize::MAX, Ordering::SeqCst);
    }
}

//! A TCP proxy on loopback that can stop passing bytes without closing anything.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub(super) struct Cable {
    pub port: u16,
    made: Arc<AtomicUsize>,
    /// Connections are numbered from 0, and those below this pass nothing.
    cut_below: Arc<AtomicUsize>,
}

impl Cable {
    pub(super) fn to(port: u16) -> Self {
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
                for (mut from, mut to) in [(near.try_clone().unwrap(), far.try_clone().unwrap()), (far, near)]
                {
                    let cut_below = cut_below.clone();
                    std::thread::spawn(move || {
                        let (mut bytes, _) = ([0; 8192], to.set_nodelay(true));
                        while let Ok(count @ 1..) = from.read(&mut bytes) {
                            if number >= cut_below.load(Ordering::SeqCst)
                                && to.write_all(&bytes[..count]).is_err()
                            {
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

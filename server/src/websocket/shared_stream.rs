//! The stream under a WebSocket. It takes whole frames without waiting, so that more than one task can write.

use std::cell::RefCell;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, Join, ReadBuf};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

const LONGEST_HEADER_BYTES: usize = 10;

thread_local! {
    /// A buffer for each socket would cost more memory than all the rest of a connection.
    static FRAME: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub(super) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {
    /// Returns how many bytes it took. An error is left for a flush to meet.
    fn send_now(&mut self, bytes: &[u8]) -> usize {
        match Pin::new(self).poll_write(&mut Context::from_waker(Waker::noop()), bytes) {
            Poll::Ready(Ok(sent)) => sent,
            _ => 0,
        }
    }

    /// False if it holds bytes that the kernel had no room for, as TLS can.
    fn flush_now(&mut self) -> bool {
        matches!(Pin::new(self).poll_flush(&mut Context::from_waker(Waker::noop())), Poll::Ready(Ok(())))
    }
}

impl Stream for TcpStream {
    /// There is nearly always room, so asking the runtime first would only cost a miss of the cache.
    fn send_now(&mut self, bytes: &[u8]) -> usize {
        SockRef::from(&*self).send(bytes).unwrap_or(0)
    }

    fn flush_now(&mut self) -> bool {
        true
    }
}

impl<R: AsyncRead + Send + Unpin, W: AsyncWrite + Send + Unpin> Stream for Join<R, W> {}

impl Stream for TokioIo<Upgraded> {}

#[derive(Clone)]
pub(crate) struct SharedStream(Arc<Mutex<Buffered<dyn Stream>>>);

struct Buffered<S: ?Sized> {
    /// What the kernel had no room for. Nothing bounds it but that a writer flushes before writing more.
    unsent: Vec<u8>,
    /// Until a flush ends, nothing else may poll the stream, which would take the place of its waker.
    needs_flush: bool,
    stream: S,
}

impl SharedStream {
    pub(super) fn new(stream: impl Stream + 'static) -> Self {
        Self(Arc::new(Mutex::new(Buffered { unsent: Vec::new(), needs_flush: false, stream })))
    }

    /// Sends one text frame, which `write` appends to its argument. False if a flush must follow.
    pub(crate) fn send_text(&self, write: impl FnOnce(&mut Vec<u8>)) -> bool {
        FRAME.with_borrow_mut(|frame| {
            frame.resize(LONGEST_HEADER_BYTES, 0);
            write(frame);
            let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
            let length = (frame.len() - LONGEST_HEADER_BYTES) as u64;
            let start = LONGEST_HEADER_BYTES - header.len(length);
            header.format(length, &mut &mut frame[start..]).expect("there is room for a header");
            self.send(&frame[start..])
        })
    }

    fn send(&self, mut bytes: &[u8]) -> bool {
        let Buffered { unsent, needs_flush, stream } = &mut *self.0.lock();
        if !*needs_flush {
            bytes = &bytes[stream.send_now(bytes)..];
            *needs_flush = !(bytes.is_empty() && stream.flush_now());
        }
        unsent.extend_from_slice(bytes);
        !*needs_flush
    }
}

impl AsyncRead for SharedStream {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0.lock().stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for SharedStream {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.send(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let Buffered { unsent, needs_flush, stream } = &mut *self.0.lock();
        while !unsent.is_empty() {
            match ready!(Pin::new(&mut *stream).poll_write(context, unsent))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                sent => drop(unsent.drain(..sent)),
            }
        }
        ready!(Pin::new(stream).poll_flush(context))?;
        (*unsent, *needs_flush) = (Vec::new(), false);
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        ready!(self.as_mut().poll_flush(context))?;
        Pin::new(&mut self.0.lock().stream).poll_shutdown(context)
    }
}

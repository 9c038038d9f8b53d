//! Accepts sockets, and speaks HTTP on each until it closes or becomes a WebSocket.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::middleware::from_fn_with_state;
use cardroom_protocol::Refusal;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use socket2::SockRef;
use tokio::io::{self, AsyncRead, AsyncWrite, AsyncWriteExt, DuplexStream, duplex};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_rustls::TlsAcceptor;
use tower_service::Service;

use super::{HttpsSite, Proxies, redirect, refusals};
use crate::limits::{Limiter, SocketKind};
use crate::tasks;

/// Left to itself, the kernel queues megabytes for each reader who has stalled.
const SEND_BUFFER_BYTES: usize = 32 * 1024;
const IN_PROCESS_BUFFER_BYTES: usize = 4096;
const LONGEST_HEAD_BYTES: usize = 32 * 1024;
/// The error is most likely a lack of files, which asking again at once would not cure.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
const TLS_HANDSHAKE_RECORD: u8 = 22;
const TURNED_AWAY_AT_ONCE: usize = 8;
const TURN_AWAY_WITHIN: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub(crate) struct HttpServer {
    pub routes: Router,
    pub proxies: Arc<Proxies>,
    pub limiter: Arc<Limiter>,
}

impl HttpServer {
    /// A connection from this address that needs no port.
    pub(crate) fn connect_in_process(&self, peer: IpAddr) -> DuplexStream {
        let (near, far) = duplex(IN_PROCESS_BUFFER_BYTES);
        tasks::spawn(self.clone().serve(far, peer, false));
        near
    }

    pub(crate) async fn listen(&self, listener: TcpListener) -> Infallible {
        self.accept(listener, |socket, peer| self.clone().serve(socket, peer, false)).await
    }

    pub(crate) async fn listen_to_redirect(&self, listener: TcpListener, site: HttpsSite) -> Infallible {
        self.redirecting(site, false).listen(listener).await
    }

    /// It redirects whoever speaks plain HTTP there.
    pub(crate) async fn listen_with_tls(
        &self,
        listener: TcpListener,
        tls: TlsAcceptor,
        site: HttpsSite,
    ) -> Infallible {
        let (plain, handshake) = (self.redirecting(site, true), self.limiter.limits().handshake);
        let serve = |socket: TcpStream, peer| {
            let (secure, plain, tls) = (self.clone(), plain.clone(), tls.clone());
            async move {
                let (mut first, give_up_at) = ([0], Instant::now() + handshake);
                let Ok(Ok(1)) = timeout_at(give_up_at, socket.peek(&mut first)).await else { return };
                if first != [TLS_HANDSHAKE_RECORD] {
                    return plain.serve(socket, peer, false).await;
                }
                match timeout_at(give_up_at, tls.accept(socket)).await.unwrap_or_else(|late| Err(late.into()))
                {
                    Ok(stream) => secure.serve(stream, peer, true).await,
                    Err(error) => tracing::debug!(%error, address = %peer, "a TLS handshake failed"),
                }
            }
        };
        self.accept(listener, serve).await
    }

    fn redirecting(&self, site: HttpsSite, is_same_port: bool) -> Self {
        let routes =
            self.routes.clone().layer(from_fn_with_state((Arc::new(site), is_same_port), redirect::to_https));
        Self { routes, ..self.clone() }
    }

    async fn accept<F: Future<Output = ()> + Send + 'static>(
        &self,
        listener: TcpListener,
        serve: impl Fn(TcpStream, IpAddr) -> F,
    ) -> Infallible {
        let turning_away = Arc::new(Semaphore::new(TURNED_AWAY_AT_ONCE));
        let mut is_failing = false;
        loop {
            let (socket, peer) = match listener.accept().await {
                Ok((socket, peer)) => (socket, peer.ip().to_canonical()),
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        tracing::error!(%error, "cannot accept connections; those that are open go on");
                    }
                    sleep(PAUSE_AFTER_ERROR).await;
                    continue;
                }
            };
            is_failing = false;
            let of_address = (!self.proxies.trusts(peer)).then(|| self.limiter.for_address(peer));
            match self.limiter.admit(SocketKind::Http, of_address) {
                Ok(permit) => {
                    tune(&socket);
                    let serving = serve(socket, peer);
                    tasks::spawn(async move { (serving.await, drop(permit)) });
                }
                // With too many of these, the socket is just closed.
                Err(refusal) => {
                    if let Ok(permit) = turning_away.clone().try_acquire_owned() {
                        tasks::spawn(async move { (turn_away(socket, refusal).await, drop(permit)) });
                    }
                }
            }
        }
    }

    async fn serve(
        self,
        socket: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
        peer: IpAddr,
        is_tls: bool,
    ) {
        // The time for each request's head, and so also how long an idle socket is kept.
        let handshake = self.limiter.limits().handshake;
        let answer = service_fn(move |mut request: hyper::Request<Incoming>| {
            let caller = self.proxies.caller(&self.limiter, peer, is_tls, request.headers());
            request.extensions_mut().insert(caller);
            self.routes.clone().call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(handshake).max_buf_size(LONGEST_HEAD_BYTES);
        // An error is the client's own: it went away, was too slow, or does not speak HTTP.
        let _ = http.serve_connection(TokioIo::new(socket), answer).with_upgrades().await;
    }
}

async fn turn_away(mut socket: TcpStream, refusal: Refusal) {
    let saying_why = async {
        socket.write_all(refusals::as_bare_response(&refusal).as_bytes()).await?;
        socket.shutdown().await?;
        // Closing with the request unread resets the connection, which can lose the answer.
        io::copy(&mut socket, &mut io::sink()).await
    };
    let _ = timeout(TURN_AWAY_WITHIN, saying_why).await;
}

fn tune(socket: &TcpStream) {
    let tuning = || {
        socket.set_nodelay(true)?;
        // Ends a download that its client has stopped reading.
        #[cfg(target_os = "linux")]
        SockRef::from(socket).set_tcp_user_timeout(Some(Duration::from_secs(45)))?;
        SockRef::from(socket).set_send_buffer_size(SEND_BUFFER_BYTES)
    };
    if let Err(error) = tuning() {
        tracing::debug!(%error, "could not tune a socket");
    }
}

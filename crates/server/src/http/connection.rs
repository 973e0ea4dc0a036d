//! Speaks HTTP on one connection, and bounds what a slow or idle client can hold.

use std::{mem::replace, net::SocketAddr, pin::pin, time::Duration};

use axum::{Router, extract::ConnectInfo};
use futures_util::FutureExt;
use hyper::{
    Request,
    body::Incoming,
    server::conn::{http1, http2},
    service::service_fn,
};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, copy, sink},
    net::TcpStream,
    sync::watch,
    time::{sleep, timeout},
};
use tokio_rustls::{TlsAcceptor, server::TlsStream};
use tower::{ServiceExt, util::Oneshot};

/// As a TLS handshake names it.
pub const HTTP2: &[u8] = b"h2";

const HEADERS_BYTES_MAX: usize = 32 * 1024;
/// Also how long a handshake may take, and an idle connection is kept.
const HEADERS_TIMEOUT: Duration = Duration::from_secs(20);
const STREAMS_MAX: u32 = 100;
/// How long an HTTP/2 connection may go on with answers that it has begun, such as a live card's.
const OPEN_STREAMS_TIMEOUT: Duration = Duration::from_hours(1);
const LAST_BYTES: Duration = Duration::from_secs(1);
const LINGER: Duration = Duration::from_secs(5);
/// A little over the largest upload.
const LINGER_BYTES_MAX: u64 = 64 * 1024 * 1024;

pub(super) struct Connection {
    pub peer: SocketAddr,
    pub router: Router,
    /// The listener waits until each of these is dropped.
    pub stopping: watch::Receiver<()>,
}

impl Connection {
    pub async fn serve(self, stream: TcpStream, tls: Option<TlsAcceptor>) {
        match tls {
            None => self.http1(stream).await,
            // Boxed, or every plain connection would carry room for a handshake.
            Some(tls) => Box::pin(self.over_tls(stream, tls)).await,
        }
    }

    async fn over_tls(mut self, stream: TcpStream, tls: TlsAcceptor) {
        let handshake = tokio::select! {
            handshake = timeout(HEADERS_TIMEOUT, tls.accept(stream)) => handshake,
            _ = self.stopping.changed() => return,
        };
        let Ok(Ok(stream)) = handshake else { return };
        match stream.get_ref().1.alpn_protocol() {
            Some(HTTP2) => self.http2(stream).await,
            _ => self.http1(stream).await,
        }
    }

    async fn http1(self, mut stream: impl AsyncRead + AsyncWrite + Unpin) {
        let Self { peer, router, mut stopping } = self;
        let mut connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADERS_TIMEOUT)
            .max_buf_size(HEADERS_BYTES_MAX)
            .serve_connection(
                TokioIo::new(&mut stream),
                service_fn(move |request| answer(&router, peer, request)),
            );
        let outcome = tokio::select! {
            outcome = &mut connection => outcome,
            _ = stopping.changed() => {
                std::pin::Pin::new(&mut connection).graceful_shutdown();
                (&mut connection).await
            }
        };
        drop((connection, stopping));
        // Closing on a body that is still arriving resets the connection, and its sender, such as
        // nginx with an upload that was refused, then never reads the answer.
        if outcome.is_ok() {
            timeout(LINGER, copy(&mut stream.take(LINGER_BYTES_MAX), &mut sink())).await.ok();
        }
    }

    /// One that asks for nothing new for a while is told to go, and finishes what it has begun.
    async fn http2(self, stream: TlsStream<TcpStream>) {
        let Self { peer, router, mut stopping } = self;
        // It counts them, and each holds one of its receivers until it is answered.
        let requests = watch::Sender::new(0_u64);
        let asking = requests.clone();
        let service = service_fn(move |request| {
            asking.send_modify(|count| *count += 1);
            let unanswered = asking.subscribe();
            answer(&router, peer, request).inspect(move |_| drop(unanswered))
        });
        let mut connection = pin!(
            http2::Builder::new(TokioExecutor::new())
                .timer(TokioTimer::new())
                .keep_alive_interval(HEADERS_TIMEOUT)
                .max_concurrent_streams(STREAMS_MAX)
                .max_header_list_size(HEADERS_BYTES_MAX as u32)
                .serve_connection(TokioIo::new(stream), service)
        );
        let mut seen = 0;
        loop {
            tokio::select! {
                _ = &mut connection => return,
                _ = stopping.changed() => break stopping.mark_changed(),
                () = sleep(HEADERS_TIMEOUT) => {}
            }
            if replace(&mut seen, *requests.borrow()) == seen {
                break;
            }
        }
        connection.as_mut().graceful_shutdown();
        // A phone that is asleep never acknowledges that, and must not hold up a restart.
        let stopped = async {
            stopping.changed().await.ok();
            requests.closed().await;
            sleep(LAST_BYTES).await;
        };
        let patience = if *requests.borrow() == 0 { LINGER } else { OPEN_STREAMS_TIMEOUT };
        tokio::select! {
            _ = timeout(patience, connection) => {}
            () = stopped => {}
        }
    }
}

fn answer(
    router: &Router,
    peer: SocketAddr,
    mut request: Request<Incoming>,
) -> Oneshot<Router, Request<Incoming>> {
    request.extensions_mut().insert(ConnectInfo(peer));
    router.clone().oneshot(request)
}

//! Speaks HTTP on one connection, and bounds what a slow or idle client can hold.

use std::{
    net::SocketAddr,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use axum::{Router, extract::ConnectInfo};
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
    pub async fn serve(mut self, stream: TcpStream, tls: Option<TlsAcceptor>) {
        let Some(tls) = tls else { return self.http1(stream).await };
        let handshake = tokio::select! {
            handshake = timeout(HEADERS_TIMEOUT, tls.accept(stream)) => handshake,
            _ = self.stopping.changed() => return,
        };
        // Boxed, or every plain connection would carry room for these.
        match handshake {
            Ok(Ok(stream)) if stream.get_ref().1.alpn_protocol() == Some(HTTP2) => {
                Box::pin(self.http2(stream)).await
            }
            Ok(Ok(stream)) => Box::pin(self.http1(stream)).await,
            _ => {}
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
        let has_asked = Arc::new(AtomicBool::new(false));
        let asking = has_asked.clone();
        let service = service_fn(move |request| {
            asking.store(true, Ordering::Relaxed);
            answer(&router, peer, request)
        });
        let mut connection = pin!(
            http2::Builder::new(TokioExecutor::new())
                .timer(TokioTimer::new())
                .keep_alive_interval(HEADERS_TIMEOUT)
                .max_concurrent_streams(STREAMS_MAX)
                .max_header_list_size(HEADERS_BYTES_MAX as u32)
                .serve_connection(TokioIo::new(stream), service)
        );
        let mut was_used = false;
        loop {
            let is_stopping = tokio::select! {
                _ = &mut connection => return,
                _ = stopping.changed() => true,
                () = sleep(HEADERS_TIMEOUT) => false,
            };
            let is_busy = has_asked.swap(false, Ordering::Relaxed);
            was_used |= is_busy;
            if is_stopping || !is_busy {
                break;
            }
        }
        connection.as_mut().graceful_shutdown();
        timeout(if was_used { OPEN_STREAMS_TIMEOUT } else { LINGER }, connection).await.ok();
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

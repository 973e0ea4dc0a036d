//! Accepts connections, and bounds what a slow or idle client can hold.

use std::{io, pin::pin, time::Duration};

use axum::{Router, extract::ConnectInfo};
use hyper::{Request, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, copy, sink},
    net::{TcpListener, TcpSocket, TcpStream, lookup_host},
    sync::watch,
    time::{sleep, timeout},
};
use tower::ServiceExt;

use super::Addresses;
use crate::fairness::Shares;

const CONNECTIONS_MAX: usize = 4096;
const CONNECTIONS_PER_NETWORK: usize = 512;
const HEADERS_BYTES_MAX: usize = 32 * 1024;
/// Also how long an idle connection is kept.
const HEADERS_TIMEOUT: Duration = Duration::from_secs(20);
/// How long a client may leave an answer unread.
#[cfg(target_os = "linux")]
const UNREAD_TIMEOUT: Duration = Duration::from_secs(60);
const LINGER: Duration = Duration::from_secs(5);
/// A little over the largest upload.
const LINGER_BYTES_MAX: u64 = 64 * 1024 * 1024;
const DRAIN_TIMEOUT: Duration = Duration::from_secs(15);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
const FULL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 2\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

pub async fn bind(address: &str) -> io::Result<TcpListener> {
    // The usual soft limit of 1,024 open files is below the connections that we allow.
    if let Ok((_, hard)) = getrlimit(Resource::RLIMIT_NOFILE) {
        setrlimit(Resource::RLIMIT_NOFILE, hard, hard).ok();
    }
    let address = lookup_host(address).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(CONNECTIONS_MAX as u32)
}

pub async fn listen(
    listener: TcpListener,
    router: Router,
    addresses: Addresses,
    stop: impl Future<Output = ()>,
) {
    let mut protocol = http1::Builder::new();
    protocol.timer(TokioTimer::new()).header_read_timeout(HEADERS_TIMEOUT);
    protocol.max_buf_size(HEADERS_BYTES_MAX);
    let places = Shares::new("connections", CONNECTIONS_MAX, CONNECTIONS_PER_NETWORK);
    let stopping = watch::Sender::new(());
    let mut stop = pin!(stop);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        let Ok((mut stream, peer)) = accepted else {
            sleep(ACCEPT_RETRY).await;
            continue;
        };
        // A proxy's connections are everybody's. Its callers are limited by their requests.
        let network = addresses.network(peer.ip()).filter(|_| !addresses.is_proxy(peer.ip()));
        let Ok(place) = places.take(network) else {
            stream.write_all(FULL).await.ok();
            continue;
        };
        stream.set_nodelay(true).ok();
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(UNREAD_TIMEOUT)).ok();
        let router = router.clone();
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.clone().oneshot(request)
        });
        let (protocol, mut stopping) = (protocol.clone(), stopping.subscribe());
        tokio::spawn(async move {
            let mut connection = protocol.serve_connection(TokioIo::new(&mut stream), service);
            let outcome = tokio::select! {
                outcome = &mut connection => outcome,
                _ = stopping.changed() => {
                    std::pin::Pin::new(&mut connection).graceful_shutdown();
                    (&mut connection).await
                }
            };
            drop((connection, stopping));
            if outcome.is_ok() {
                linger(stream).await;
            }
            drop(place);
        });
    }
    drop(listener);
    stopping.send_replace(());
    timeout(DRAIN_TIMEOUT, stopping.closed()).await.ok();
}

/// Closing on a body that is still arriving resets the connection, and its sender, such as nginx
/// with an upload that was refused, then never reads the answer.
async fn linger(stream: TcpStream) {
    timeout(LINGER, copy(&mut stream.take(LINGER_BYTES_MAX), &mut sink())).await.ok();
}

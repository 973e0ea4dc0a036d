//! Accepts connections, up to a share for each address.

use std::{io, pin::pin, time::Duration};

use axum::Router;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpSocket, lookup_host},
    sync::watch,
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;

use super::{Addresses, connection::Connection};
use crate::fairness::Shares;

const CONNECTIONS_MAX: usize = 4096;
const CONNECTIONS_PER_NETWORK: usize = 512;
/// How long a client may leave an answer unread.
#[cfg(target_os = "linux")]
const UNREAD_TIMEOUT: Duration = Duration::from_secs(60);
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
    tls: Option<TlsAcceptor>,
    router: Router,
    addresses: Addresses,
    stop: impl Future<Output = ()>,
) {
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
            if tls.is_none() {
                stream.write_all(FULL).await.ok();
            }
            continue;
        };
        stream.set_nodelay(true).ok();
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(UNREAD_TIMEOUT)).ok();
        let connection =
            Connection { peer, router: router.clone(), stopping: stopping.subscribe() };
        let tls = tls.clone();
        tokio::spawn(async move {
            connection.serve(stream, tls).await;
            drop(place);
        });
    }
    drop(listener);
    stopping.send_replace(());
    timeout(DRAIN_TIMEOUT, stopping.closed()).await.ok();
}

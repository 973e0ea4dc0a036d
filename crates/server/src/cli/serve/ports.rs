use std::io::ErrorKind;

use anyhow::anyhow;
use tokio::net::TcpListener;

use crate::http;

pub(super) async fn bind(address: &str, flag: &str) -> anyhow::Result<TcpListener> {
    http::bind(address).await.map_err(|error| {
        let remedy = match error.kind() {
            ErrorKind::PermissionDenied => {
                "allow it with `sudo setcap cap_net_bind_service=+ep` on this program"
            }
            ErrorKind::InvalidInput => "write it with its host, as in 0.0.0.0:8443",
            ErrorKind::AddrInUse => "stop what is using it",
            _ => "check that it is an address of this machine",
        };
        anyhow!(error).context(format!(
            "cannot listen on {address}; {remedy}, or pass another address to {flag}"
        ))
    })
}

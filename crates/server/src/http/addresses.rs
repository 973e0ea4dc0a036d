use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
};

use axum::{
    extract::ConnectInfo,
    http::{Extensions, HeaderMap},
};
use ipnet::IpNet;

/// Tells where a request comes from, and which network answers for it.
#[derive(Clone, Default)]
pub struct Addresses {
    pub trusted_proxies: Arc<[IpNet]>,
    pub are_limited: bool,
}

impl Addresses {
    /// Walks back through `X-Forwarded-For` for as long as the sender is a proxy of ours.
    pub fn sender(&self, headers: &HeaderMap, extensions: &Extensions) -> IpAddr {
        let peer = extensions.get::<ConnectInfo<SocketAddr>>();
        let mut address =
            peer.map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let mut forwarded = (headers.get_all("x-forwarded-for").into_iter().rev())
            .flat_map(|header| header.to_str().unwrap_or_default().rsplit(','))
            .map_while(|hop| hop.trim().parse::<IpAddr>().ok());
        while self.is_proxy(address)
            && let Some(sender) = forwarded.next()
        {
            address = sender.to_canonical();
        }
        address
    }

    /// What an address's use is counted against. `None` when limits are off.
    pub fn network(&self, address: IpAddr) -> Option<IpAddr> {
        self.are_limited.then(|| match address.to_canonical() {
            // One IPv6 subscriber has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    pub fn is_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&address.to_canonical()))
    }
}

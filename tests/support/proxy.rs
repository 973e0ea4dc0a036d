use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::watch,
    task::{JoinHandle, JoinSet},
};

use super::Database;

/// Stands between a server and its PostgreSQL, as a load balancer or a NAT does.
pub struct Proxy {
    port: u16,
    target: watch::Sender<u16>,
    swallowing: watch::Sender<()>,
    task: JoinHandle<()>,
}

impl Proxy {
    pub async fn to(target: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let (target, swallowing) = (watch::Sender::new(target), watch::Sender::new(()));
        let task = tokio::spawn(accept(listener, target.clone(), swallowing.clone()));
        Self { port, target, swallowing, task }
    }

    pub fn database(&self) -> Database {
        Database::at(format!("postgres://host@127.0.0.1:{}/postgres", self.port))
    }

    /// Cuts the open connections, and sends new ones there.
    pub fn lead_to(&self, target: u16) {
        self.target.send_replace(target);
    }

    /// As a change of DNS does, which leaves the open connections where they are.
    pub fn lead_new_ones_to(&self, target: u16) {
        self.target.send_if_modified(|port| {
            *port = target;
            false
        });
    }

    /// The open connections stay open at both ends, and carry nothing more. New ones work.
    pub fn swallow(&self) {
        self.swallowing.send_replace(());
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn accept(listener: TcpListener, target: watch::Sender<u16>, swallowing: watch::Sender<()>) {
    let mut connections = JoinSet::new();
    while let Ok((mut client, _)) = listener.accept().await {
        let (mut target, mut swallowing) = (target.subscribe(), swallowing.subscribe());
        connections.spawn(async move {
            let port = *target.borrow();
            let Ok(mut server) = TcpStream::connect(("127.0.0.1", port)).await else { return };
            [&client, &server].iter().for_each(|side| side.set_nodelay(true).unwrap());
            tokio::select! {
                biased;
                _ = swallowing.changed() => std::future::pending().await,
                _ = target.changed() => {}
                _ = copy_bidirectional(&mut client, &mut server) => {}
            }
        });
    }
}

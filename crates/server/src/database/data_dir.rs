//! The folder that holds the private database, the outbox and the locks.

use std::{
    env,
    fs::{self, File, Permissions, TryLockError},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt, chown},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, bail};
use nix::unistd::{Uid, User};

#[derive(Clone)]
pub struct DataDir(PathBuf);

impl DataDir {
    /// `given`, or the usual place for a folder called `name`. Nothing is created yet.
    pub fn locate(given: Option<&Path>, name: &str) -> anyhow::Result<Self> {
        let path = match given {
            Some(given) => given.to_owned(),
            None if Uid::effective().is_root() => Path::new("/var/lib").join(name),
            None => (env::var_os("XDG_DATA_HOME").map(PathBuf::from))
                .or_else(|| Some(env::home_dir()?.join(".local/share")))
                .context("this user has no home folder; pass --data-dir")?
                .join(name),
        };
        Ok(Self(path::absolute(path)?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// One `serve` at a time, for as long as the file stays open. A killed process lets go of it.
    pub fn lock_for_serving(&self) -> anyhow::Result<File> {
        let lock = self.lock_file("serve.lock")?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => bail!(
                "another `lealtad serve` is using {}; stop it, or pass a different --data-dir",
                self.0.display()
            ),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    pub(super) fn lock_file(&self, name: &str) -> anyhow::Result<File> {
        let open = || {
            self.create()?;
            File::options().append(true).create(true).mode(0o600).open(self.0.join(name))
        };
        open().with_context(|| {
            format!("{} cannot be written; pass a --data-dir that can", self.0.display())
        })
    }

    /// Only a folder that is new or empty is ours to set the permissions of.
    fn create(&self) -> std::io::Result<()> {
        fs::DirBuilder::new().recursive(true).mode(0o755).create(&self.0)?;
        if fs::read_dir(&self.0)?.next().is_some() {
            return Ok(());
        }
        let group = database_user().map(|user| user.gid.as_raw());
        chown(&self.0, None, group)?;
        fs::set_permissions(
            &self.0,
            Permissions::from_mode(if group.is_some() { 0o710 } else { 0o700 }),
        )
    }
}

/// Who a new private database belongs to when we are root, as which PostgreSQL refuses to run.
pub(super) fn database_user() -> Option<User> {
    let candidates = ["lealtad", "postgres", "nobody"].into_iter();
    let mut users = candidates.filter_map(|name| User::from_name(name).ok().flatten());
    users.next().filter(|_| Uid::effective().is_root())
}

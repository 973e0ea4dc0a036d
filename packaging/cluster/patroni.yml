# /etc/patroni/config.yml, on each of the three database machines. THIS_ADDRESS is that machine's own.
scope: lealtad
name: THIS_ADDRESS

# Not `etcd3`. When Debian 12's etcd wakes from a freeze it revokes the new primary's lease, and its
# Patroni lets the old primary take the lock again, though it lacks the commits made meanwhile.
etcd:
  hosts: 10.0.0.1:2379,10.0.0.2:2379,10.0.0.3:2379

restapi:
  listen: THIS_ADDRESS:8008
  connect_address: THIS_ADDRESS:8008
  authentication: { username: patroni, password: PATRONI_PASSWORD }

# Read once, when the cluster is made. `patronictl edit-config` changes it afterwards.
bootstrap:
  initdb: [encoding: UTF8, locale: C.UTF-8, data-checksums]
  dcs:
    # A commit waits for a standby, and only that standby can be promoted. With none, writes wait.
    synchronous_mode: true
    synchronous_mode_strict: true
    # A machine that is lost is replaced after `ttl` seconds, and a PostgreSQL that crashes at once.
    ttl: 20
    loop_wait: 2
    retry_timeout: 9
    primary_start_timeout: 0
    postgresql:
      use_pg_rewind: true
      parameters:
        # Error details and statements can quote a phone number.
        log_error_verbosity: terse
        log_min_error_statement: panic
        wal_keep_size: 1GB
        wal_retrieve_retry_interval: 1s

postgresql:
  listen: THIS_ADDRESS:5432
  connect_address: THIS_ADDRESS:5432
  bin_dir: /usr/lib/postgresql/15/bin
  data_dir: /var/lib/postgresql/lealtad
  pgpass: /var/lib/postgresql/lealtad.pgpass
  parameters:
    unix_socket_directories: ''
  pg_hba:
    - host all all 10.0.0.0/24 scram-sha-256
    - host replication replicator 10.0.0.0/24 scram-sha-256
  authentication:
    superuser: { username: postgres, password: SUPERUSER_PASSWORD }
    replication: { username: replicator, password: REPLICATION_PASSWORD }

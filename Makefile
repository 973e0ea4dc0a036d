# Each target installs what it needs, given Rust. Pass flags for `serve` in ARGS.
SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.NOTPARALLEL:

DEBUG := target/debug/lealtad
QUICK := target/quick/lealtad
SCHEMA := web/src/shared/api/schema.d.ts
WEB := web/dist/index.html
WEB_SOURCES := $(shell find web -type f -not -path 'web/dist/*' -not -path 'web/node_modules/*') docs/guia.md
NODE_MODULES := node_modules/.package-lock.json

.PHONY: run demo dev quick release debug test lint test-rust test-web soak fuzz bench dist upgrade-check fmt api sql

run: quick
	exec $(QUICK) serve $(ARGS)

demo: quick
	exec $(QUICK) serve --demo $(ARGS)

# The web app reloads as it is edited. The server is built once: start again after a Rust change.
dev: debug
	$(DEBUG) serve --public-url http://localhost:5173 $(ARGS) & server=$$!; \
	trap 'kill $$server 2>/dev/null; wait' EXIT; npm run dev

quick: $(WEB)
	@scripts/install-missing compiler postgresql
	cargo build --locked --profile quick

release: $(WEB)
	@scripts/install-missing compiler postgresql
	cargo build --locked --release

debug: $(WEB)
	@scripts/install-missing compiler postgresql
	cargo build --locked

test: lint test-rust test-web

# The check of the SQL is also the run of clippy.
lint: debug
	cargo fmt --check
	scripts/check-sql --verify
	npm run check
	$(DEBUG) openapi | npx openapi-typescript | diff -u $(SCHEMA) - || { echo 'Run `make api`.'; exit 1; }

test-rust: debug
	@scripts/install-missing smtpd pgbouncer nginx openssl pebble oathtool
	cargo test --locked

test-web: debug
	@scripts/install-missing chromium webkit xvfb zbarimg curl jq oathtool
	npm test
	npm run test:browser

# The fault tests at length: on the private PostgreSQL, then on a cluster under Patroni. FAULTS,
# FAILOVERS, COMMANDS and SEED choose the run.
soak: release
	@scripts/install-missing openssl patroni etcd haproxy
	LEALTAD_SOAK_FAULTS=$(or $(FAULTS),300) LEALTAD_SOAK_FAILOVERS=$(or $(FAILOVERS),21) \
		LEALTAD_SOAK_COMMANDS=$(or $(COMMANDS),200000) LEALTAD_SOAK_SEED=$(or $(SEED),$$RANDOM) \
		LEALTAD_BIN=$(CURDIR)/target/release/lealtad \
		cargo test --locked --test black_box faults::chaos -- --include-ignored --test-threads 1 --nocapture

# Mangled files against the import readers, then Schemathesis against the API. CASES and SEED choose
# the files. It needs Python 3 with venv, and curl.
fuzz: debug
	LEALTAD_FUZZ_CASES=$(or $(CASES),20000) LEALTAD_FUZZ_SEED=$(or $(SEED),$$RANDOM) LEALTAD_FUZZ_SECONDS=5 \
		cargo test --locked --test black_box a_mangled_file -- --nocapture
	scripts/fuzz-api $(ARGS)

# ONLY chooses among the parts: stamps, live, import, files, outages, scaling, replay, platform, programme,
# insights, pushes, integrations.
bench: $(WEB)
	@scripts/install-missing compiler postgresql wrk openssl
	cargo bench --locked --bench speed -- $(ONLY)

dist: release
	@scripts/install-missing dpkg
	packaging/build

# Installs the .deb over the release's, under systemd in a container. It needs root, and Debian.
upgrade-check: dist
	@scripts/install-missing debootstrap systemd-nspawn
	scripts/check-upgrade dist/lealtad_$$(target/release/lealtad --version | cut -d' ' -f2)_*.deb

fmt: $(NODE_MODULES)
	cargo fmt
	npm run format

# Writes the web app's types from the server's description of its API.
api: $(NODE_MODULES)
	cargo build --locked
	$(DEBUG) openapi | npx openapi-typescript > $(SCHEMA)

# Checks each SQL statement against the migrations, and writes .sqlx, from which builds take its types.
sql: $(WEB)
	@scripts/install-missing compiler postgresql
	scripts/check-sql

$(WEB): $(NODE_MODULES) $(WEB_SOURCES)
	npm run build

$(NODE_MODULES): package-lock.json
	@scripts/install-missing node
	npm ci

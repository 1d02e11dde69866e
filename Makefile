BIN := .venv/bin
# The first two are where conda-forge's programs go. Debian keeps daemons such as pgbouncer in /usr/sbin.
export PATH := $(HOME)/.local/opt/lobster-tools/bin:/opt/lobster-tools/bin:$(PATH):/usr/sbin

# The tests start dozens of servers, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint lint-python lint-console test-programs constraints dev
MAKEFLAGS += -j3

# make run ARGS="--port 8000"
run:
	-@scripts/install-programs node npm && scripts/build-console
	@scripts/install-libraries
	@scripts/install-programs postgres
	exec $(BIN)/lobster serve --demo $(ARGS)

# make test ARGS="-k cluster -n 0"
test: lint test-programs
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

# Where PgBouncer or Chromium cannot be installed, the tests still run, and those that need it fail.
test-programs: dev
	@scripts/install-programs postgres redis curl
	-@scripts/install-programs pgbouncer
	-@scripts/install-programs chromium

lint: lint-python lint-console

lint-python: dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-console: dev
	cd console && npm run --silent types && npm run --silent lint && npm run --silent check

dev:
	@scripts/install-programs node npm
	@scripts/build-console
	@scripts/install-libraries dev

# Keeps each pin that still fits pyproject.toml. To move them all: make constraints ARGS=--upgrade
constraints:
	echo uv | scripts/uv pip compile pyproject.toml - --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt $(ARGS)

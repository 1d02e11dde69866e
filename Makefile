BIN := .venv/bin
# Debian keeps daemons such as pgbouncer in /usr/sbin; the last two are where conda-forge's programs go.
export PATH := $(PATH):/usr/sbin:/opt/lobster-tools/bin:$(HOME)/.local/opt/lobster-tools/bin

.PHONY: run test lint constraints dev
.NOTPARALLEL:

# make run ARGS="--port 8000"
run:
	@scripts/install-libraries
	@scripts/install-programs postgres
	exec $(BIN)/lobster serve --demo $(ARGS)

# make test ARGS="-k cluster"
test: lint
	@scripts/install-programs postgres pgbouncer
	$(BIN)/pytest $(ARGS)

lint: dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

dev:
	@scripts/install-libraries dev

# Keeps each pin that still fits pyproject.toml. To move them all: make constraints ARGS=--upgrade
constraints:
	echo uv | scripts/uv pip compile pyproject.toml - --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt $(ARGS)

# Needs only Python 3.11 or later, and make. `make setup EXTRAS=semantic` adds an extra.
PYTHON ?= python3
EXTRAS ?=
DUMP ?=
GOLD ?=
OUT ?= results
CORPUS ?=
JOBS ?=

BIN := .venv/bin
# Paths reach the recipes through the environment, so that spaces and quotes in them are safe.
export DUMP GOLD OUT CORPUS

.PHONY: setup demo test reproduce bench

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-%: pyproject.toml | .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@

setup: .venv/installed $(EXTRAS:%=.venv/installed-%)

demo: setup
	$(BIN)/panlex-mwe translate --demo --to fr,de,ja --top 2 --format table "swimming pool"
	$(BIN)/panlex-mwe score --demo --format table "ivory tower" "red tape" "swimming pool"
	$(BIN)/panlex-mwe explain --demo --format table "red tape"
	$(BIN)/panlex-mwe reproduce --demo --no-semantic --format table --out "$$OUT/demo"
	@echo "The demo shows the product working, and no more: its lexicon is tiny, and its ratings are model-labelled."

test: setup .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest --numprocesses auto --dist loadgroup

# The database is named for the dump's path, sizes and dates, so each dump is ingested once.
# A gold set that cannot be downloaded is marked as not run in the report.
reproduce: setup
	@set -e; \
	dump=$${DUMP:-$$($(BIN)/panlex-mwe download panlex)}; \
	[ -n "$$GOLD" ] || $(BIN)/panlex-mwe download gold >/dev/null || true; \
	db=build/$$({ echo "$$dump"; ls -lLRn -- "$$dump" 2>/dev/null; } | cksum | cut -d ' ' -f 1).duckdb; \
	[ -f "$$db" ] || $(BIN)/panlex-mwe ingest --db "$$db" --format table -- "$$dump"; \
	$(BIN)/panlex-mwe reproduce --db "$$db" --out "$$OUT" --format table \
		$${GOLD:+--gold-dir "$$GOLD"} $${CORPUS:+--corpus "$$CORPUS"}

bench: setup .venv/installed-bench
	$(BIN)/python benchmarks/speed.py $${DUMP:+--dump "$$DUMP"} $${GOLD:+--gold-dir "$$GOLD"} $(JOBS)

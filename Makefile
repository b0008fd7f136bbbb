PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt --editable
INSTALL_TESTS := tests/labsite/test_install.py tests/labsite/test_plain_install.py
# pip compiles nothing here, so that only the modules in use are compiled, once.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-postgresql checks programs migrated static in-browser on-sqlite on-servers as-installed bench messages constraints

# The demo has a data folder of its own, apart from any real lab's.
run: export GRADELAB_HOME := $(CURDIR)/.demo
run: .venv/installed
	@env -u DATABASE_URL -u REDIS_URL $(BIN)/gradelab demo
	@exec env -u DATABASE_URL -u REDIS_URL $(BIN)/gradelab serve --port $(PORT)

# Side by side, so that no core waits for a download or for a step that uses only one.
# Idle threads of the numeric libraries would spin on cores that the other passes need.
test: export OMP_WAIT_POLICY := passive
test: export OPENBLAS_NUM_THREADS := 1
test:
	@$(MAKE) --no-print-directory --jobs=4 --keep-going checks

checks: in-browser on-sqlite on-servers as-installed static

programs:
	@tools/system_programs.sh

# Made while the programs download. Several passes start from a copy of it.
migrated: .venv/tools
	$(BIN)/python -m tests.migrated

static: .venv/tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Three on two cores, since many tests wait for a server or a clock.
on-sqlite: migrated programs
	$(BIN)/pytest -n 3 --dist=worksteal -m "not slow" --ignore=tests/browser $(INSTALL_TESTS:%=--ignore=%)

# These two are long and cannot be split, so they start early.
in-browser: migrated programs
	$(BIN)/pytest tests/browser

as-installed: .venv/tools programs
	$(BIN)/pytest -m "not slow" $(INSTALL_TESTS)

on-servers: migrated programs
	$(BIN)/python -m tools.servers $(BIN)/pytest -m "servers or servers_only"

test-slow: migrated programs
	CI=1 $(BIN)/pytest -n 2 --dist=worksteal -m slow

# The whole suite, which is too long to run twice in CI. The install tests have their own database.
test-postgresql: .venv/tools programs
	CI=1 $(BIN)/python -m tools.servers $(BIN)/pytest -n 2 --dist=worksteal $(INSTALL_TESTS:%=--ignore=%)

# `make bench ONLY="pages report"` runs some. DATA is the folder of the public data sets.
bench: .venv/tools
	$(BIN)/python -m benchmarks $(ONLY) $(if $(DATA),--data "$(DATA)")

messages: .venv/tools
	$(BIN)/python -m tools.messages

# Pins what .venv holds. A local suffix such as +cpu is dropped, so that the pin installs anywhere.
constraints:
	$(BIN)/pip list --format=freeze --exclude gradelab --exclude pip | sed 's/+.*//' > constraints.txt

.venv/installed: pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing into .venv; the first time takes a few minutes."
	$(INSTALL) '.[all]'
	@touch $@

.venv/tools: .venv/installed
	$(INSTALL) '.[all,dev]'
	@touch $@

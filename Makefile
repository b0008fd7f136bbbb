PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test bench messages constraints

# The demo has a data folder of its own, apart from any real lab's.
run: export GRADELAB_HOME := $(CURDIR)/.demo
run: .venv/installed
	@env -u DATABASE_URL -u REDIS_URL $(BIN)/gradelab demo
	@exec env -u DATABASE_URL -u REDIS_URL $(BIN)/gradelab serve --port $(PORT)

test: .venv/installed
	@tools/system_programs.sh
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 -m "not servers_only"
	$(BIN)/python -m tools.servers $(BIN)/pytest -n 2 -m "servers or servers_only"

bench: .venv/installed
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.bundle
	$(BIN)/python -m benchmarks.runs
	$(BIN)/python -m tools.servers $(BIN)/python -m benchmarks.runs --servers
	$(BIN)/python -m benchmarks.messaging

messages: .venv/installed
	$(BIN)/python -m tools.messages

# Pins what .venv holds. A local suffix such as +cpu is dropped, so that the pin installs anywhere.
constraints:
	$(BIN)/pip list --format=freeze --exclude gradelab --exclude pip | sed 's/+.*//' > constraints.txt

.venv/installed: pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing into .venv; the first time takes a few minutes."
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[alpha,robots,dev]'
	@touch $@

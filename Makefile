PYTHON ?= python3
BIN := .venv/bin
OLDEST := build/oldest

.PHONY: run test test-oldest lint bench pictures

run: .venv/app-installed
	-$(BIN)/python -m prcore.exercises.runtime
	$(BIN)/python -m prcore.commands.launcher $(ARGS)

test: .venv/dev-installed
	-$(BIN)/python -m prcore.exercises.runtime
	$(BIN)/pytest -n 2 --dist worksteal -m "not sweep" $(ARGS)

# The library's tests, with each requirement at its lower bound.
test-oldest: $(OLDEST)/installed
	NUMBA_CACHE_DIR=$(OLDEST)/numba $(OLDEST)/bin/pytest -n 2 --dist worksteal -m "not sweep" tests/library $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks $(ARGS)

pictures: .venv/dev-installed
	$(BIN)/python -m docs.make_pictures $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/dev-installed: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@

$(OLDEST)/installed: requirements.txt requirements-dev.txt
	$(PYTHON) -m venv --clear $(OLDEST)
	sed -n 's/[>~]=/==/p' requirements.txt > $(OLDEST)/bounds.txt
	$(OLDEST)/bin/python -m pip install --quiet -r requirements-dev.txt -c $(OLDEST)/bounds.txt
	touch $@

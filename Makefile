PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench pictures

run: .venv/app-installed
	$(BIN)/streamlit run streamlit_app.py $(ARGS)

test: .venv/dev-installed
	$(BIN)/pytest -n 2 --dist worksteal -m "not sweep" $(ARGS)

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

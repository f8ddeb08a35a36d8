PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/run-installed
	$(BIN)/nextpint

# One worker more than CI has cores, since the browser tests spend much of their time waiting.
test: .venv/dev-installed
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[photo]'
	touch $@

.venv/dev-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev,photo]'
	touch $@ .venv/run-installed

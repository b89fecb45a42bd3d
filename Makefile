PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test format

run: .venv/has-table,narrator
	@$(BIN)/space-opera

test: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@# The tests start the bot many times, and some machines are set not to keep its bytecode.
	$(BIN)/python -m compileall -q bot cogs db games
	@# Two runs, because pytest-cov goes on tracing a no_cover test under xdist, at three times the cost.
	$(BIN)/pytest -q -n 2 --dist worksteal -m "not no_cover" tests/games --cov
	$(BIN)/pytest -q -n 4 --dist worksteal -m no_cover

format: .venv/has-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

.venv/has-%: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@

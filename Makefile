PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint test-rules test-bot format

run: .venv/has-table,narrator
	@$(BIN)/space-opera

# The tests start the bot many times, and some machines are set not to keep its bytecode.
unexport PYTHONDONTWRITEBYTECODE

test: .venv/has-dev
	@$(MAKE) --no-print-directory --jobs 3 lint test-rules test-bot

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# In one process, because under xdist even a no_cover test is traced, at three times the cost.
test-rules: .venv/has-dev
	$(BIN)/pytest -q tests/games --cov

test-bot: .venv/has-dev
	$(BIN)/pytest -q --ignore tests/games -n 3 --dist worksteal

format: .venv/has-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

.venv/has-%: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@

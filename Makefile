PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint test-quick coverage test-slow format hooks

run: .venv/has-table,narrator .venv/tried-listener
	@$(BIN)/space-opera

# The tests start the bot many times, and some machines are set not to keep its bytecode.
unexport PYTHONDONTWRITEBYTECODE

test: .venv/has-dev
	@$(MAKE) --no-print-directory --jobs 2 lint test-quick

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-quick: .venv/has-dev
	$(BIN)/pytest -q -n 3 --dist worksteal

# Tracing doubles the rules' running time. In one process, because under xdist a no_cover test is traced too.
coverage: .venv/has-dev
	$(BIN)/pytest -q tests/games --cov

# In one process, because the crawler holds the bot to Discord's deadline.
test-slow: coverage
	$(BIN)/pytest -q -m "slow or hypothesis" --hypothesis-profile slow

format: .venv/has-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

hooks: .venv/has-dev
	$(BIN)/pre-commit install

# onnxruntime has no build for some machines. The bot runs there too, and /do asks by menu.
.venv/tried-listener: .venv/has-table,narrator
	@$(BIN)/pip install --quiet --disable-pip-version-check --only-binary onnxruntime,tokenizers,numpy -c constraints.txt -e ".[listener]" \
		|| echo "The listener can't be installed here, so /do will ask by menu. To try again, delete $@."
	@touch $@

.venv/has-%: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@

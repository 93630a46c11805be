PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses 2 --dist worksteal

.PHONY: setup run test test-browser test-postgres lint format

setup: .venv/.installed

.venv/.installed: pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "SprintBoard needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	@touch $@

run: setup
	$(BIN)/sprintboard serve $(ARGS)

test: setup
	$(PYTEST) -m "not slow and not browser" $(ARGS)

# Playwright 1.65 and later send a command that Firefox 153 ESR lacks, so Firefox gets an earlier release.
ifeq ($(BROWSER),firefox)
test-browser: export PYTHONPATH = $(CURDIR)/build/playwright-1.63.0
test-browser: build/playwright-1.63.0
endif

build/playwright-%: | setup
	$(BIN)/python -m pip install --quiet --target $@ playwright==$*

test-browser: setup
	$(PYTEST) -m "browser and not slow" tests/browser $(ARGS)

# Whatever touches a database or a queue, on throwaway PostgreSQL and Redis.
test-postgres: setup
	$(BIN)/python -m tests.services $(PYTEST) -m "not slow and not browser" \
		$(addprefix --ignore tests/,adapters agents backlogs domain games golden harnesses) $(ARGS)

# The checks load Django's settings, which must not touch a real data folder.
lint: export SPRINTBOARD_HOME = $(CURDIR)/build/home
lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --lint --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sprintboard makemigrations --check --dry-run
	SPRINTBOARD_HTTPS=1 $(BIN)/sprintboard check --deploy --fail-level WARNING

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	-$(BIN)/djlint templates --reformat --quiet

PYTHON ?= python3
BIN := .venv/bin
# The tests start Python hundreds of times, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run dev demo test quick test-postgresql test-slow lint layouts screenshots messages lock

run: .venv/.runs
	@exec $(BIN)/python manage.py serve

# Reloads on each change and shows tracebacks, at http://127.0.0.1:8800/ or on DEV_PORT.
# It keeps its data in data-dev/, and ignores the settings of `make run`.
dev: .venv/.runs
	@exec $(BIN)/python -m dev

# Two months of a simulated club, in a data folder of its own and on no server but the built-in ones.
demo: export CASINO_DATA_DIR := data-demo
demo: export DATABASE_URL :=
demo: export REDIS_URL :=
demo: export EMAIL_URL :=
demo: .venv/.runs
	@test -e data-demo/.simulated || { \
		said=$$($(BIN)/python manage.py simulate --hands 60000 --days 62 --tournament --club) && \
		echo "$$said" >data-demo/.simulated; }
	@$(BIN)/python manage.py audit >/dev/null || test $$? = 1
	@cat data-demo/.simulated
	@exec $(BIN)/python manage.py serve

# Each part keeps two cores busy. Side by side they would take longer, from switching between them.
test: quick test-postgresql test-slow

# The linters, and the tests that are not marked slow.
quick: lint
	$(BIN)/pytest -q -n 2 --dist worksteal -m "not slow"

test-postgresql: .venv/.tests
	$(BIN)/pytest -q -n 2 --dist worksteal --database=postgresql -m database

# These spend a third of their time waiting for browsers and servers.
test-slow: .venv/.tests
	$(BIN)/pytest -q -n 3 --dist worksteal -m slow

lint: .venv/.tests
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	@$(BIN)/python -m tests.support.biome
	CASINO_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Every game in every window. `make test` measures only the tightest cases.
layouts: .venv/.tests
	$(BIN)/pytest -q -n 2 --dist worksteal tests/layouts.py

screenshots: .venv/.tests
	$(BIN)/pytest -q tests/screenshots.py

# Brings the catalogues in locale/ up to date with the source, and compiles them. It needs GNU
# gettext. `make messages ONLY=fr` does so for one language, and starts it if it is new.
MAKEMESSAGES = $(BIN)/django-admin makemessages $(if $(ONLY),--locale $(ONLY),--all) --no-obsolete \
	--add-location file $(addprefix --ignore ,benchmarks 'data*' docs node_modules tests)
messages: .venv/.runs
	$(MAKEMESSAGES)
	$(MAKEMESSAGES) --domain djangojs
	for po in locale/$(or $(ONLY),*)/LC_MESSAGES/*.po; do msgfmt --check-format -o $${po%.po}.mo $$po || exit; done

# The newest versions within the ranges, for every platform and Python. Run `make test` afterwards.
lock: | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --output-file requirements.lock requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.runs: requirements.txt requirements.lock | $(BIN)/python
	@echo "Installing the dependencies into .venv"
	@$(BIN)/python -m pip install --quiet -r requirements.txt -c requirements.lock
	@touch $@

.venv/.tests: requirements.txt requirements-dev.txt requirements.lock | $(BIN)/python
	@echo "Installing the test tools into .venv"
	@$(BIN)/python -m pip install --quiet -r requirements-dev.txt -c requirements.lock
	@touch $@ .venv/.runs

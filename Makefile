# Every target sets up what it needs. PYTHON=... chooses the interpreter of a new .venv.
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
PINNED := -c constraints.txt
INSTALL := $(PIP) install $(PINNED)

# Without bytecode, each of the many processes that tests start would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help install demo test lint bench chaos real-projects postgres bubblewrap
.NOTPARALLEL:

help:
	@echo "make demo     run a whole campaign offline"
	@echo "make install  put loreleyd in $(BIN), and install PostgreSQL and bubblewrap if they are missing"
	@echo "make test     run the tests"
	@echo "make lint     check style, types and imports"
	@echo "make bench    measure the daemon's overhead"
	@echo "make chaos    run campaigns under injected faults"
	@echo "make real-projects  run init and one job on projects written by others"

install: .venv/.installed postgres bubblewrap

demo: install
	$(BIN)/loreleyd demo
	@echo 'To have the loreleyd command: export PATH="$$PATH:$$PWD/$(BIN)"'

test: .venv/.installed-dev .tools/sdists/.fetched postgres bubblewrap
	$(BIN)/python -m pytest -n 4 --dist loadgroup

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-dev postgres
	$(BIN)/python -m tests.bench.overhead

chaos: .venv/.installed-dev postgres
	$(BIN)/python -m tests.bench.chaos

real-projects: .venv/.installed-dev postgres
	$(BIN)/python -m tests.bench.real_projects $(PROJECTS)

postgres: .venv/.installed
	@sh .ci/ensure-postgres

bubblewrap:
	@sh .ci/ensure-bubblewrap

.venv/.installed: pyproject.toml constraints.txt
	@PYTHON="$(PYTHON)" sh .ci/ensure-venv
	$(INSTALL) -e .
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(INSTALL) -e '.[dev,api,ray]'
	@touch $@

# A project written by others, for a campaign to run on.
.tools/sdists/.fetched: .venv/.installed
	$(PIP) download $(PINNED) --no-deps --no-binary pathspec -d $(@D) pathspec
	@touch $@

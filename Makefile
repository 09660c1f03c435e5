# `make` builds every bundled game into output/. `make test` runs all the tests, and `make quick` the fast ones.
PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: build test quick races lint docs gallery picture benchmark mutations clean system-build system-test

build: .venv/.cardgen system-build
	$(BIN)/cardgen build cards -o output

test: .venv/.dev system-test
	$(BIN)/pytest -q -n auto

quick: .venv/.dev system-build
	$(BIN)/pytest -q -n auto -m "not slow and not browser"

DELAY ?= 0.3
races: .venv/.dev system-test
	CARDGEN_TEST_DELAY=$(DELAY) $(BIN)/pytest -q -n auto tests/preview

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.cardgen
	$(BIN)/cardgen sync $(SYNC_FLAGS) --game cards/kremlin README.md docs/in-step.md
	$(BIN)/python scripts/write_codes.py $(SYNC_FLAGS)

gallery: .venv/.cardgen system-build
	$(BIN)/python scripts/layout_gallery.py

picture: build
	$(BIN)/python scripts/readme_picture.py output docs/kits.png

benchmark: .venv/.cardgen system-build
	$(INSTALL) -e '.[benchmark]'
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.speed.verbs
	$(BIN)/python -m benchmarks.speed.long_book
	$(BIN)/python -m benchmarks.speed.preview

mutations: .venv/.cardgen
	$(BIN)/python -m benchmarks.mutations

clean:
	rm -rf .venv dist output/*/

system-build system-test: system-%: $(BIN)/pip
	@$(BIN)/python scripts/system_packages.py $*

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "cardgen needs Python 3.11 or later. Name it: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) scripts/system_packages.py venv
	$(PYTHON) -m venv .venv

.venv/.cardgen: pyproject.toml | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.cardgen

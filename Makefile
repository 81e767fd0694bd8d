PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test thorough lint figures

play: .venv/played
	$(BIN)/rulelang play cave

test: .venv/tested
	$(BIN)/pytest -q -n auto --dist worksteal

thorough: .venv/tested
	$(BIN)/pytest -q -n auto --dist worksteal -m thorough

lint: .venv/tested node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

figures: .venv/tested
	$(BIN)/pytest -q -m slow tests/figures

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

.venv/played: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

# Some extras have no wheel for some machines. There, their tests are skipped.
.venv/tested: .venv/played
	$(BIN)/pip install -q -e '.[dev,lsp,cluster,pettingzoo]'
	-$(BIN)/pip install -q --only-binary open-spiel -e '.[openspiel]'
	touch $@

PYTHON ?= python3
BIN := .venv/bin

.PHONY: start test lint site bench mutants

start: .venv/has-course
	$(BIN)/course start $(ARGS)

test: .venv/has-tools
	$(BIN)/python -m pytest -n auto --maxprocesses 8 -rs $(ARGS)

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --exclude notebooks .
	$(BIN)/mypy
	$(BIN)/lint-imports

site: .venv/has-tools
	$(BIN)/python site/build.py

bench: .venv/has-tools
	$(BIN)/python benchmarks/lessons.py
	$(BIN)/python benchmarks/grading.py
	$(BIN)/python benchmarks/term.py

mutants: .venv/has-tools
	$(BIN)/python benchmarks/mutants.py

environment.yml: pyproject.toml | .venv/has-tools
	$(BIN)/pyproject2conda yaml --pyproject pyproject.toml -e test --no-header -n ml-foundations -r '-e .' \
		--python-include infer -o $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	$(PYTHON) -m venv .venv

.venv/has-course: pyproject.toml | $(BIN)/pip
	@echo "Installing JupyterLab and the course's libraries. This takes a minute or two."
	$(BIN)/pip install --quiet $(PINS) -e .
	@touch $@

.venv/has-tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet $(PINS) -e '.[test,lint,site]'
	@touch $@ .venv/has-course

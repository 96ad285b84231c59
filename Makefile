PYTHON ?= python3
UV ?= uv
BIN = .venv/bin

.PHONY: lab test test-server lint benchmarks pictures pins

lab: .venv/ready  ## Open lesson 00 in JupyterLab. Options for JupyterLab go in ARGS.
	$(BIN)/ctxkit lab --dir notebooks $(ARGS)

test: .venv/ready-to-test  ## Options for pytest go in ARGS.
	$(BIN)/pytest $(ARGS)

test-server: .venv/ready-to-test  ## Test against a small real model, served on this computer.
	PYTEST=$(BIN)/pytest scripts/local_model/test.sh

benchmarks: .venv/ready-to-test  ## Measure beside the peers. Topics and --data FOLDER go in ARGS.
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/ready-to-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

pictures: .venv/ready-to-test  ## Take the pictures that stand for the labs on GitHub.
	$(BIN)/python scripts/take_pictures.py $(ARGS)

pins:  ## Pin the latest dependencies of pyproject.toml, for every platform. It needs uv.
	$(UV) pip compile $(PIN) pyproject.toml -o requirements.txt
	$(UV) pip compile $(PIN) pyproject.toml --extra embeddings -c requirements.txt -o binder/embeddings.txt
	$(UV) pip compile $(PIN) --group dev -c binder/embeddings.txt -o tests/requirements.txt
	$(UV) pip compile $(PIN) --group peers -c binder/embeddings.txt -c tests/requirements.txt -o benchmarks/requirements.txt
PIN = --quiet --upgrade --universal --python-version 3.14 --no-annotate --custom-compile-command "make pins"

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 14) or sys.exit("ctxkit needs Python 3.14 or newer: try make PYTHON=python3.14")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e .
	@$(BIN)/pip install --quiet --only-binary :all: -r binder/embeddings.txt 2>.venv/embeddings.log || \
		echo "The embeddings could not be installed here (see .venv/embeddings.log), so search will go by keywords."
	touch $@

.venv/ready-to-test: .venv/ready tests/requirements.txt
	$(BIN)/pip install --quiet -r tests/requirements.txt
	touch $@

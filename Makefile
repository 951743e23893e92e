PYTHON ?= python3
# The lower bounds get their own environment: what newer releases pull in, such as kernels, breaks older ones.
VENV ?= .venv$(if $(OLDEST),-oldest)
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# Quoted, so that a folder's name may have spaces.
DATA_ARGUMENT = $(if $(DATA),"$(DATA)")

.PHONY: baseline test lint weights bundled misses catalogue benchmark benchmark-mrc test-versions test-speech test-vision clean

baseline: $(VENV)/.installed
	$(BIN)/vsqa-ml baseline $(DATA_ARGUMENT)

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -q -n 2 --dist loadfile

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

weights: $(VENV)/.installed
	$(BIN)/python -m vsqa_ml.models.ranking tests/batches/training/*.json

bundled: $(VENV)/.installed
	$(BIN)/python -m vsqa_ml.models.bundled tests/batches/calibration/*.json

misses: $(VENV)/.installed
	$(BIN)/python tests/known_misses.py

catalogue: $(VENV)/.installed
	$(BIN)/python -m vsqa_ml.features.catalogue features/CATALOGUE.md

benchmark: $(VENV)/.installed-dev
	$(BIN)/python benchmarks/spatial.py $(DATA_ARGUMENT)

benchmark-mrc: $(VENV)/.installed
	$(BIN)/python benchmarks/mrc.py $(DATA_ARGUMENT)

test-versions: $(VENV)/.installed
	$(BIN)/python tests/across_versions.py $(if $(NEWEST_PYTHON),--newest-python "$(NEWEST_PYTHON)")

test-speech test-vision: test-%: $(VENV)/.installed
	$(BIN)/python -m pip install -q -e ".[dev,$*]" $(if $(OLDEST),-c tests/ayn/oldest.txt)
	$(BIN)/python -m pytest -q tests/ayn/real_$*.py

clean:
	rm -rf $(VENV) build dist *.egg-info

$(VENV)/.installed: setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q -e .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/python -m pip install -q -e ".[dev]"
	touch $@

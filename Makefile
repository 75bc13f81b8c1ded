PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
ABLATIONS := $(patsubst configs/%.yaml,ablate-%,$(shell grep -l '^ablate:' configs/*.yaml))

.PHONY: install demo test lint ablations benchmark weights $(ABLATIONS)

install: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -c constraints.txt -e ".[dev,cluster,neural]"
	touch $@

demo: $(READY)
	$(BIN)/rte ablate boli

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

ablations: $(ABLATIONS)

# Exit status 3 says that a licensed corpus, a lexicon or an extra is not at hand.
$(ABLATIONS): ablate-%: $(READY)
	@$(BIN)/rte ablate $* || { [ $$? -eq 3 ] && echo "Skipped $*."; }

benchmark: $(READY)
	$(BIN)/python -m benchmarks

# Needs rite1-cs/dev, HowNet and zh-antonyms.txt.
weights: $(READY)
	for config in $(basename $(notdir $(wildcard rte_cli/align/data/*.json))); do \
	  $(BIN)/rte align $$config --set data.test=null --set groups.links.aligner.weights=null \
	    --out runs/weights/$$config --force && \
	  cp runs/weights/$$config/aligner-links.json rte_cli/align/data/$$config.json || exit; \
	done

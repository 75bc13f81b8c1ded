PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
ABLATIONS := $(patsubst configs/%.yaml,ablate-%,$(shell grep -l '^ablate:' configs/*.yaml))
# The generated sections of the manual, each between <!-- name --> and <!-- end -->.
SECTIONS := $(filter-out end headline,$(shell sed -n 's/^<!-- \(.*\) -->$$/\1/p' docs/results.md README.md))
NEURAL := $(addprefix section-,$(filter neural-%,$(SECTIONS)))
CLASSIC := $(addprefix section-,$(filter-out neural-%,$(SECTIONS)))

.PHONY: install demo test lint ablations reproduce reproduce-neural benchmark weights
.PHONY: $(ABLATIONS) $(NEURAL) $(CLASSIC)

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

reproduce: $(CLASSIC)

reproduce-neural: $(NEURAL)

$(CLASSIC) $(NEURAL): section-%: $(READY)
	$(BIN)/python -m benchmarks.reproduce $*

benchmark: $(READY)
	$(BIN)/python -m benchmarks

# Needs rite1-cs/dev, HowNet and zh-antonyms.txt.
weights: $(READY)
	for config in $(basename $(notdir $(wildcard rte_cli/align/data/*.json))); do \
	  $(BIN)/rte align $$config --set data.test=null --set groups.links.aligner.weights=null \
	    --out runs/weights/$$config --force && \
	  cp runs/weights/$$config/aligner-links.json rte_cli/align/data/$$config.json || exit; \
	done

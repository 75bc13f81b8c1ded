PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
EXTRAS ?= dev,cluster,llm,neural,serve
CORE := $(VENV)/.core
READY := $(VENV)/.installed
INSTALL := $(BIN)/pip install --prefer-binary $(CONSTRAINTS)
# Stanza needs PyTorch, whose usual build for Linux brings gigabytes of CUDA. This one is taken
# instead where pip is set up to find it.
CPU_TORCH ?= torch==2.13.0+cpu
LOWEST ?= build/lowest
ABLATED := $(basename $(notdir $(shell grep -l '^ablate:' configs/*.yaml)))
# The configs that use a neural model. A test holds these patterns to the configs themselves.
WITH_MODEL := nli% hybrid% llm% faithfulness% %-contextual
ABLATIONS := $(addprefix ablate-,$(ABLATED))
# The generated sections of the manual, each between <!-- name --> and <!-- end -->.
SECTIONS := $(filter-out end headline,$(shell sed -n 's/^<!-- \(.*\) -->$$/\1/p' docs/results.md README.md))
NEURAL := $(addprefix section-,$(filter neural-%,$(SECTIONS)))
CLASSIC := $(addprefix section-,$(filter-out neural-%,$(SECTIONS)))

# Under `make -j` each `rte` keeps to one process by itself. This keeps its libraries to one thread.
ONE_THREAD = $(if $(filter-out -j1,$(filter -j% --jobserver%,$(MAKEFLAGS))),OMP_NUM_THREADS=1)

.PHONY: install help demo test test-lowest lint ablations ablations-neural
.PHONY: reproduce reproduce-neural benchmark weights
.PHONY: $(ABLATIONS) $(NEURAL) $(CLASSIC)

install: $(READY) ## Make .venv, with the toolkit and its extras.

help: ## List these targets.
	@awk -F ':.* ## ' '/^[a-z-]+:.* ## / {printf "make %-17s %s\n", $$1, $$2}' Makefile

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# With no extras, since `neural` needs a newer PyTorch than some systems have.
$(CORE): pyproject.toml | $(BIN)/pip
	$(INSTALL) --no-deps "$(CPU_TORCH)" 2>/dev/null || echo "Taking the usual build of PyTorch."
	$(INSTALL) -e .
	touch $@

$(READY): $(CORE)
	$(INSTALL) -e ".[$(EXTRAS)]"
	touch $@

demo: $(CORE) ## Run a first experiment.
	$(BIN)/rte ablate boli

test: $(READY) ## Run the tests. TESTS=... picks some.
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(TESTS)

# Each lower bound in pyproject.toml becomes a pin, but for PyTorch's, which would cost gigabytes.
$(LOWEST)/pins.txt: pyproject.toml
	$(PYTHON) -m venv $(LOWEST)
	grep -oE '"[^"]+>=[0-9.]+' $< | sed -E 's/^"//; s/\[.*\]//; s/>=/==/' | grep -v '^torch=' > $@

test-lowest: $(LOWEST)/pins.txt ## Run them under the lowest versions allowed.
	$(MAKE) test VENV=$(LOWEST) CONSTRAINTS="-c $<"

lint: $(READY) ## Check style and types.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The last command finds each run up to date, and only sums them up.
ablations: $(addprefix ablate-,$(filter-out $(WITH_MODEL),$(ABLATED))) ## Ablate the systems with no neural model, into runs/ablations.
	$(BIN)/rte ablations $(^:ablate-%=%) --out runs/ablations

ablations-neural: $(addprefix ablate-,$(filter $(WITH_MODEL),$(ABLATED))) ## Ablate the others, which takes hours.
	$(BIN)/rte ablations $(^:ablate-%=%) --out runs/ablations-neural

# Exit status 3 says that a licensed corpus, a lexicon or an extra is not at hand.
$(ABLATIONS): ablate-%: $(READY)
	@$(ONE_THREAD) $(BIN)/rte ablate $* || { [ $$? -eq 3 ] && echo "Skipped $*."; }

reproduce: $(CLASSIC) ## Rewrite docs/results.md, but for the neural systems.

reproduce-neural: $(NEURAL) ## Rewrite its neural sections, which takes hours.

$(CLASSIC) $(NEURAL): section-%: $(READY)
	$(ONE_THREAD) $(BIN)/python -m benchmarks.reproduce $*

benchmark: $(READY) ## Rewrite docs/performance.md.
	$(BIN)/python -m benchmarks

# Needs rite1-cs/dev, HowNet and zh-antonyms.txt.
weights: $(READY) ## Learn the shipped aligner weights again.
	for config in $(basename $(notdir $(wildcard rte_cli/align/data/*.json))); do \
	  $(BIN)/rte align $$config --set data.test=null --set groups.links.aligner.weights=null \
	    --out runs/weights/$$config --force && \
	  cp runs/weights/$$config/aligner-links.json rte_cli/align/data/$$config.json || exit; \
	done

PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: table2 all demo gate verify reference data test lint bench clean

table2: $(READY)
	$(BIN)/ecgbench run configs/table2.yaml

all: $(READY)
	$(BIN)/ecgbench run configs

demo: $(READY)
	$(BIN)/ecgbench run configs/demo

# Recomputes the committed runs named in VERIFY. `make verify VERIFY=.` checks them all.
VERIFY ?= demo table2 anfis/mackey-glass anfis/control ecg/beat-detection ecg/beat-classes
verify: $(READY)
	$(BIN)/ecgbench verify $(addprefix results/reference/,$(VERIFY))

# Fails if a claim's verdict is not the one that its config expects. `make gate GATE=configs` takes all.
GATE ?= $(VERIFY)
gate: $(READY)
	$(BIN)/ecgbench run $(GATE) --out results/gate

reference: $(READY)
	rm -rf results/.reference
	$(BIN)/ecgbench run configs --out results/.reference
	$(BIN)/ecgbench report results/.reference --keep results
	rm -rf results/.reference

data: $(READY)
	$(BIN)/ecgbench data fetch mitdb nsrdb qtdb nstdb ecgiddb svdb cudb afdb ltafdb chf2db nsr2db \
		cinc2017 kma-daejeon silverbox wiener-hammerstein cascaded-tanks

test: $(READY)
	$(BIN)/pytest -n auto --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(READY)
	$(BIN)/python -m benchmarks

clean:
	rm -rf .venv dist

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

ifeq ($(OS),Windows_NT)
PYTHON ?= python
SCRIPTS := Scripts
else
PYTHON ?= python3
SCRIPTS := bin
endif
BIN := .venv/$(SCRIPTS)
READY := .venv/.ready
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: table2 all demo gate verify reference data test test-training lint bench clean
.PHONY: wheel wheel-newest wheel-lowest build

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

# Only the figures that the manual shows are committed. The workflow publishes whole reports.
FIGURES := table2/nmse radar/readings/withheld-claims demo/analysis/strip-v
reference: $(READY)
	rm -rf results/.reference
	$(BIN)/ecgbench run configs --out results/.reference
	$(BIN)/ecgbench report results/.reference --keep results $(addprefix --figure ,$(FIGURES))
	rm -rf results/.reference

# Downloads what `test`, `verify` and `gate` read. Planning a run downloads its records.
data: $(READY)
	$(BIN)/python tests/needed_data.py
	$(BIN)/ecgbench run $(GATE) --dry-run

test: $(READY)-test
	$(BIN)/pytest -n auto --dist loadfile

# Apart from the other tests, because PyTorch takes gigabytes.
test-training: $(READY)-test $(READY)-train
	$(BIN)/pytest tests/training

lint: $(READY)-lint
	$(BIN)/ruff check .
	$(BIN)/ruff check --preview --select PLW1514 ecgbench
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(READY)-bench
	$(BIN)/python -m benchmarks

# Tests the wheel as users get it: in a new environment, without the constraints or the checkout.
NEWEST_PYTHON ?= 3.15
WHEEL_TESTS ?= tests/install tests/io
wheel: wheel-newest wheel-lowest
wheel-newest: ON := $(NEWEST_PYTHON)
wheel-newest: RESOLUTION := highest
wheel-lowest: ON := 3.11
wheel-lowest: RESOLUTION := lowest-direct
# Many users have pyarrow, in which pandas then keeps its text.
wheel-lowest: BESIDE := pyarrow
wheel-newest wheel-lowest: build
	$(BIN)/uv venv --quiet --clear --python $(ON) dist/$@
	$(BIN)/uv pip install --quiet --compile-bytecode --python dist/$@ --resolution $(RESOLUTION) \
		--requirements pyproject.toml dist/*.whl
	$(BIN)/uv pip install --quiet --python dist/$@ hypothesis jsonschema pytest $(BESIDE)
	ECGBENCH_CACHE=dist/$@/cache dist/$@/$(SCRIPTS)/pytest -o pythonpath=tests $(WHEEL_TESTS)

build: $(READY)-wheel
	rm -f dist/*.whl
	$(BIN)/uv build --quiet --wheel

clean:
	rm -rf .venv dist

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

# An extra's tools are installed by the first target that needs them.
$(READY)-%: $(READY)
	$(INSTALL) ".[$*]"
	touch $@

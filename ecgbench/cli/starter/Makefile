ECGBENCH ?= ecgbench

.PHONY: gate verify

# Runs the config, and fails if a claim does not get the verdict that it expects.
gate:
	$(ECGBENCH) run paper.yaml --plugin paper.py

# Computes the last run again, and fails if a number has moved.
verify:
	$(ECGBENCH) verify results/paper/latest --plugin paper.py

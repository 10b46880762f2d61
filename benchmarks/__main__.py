"""`python -m benchmarks [NAME...]` runs the named scripts of this folder, or all of them."""

import importlib
import os
import pkgutil
import sys

import benchmarks
from benchmarks.timing import HEADER

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one core for everyone
found = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
print(HEADER)
untimed = {"__main__", "timing", "coverage", "faults", "twelve_lead"}
for name in sys.argv[1:] or sorted(set(found) - untimed):
    importlib.import_module(f"benchmarks.{name}").main()

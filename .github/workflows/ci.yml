name: CI
on:
  push: {branches: [main]}
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      ECGBENCH_CACHE: ~/ecgbench-cache
      PYTEST_ADDOPTS: --ignore tests/io/test_exports.py  # its files cannot be downloaded
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.11", cache: pip, cache-dependency-path: constraints.txt}
      - uses: actions/cache@v4
        with:
          path: ~/ecgbench-cache/data
          key: data-${{ hashFiles('ecgbench/datasets/registry.py') }}
      - run: make data
      - run: make lint
      - run: make test
      - run: make verify
      - run: make gate

name: CI
on: [push, pull_request]
env: # torch without CUDA
  PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
  UV_TORCH_BACKEND: cpu
jobs:
  ci:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  lowest-versions:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: scripts/lowest

  # The quick start of docs/installing.md. Each command is a step, since PowerShell goes on after one that fails.
  quick-start:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, python: "3.14"}
          - {os: macos-latest, python: "3.13"}
          - {os: windows-latest, python: "3.13"}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: pip install .
      - run: emolib init ../study --example
      - {working-directory: ../study, run: emolib add reviews.xlsx}
      - {working-directory: ../study, run: emolib run --record}
      - {working-directory: ../study, run: emolib predict encoder-reviews new.csv -o scored.csv}

  scoring-only:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install ./packaging/emolib-predict
      - run: echo "The refund finally came!" | emolib predict emotions-en

name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, python: py }
          - { os: macos-latest, python: python3 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.x"
      - name: Set up, and grade the made-up class
        run: $PYTHON start.py sample --no-browser
      - name: Open the workbook
        run: |
          JUPYTER_TOKEN=check $PYTHON start.py --no-browser --port=8888 &
          curl --fail --silent --show-error --retry 30 --retry-delay 2 --retry-all-errors \
            --output /dev/null "http://localhost:8888/api/contents/00-start-here.ipynb?token=check"
          curl --fail --request POST "http://localhost:8888/api/shutdown?token=check"
          wait
      - name: Run the quick tests
        run: $PYTHON start.py test -m "not slow"

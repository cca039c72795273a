# Builds and tests the wheels, and keeps them as artifacts of the run. It publishes nothing.
# The choice of Pythons and of tests is in pyproject.toml.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    name: ${{ matrix.platform }} on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux, runner: ubuntu-latest }
          - { platform: linux, runner: ubuntu-24.04-arm }
          - { platform: windows, runner: windows-latest }
          - { platform: macos, runner: macos-latest }
          - { platform: macos, runner: macos-15-intel }
          - { platform: pyodide, runner: ubuntu-latest }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install cibuildwheel==4.4.0
      - run: python -m cibuildwheel --platform ${{ matrix.platform }} --output-dir wheelhouse
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.platform }}-${{ matrix.runner }}
          path: wheelhouse/*.whl
          if-no-files-found: error

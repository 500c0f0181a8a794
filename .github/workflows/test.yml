name: test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      # Without Git the checkout is an archive, in which the linters find no files.
      - run: apt-get -qq update && apt-get -qq install --no-install-recommends git ca-certificates bzip2
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/hipshift/sdk
          key: sdk-${{ hashFiles('tool/setup/**') }}
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - uses: mamba-org/setup-micromamba@v2  # for the PyTorch of the tests
        with:
          init-shell: none
      - name: Linters, tests and the mapping checks
        run: test/run
      - name: The action, on the sample extension
        uses: ./tool/action
        with:
          path: examples/extension
          executable: build/bin/hipshift

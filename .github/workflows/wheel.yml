name: wheel

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12  # for HIP's headers, which come from the SDK
    timeout-minutes: 60
    steps:
      - run: apt-get -qq update && apt-get -qq install --no-install-recommends git ca-certificates bzip2 g++ python3
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: tool/build/wheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl

  use:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: wheel
          path: dist
      - id: wheel
        run: echo "path=$(ls dist/*.whl)" >>"$GITHUB_OUTPUT"
      - name: The action with the wheel, outside a container
        uses: ./tool/action
        with:
          path: examples/extension
          wheel: ${{ steps.wheel.outputs.path }}

name: hipshift check
description: Says whether CUDA code is ready for ROCm, at its own lines, and runs its tests, without an AMD GPU.

inputs:
  path:
    description: The folder of the CUDA sources.
    default: .
  since:
    description: Report only what has been affected since this commit, which must have been fetched.
  baseline:
    description: A file of findings to accept.
  compile:
    description: Whether to compile each unit as well (true or false).
    default: "false"
  arch:
    description: The AMD GPUs, such as gfx90a,gfx942.
  translation:
    description: The folder of a committed translation, which must be up to date.
  sarif:
    description: Also write the report to this file as SARIF.
  html:
    description: Also write the report to this file as a page.
  arguments:
    description: More arguments for hipshift check, separated by spaces or line ends.
  tests:
    description: >-
      Shell commands to run after the check under `hipshift exec --simulate`, once for each GPU of `arch`. For example,
      pip install --no-build-isolation -e . && pytest tests
  test-arguments:
    description: More arguments for hipshift exec, such as --sample 200, separated by spaces or line ends.
  executable:
    description: A hipshift to use. Without one the action builds its own, which needs a Debian container.

runs:
  using: composite
  steps:
    - if: inputs.executable == ''
      id: source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build" key >>"$GITHUB_OUTPUT"'
    - if: inputs.executable == ''
      id: restored
      uses: actions/cache/restore@v4
      with:
        path: |
          ~/.cache/hipshift/action
          ~/.cache/hipshift/sdk
        key: ${{ steps.source.outputs.key }}
    - if: inputs.executable == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build"'
    # Saved now, since a job whose check fails would save nothing at its end.
    - if: inputs.executable == '' && steps.restored.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: |
          ~/.cache/hipshift/action
          ~/.cache/hipshift/sdk
        key: ${{ steps.source.outputs.key }}
    - if: inputs.compile == 'true'
      uses: actions/cache@v4
      with:
        path: ~/.cache/hipshift/check
        key: hipshift-check-${{ github.job }}-${{ github.sha }}
        restore-keys: hipshift-check-${{ github.job }}-
    # Inputs travel as variables, so that no shell ever reads them as code.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/check"'
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_COMPILE: ${{ inputs.compile }}
        INPUT_ARCH: ${{ inputs.arch }}
        INPUT_TRANSLATION: ${{ inputs.translation }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_EXECUTABLE: ${{ inputs.executable }}
    - if: inputs.tests != ''
      uses: actions/cache@v4
      with:
        path: |
          ~/.cache/hipshift/torch
          ~/.cache/hipshift/kernels
        key: hipshift-tests-${{ github.job }}-${{ github.sha }}
        restore-keys: hipshift-tests-${{ github.job }}-
    - if: inputs.tests != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/test"'
      env:
        INPUT_TESTS: ${{ inputs.tests }}
        INPUT_TEST_ARGUMENTS: ${{ inputs.test-arguments }}
        INPUT_ARCH: ${{ inputs.arch }}
        INPUT_EXECUTABLE: ${{ inputs.executable }}

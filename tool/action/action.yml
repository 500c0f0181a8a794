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
  rocm:
    description: >-
      The version of ROCm to check for, as a string. `compile` and `tests` fetch 7.2 or 6.4 if it is not installed.
      The default is the installed version, else 7.2.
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
  wheel:
    description: The path or URL of a wheel of hipshift, which the action installs and uses.
  executable:
    description: >-
      An installed hipshift to use. Without this or `wheel`, the action builds its own, which needs a Debian container.

runs:
  using: composite
  steps:
    - if: inputs.wheel == '' && inputs.executable == ''
      id: source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build" key >>"$GITHUB_OUTPUT"'
      env:
        INPUT_ROCM: ${{ inputs.rocm }}
    - if: inputs.wheel == '' && inputs.executable == ''
      id: restored
      uses: actions/cache/restore@v4
      with:
        path: |
          ~/.cache/hipshift/action
          ~/.cache/hipshift/sdk
        key: ${{ steps.source.outputs.key }}
    - if: inputs.wheel == '' && inputs.executable == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build"'
      env:
        INPUT_ROCM: ${{ inputs.rocm }}
    # Saved now, since a job whose check fails would save nothing at its end.
    - if: inputs.wheel == '' && inputs.executable == '' && steps.restored.outputs.cache-hit != 'true'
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
    - if: inputs.wheel != '' && (inputs.compile == 'true' || inputs.tests != '')
      uses: actions/cache@v4
      with:
        path: ~/.cache/hipshift/sdk
        key: hipshift-sdk-${{ github.job }}-${{ inputs.rocm }}
    # Inputs travel as variables, so that no shell ever reads them as code.
    - id: prepared
      shell: bash
      run: '"$GITHUB_ACTION_PATH/prepare" >>"$GITHUB_OUTPUT"'
      env:
        INPUT_WHEEL: ${{ inputs.wheel }}
        INPUT_EXECUTABLE: ${{ inputs.executable }}
        INPUT_ROCM: ${{ inputs.rocm }}
        INPUT_COMPILE: ${{ inputs.compile }}
        INPUT_TESTS: ${{ inputs.tests }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/check"'
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_COMPILE: ${{ inputs.compile }}
        INPUT_ARCH: ${{ inputs.arch }}
        INPUT_ROCM: ${{ inputs.rocm }}
        INPUT_TRANSLATION: ${{ inputs.translation }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_EXECUTABLE: ${{ steps.prepared.outputs.executable }}
        INPUT_ROCM_PATH: ${{ steps.prepared.outputs.rocm-path }}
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
        INPUT_EXECUTABLE: ${{ steps.prepared.outputs.executable }}
        INPUT_ROCM_PATH: ${{ steps.prepared.outputs.rocm-path }}

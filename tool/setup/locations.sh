# shellcheck shell=bash
# Where the set-up keeps its private ROCm and PyTorch headers. The command looks in the same place.
export hipshift_sdk=${HIPSHIFT_SDK:-${XDG_CACHE_HOME:-$HOME/.cache}/hipshift/sdk}
# The PyTorch that the examples and the tests run on the simulator.
export hipshift_pytorch=2.14

# shellcheck shell=bash
# Where the set-up keeps its private ROCm and PyTorch headers. The command looks in the same place.
export hipshift_sdk=${HIPSHIFT_SDK:-${XDG_CACHE_HOME:-$HOME/.cache}/hipshift/sdk}
# The PyTorch that the examples and the tests run on the simulator.
export hipshift_pytorch=2.14

# Prints nothing if there is none.
conda_installer() { type -P micromamba mamba conda | sed -n 1p || true; }

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
  local installer
  installer=$(conda_installer)
  [[ -n $installer ]] || { echo "put micromamba, mamba or conda on the PATH, to install from conda-forge" >&2 && return 2; }
  "$installer" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >/dev/null
}

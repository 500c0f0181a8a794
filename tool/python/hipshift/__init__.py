"""hipshift inside a build. `hipshift.cpp_extension` is the public part; the CMake package uses the rest."""

from .command import HipshiftError

__all__ = ["HipshiftError"]

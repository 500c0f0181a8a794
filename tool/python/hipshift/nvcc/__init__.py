"""Stands in for nvcc and its toolkit folder under `hipshift exec`."""

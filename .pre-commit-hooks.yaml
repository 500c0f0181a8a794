- id: hipshift-check
  name: hipshift check
  description: Fails if the CUDA code is not ready for ROCm. Needs hipshift on the PATH, or --wheel PATH-OR-URL in args.
  entry: tool/action/hook
  args: [.]
  # As a Python hook, this repository would be built from source.
  language: script
  # A header's findings depend on who includes it, so the check reads the whole tree.
  pass_filenames: false
  files: '\.(cu|cuh|cuhpp|cuinl|hip|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|ipp|tpp|tcc|json)$'

hipshift translates CUDA to HIP that computes the same thing, or says where and why it cannot.

Usage:
  hipshift SRC -o OUT                translate a tree; x.cu becomes OUT/x.hip
  hipshift FILE                      translate one file to standard output
  hipshift SRC --in-place            rewrite the files where they are
  hipshift SRC --diff                show what --in-place would change
  hipshift check SRC                 say whether the tree is ready for ROCm, and write nothing
  hipshift run SRC [-- ARGS]         translate, build and run, on an AMD GPU or the simulator
  hipshift exec -- COMMAND           run cmake, make, pip or pytest so that CUDA builds go to AMD
  hipshift mappings list | find NAME | missing SRC | add ... | verify
  hipshift explain [CODE]            the reason for a finding, and its cure
  hipshift doctor                    say what is installed and what is missing, with the cure
  hipshift sdk [VERSION]             fetch what compiles for AMD GPUs, from Debian: ROCm 7.2, or 6.4
  hipshift rtc                       translate and compile for NVRTC's calls; translated programs run this
  hipshift help [COMMAND]            this text, or the part for one command

What the translation assumes (also in the nearest hipshift.json in or above SRC):
  --torch VERSION         PyTorch's conventions (default: the installed version, else the newest)
  --arch GPU,...          the AMD GPUs that findings are about (default: gfx942)
  --warp auto|32|native   32-lane warps, or whole waves (default: 32 unless the program's own port uses waves)
  --ports use|ignore      whether conditions take the tree's own branches for AMD (default: use)
  --cuda-arch N           the compute capability that guards see (default: 80)
  --cuda-version VERSION  the toolkit that guards see (default: 12.0)
  --rocm-version VERSION  the ROCm that mappings are chosen for (default: the installed version, else 7.2)
  -I DIR, -D NAME[=VALUE], -U NAME  as for a compiler
  --mappings FILE         add or override mappings
  --exclude PATTERN       leave files out
  --replace CUDA=HIP      put a hand-written file in place of a CUDA one
  --only-for PATTERN=GPU,...  limit files to some GPUs
  --suppress CODE         drop the findings of one code

How it runs:
  --root DIR              the folder that OUT mirrors (default: the one that holds every SRC)
  --with-includes         also translate what SRC includes, or links to, outside itself
  -p DB                   take include folders, macros and -gencode from a compile_commands.json
  --force                 overwrite files that were edited, are read-only or are not this command's
  --show-settings         print the settings in force as JSON, and translate nothing
  --format text|json      findings on standard error, or a report on standard output
  -j N                    workers (default: one for each core)
  -q, --quiet             no summary

For check, whose report goes to standard output:
  --format text|json|sarif|github|html  the form of the report
  --compile               also compile each unit for its targets
  --since REF             only what has been affected since HEAD branched off a commit
  --baseline FILE         accept the findings that it lists
  --write-baseline FILE   accept today's findings, and list them there
  -o OUT                  fail if the translation in OUT is stale
  --rocm-path DIR         the ROCm to compile with
  --hip-compiler FILE     the Clang to compile with (default: ROCm's own, else one that can read its bitcode)
  -std STANDARD           the C++ standard to compile with, such as c++20
  --cache-dir DIR         for the results of --compile (default: ~/.cache/hipshift/check)

For run, which passes on the program's status:
  --simulate              use the CPU even if there is an AMD GPU
  -O LEVEL, -L DIR, -l LIBRARY  as for a compiler; -std, --rocm-path and --hip-compiler apply too

For exec, which passes on the command's status and also takes --simulate and what the translation assumes:
  --as-cuda               show the project a CUDA build of PyTorch, if it refuses or skips ROCm
  --sample N              with --simulate, pytest runs only this many tests, spread over the suite
  --time-limit SECONDS    with --simulate, pytest gives up on a test that takes longer

For doctor, whose status is 1 if programs cannot be compiled and run:
  --rocm-path DIR         the ROCm to compile with
  --hip-compiler FILE     the Clang to compile with

For mappings add (hipshift mappings --help has all forms):
  --kind KIND             function, type, constant, header and so on
  --include HEADER        that the HIP name needs
  --arguments N,...       the numbers of arguments that CUDA's function takes
  --because TEXT          why there is no equivalent, or how it differs
  --try TEXT              what to do instead
  --library LIBRARY       the file to add it to

Exit status: 0 done, 1 errors remain among the findings (all else is written), 2 could not run.

"""Each check is tripped by a program, and names the place."""

from simulated import FAULT, INPUTS, SimulatorTest

SOURCE = INPUTS / "faults.hip"
THE_THREAD = "block (1, 0, 0), thread (69, 0, 0), lane 5 of wave 1"
BARRIER = "a barrier that not all threads of the block reach"

# The kernel, then what the message must say.
FAULTS = [
    ("writePastEnd", "write of 4 bytes is out of bounds: at offset 512 of a device allocation of 512", THE_THREAD),
    ("readBeforeStart", "read of 4 bytes is out of bounds: at offset -4 of a device allocation", THE_THREAD),
    ("atomicPastVariable", "atomic update of 4 bytes is out of bounds: at offset 512 of a device variable", THE_THREAD),
    ("copyPastEnd", "write of 513 bytes is out of bounds", THE_THREAD),
    ("hostPointer", "uses a host pointer", THE_THREAD),
    ("freedPointer", "uses freed memory", THE_THREAD),
    ("failedAssertion", "assertion `m.data[0] == pick(0, 1)' failed", THE_THREAD),
    ("pastDynamicShared", "write out of bounds of shared memory: 4 bytes at offset 512 of 512", THE_THREAD),
    ("pastSharedByFlatPointer", "out of bounds: at offset 512 of shared memory", THE_THREAD),
    ("intoNextSharedArray", "write out of bounds of shared variable intoNextSharedArray(Memory)::first", THE_THREAD),
    ("pastLocalArray", "write out of bounds of a local variable", THE_THREAD),
    ("endlessRecursion", "recursion overflows the stack", THE_THREAD),
    ("laneSkipsBarrier", BARRIER, THE_THREAD),
    ("waveSkipsBarrier", BARRIER, "of wave 0"),
    ("barrierForEachWarp", BARRIER),
    ("waitsForNobody", "a wave makes no progress: it waits for memory", THE_THREAD),
    ("endlessLoop", "a wave makes no progress: this loop has no way out", THE_THREAD),
    ("lockWithinWave", "a wave makes no progress"),
    ("gridBarrierInPlainLaunch", "needs a cooperative launch"),
    ("unknownIntrinsic", "llvm.amdgcn.s.sendmsg is not simulated", THE_THREAD),
    ("unknownAssembly", "inline assembly is not simulated: v_not_b32", THE_THREAD),
]


class Checks(SimulatorTest):
    def test_faults_are_stopped_and_lookalikes_are_not(self):
        self.build(SOURCE, targets=("gfx942", "gfx1100"))
        marked = {line.split("// ")[-1]: number for number, line in enumerate(SOURCE.read_text().splitlines(), 1)}
        for kernel, *texts in FAULTS:
            with self.subTest(kernel):
                message = self.simulate(kernel, status=FAULT, timeout=1, threads=1).stderr
                place = [f"faults.hip:{marked[kernel]}"] if kernel in marked else []
                for text in texts + place + [f"in kernel {kernel}(Memory) on gfx942"]:
                    self.assertIn(text, message)
        self.assertIn("hipIpcCloseMemHandle is not simulated", self.simulate("no kernel", status=FAULT).stderr)
        self.assertIn("not compiled for gfx90a", self.simulate("hostPointer", status=FAULT, arch="gfx90a").stderr)
        self.simulate("returnsBeforeBarrier")
        self.simulate("barrierForEachWarp", arch="gfx1100")
        self.simulate("laneSkipsBarrier", check_barriers=0)

    def test_a_ballot_kept_in_32_bits_is_wrong_only_with_64_lanes(self):
        self.write("ballot.hip", r"""
            #include "expect.h"
            int main() {
              int* count = managed<int>(1);
              launch(1, 128, [=] __device__(int i) {
                const unsigned votes = __ballot(i % 2 == 0);
                if (i % warpSize == 0) atomicAdd(count, __popc(votes));
              });
              std::printf("%d even\n", *count);
            }""")
        self.build("ballot.hip", targets=("gfx942", "gfx1100"))
        self.assertEqual(self.simulate(arch="gfx1100").stdout, "64 even\n")
        self.assertEqual(self.simulate(arch="gfx942").stdout, "32 even\n")

"""Unwritten memory, races and host accesses are reported with their lines, and correct lookalikes are not."""

import signal

from simulated import FAULT, INPUTS, SimulatorTest

WARNING = "hipshift simulator: warning: "
THE_THREAD = "thread (69, 0, 0), lane 5 of wave"
DEVICE = "a value from device memory that was never written "
SHARED = "a value from shared memory that was never written "
RACE = "race in shared memory: "

# The kernel, then what the first part of its report must say.
UNWRITTEN = [
    ("storesUnwritten", DEVICE + "is stored", THE_THREAD),
    ("storesCopiedGap", DEVICE + "is stored", THE_THREAD),
    ("addsToUnwritten", DEVICE + "is used in an atomic update", "thread (0, 0, 0)"),
    ("printsUnwritten", DEVICE + "is printed", THE_THREAD),
    ("indexesByUnwritten", DEVICE + "decides where a write goes", THE_THREAD),
    ("branchesOnUnwritten", DEVICE + "decides a branch", THE_THREAD),
    ("shufflesUnwritten", DEVICE + "is stored", "thread (64, 0, 0)"),
    ("usesUnwrittenHeap", DEVICE + "is stored", THE_THREAD),
    ("sumsUnwrittenShared", SHARED + "is stored", "thread (0, 0, 0)"),
    ("stagesUnwritten", SHARED + "is stored", THE_THREAD),
]
RACES = [
    ("readsAfterWrite", RACE + "read at offset 0, with no barrier since another thread's write", THE_THREAD),
    ("writesAfterRead", RACE + "write at offset 0, with no barrier since another thread's read", THE_THREAD),
    ("writesTwoValues", RACE + "write at offset 1, with no barrier since another thread's write", THE_THREAD),
    ("readsAfterAtomic", RACE + "read at offset 0, with no barrier since another thread's atomic update", THE_THREAD),
    ("racesWithinWave", RACE, THE_THREAD),
    ("syncsOnlyItsWave", RACE, THE_THREAD),
    ("writesAfterFlag", RACE, THE_THREAD),
    ("racesByFlatPointer", RACE, THE_THREAD),
]


def marked_lines(source):
    """The text that names each line of the source, by the comment at its end."""
    lines = enumerate(source.read_text().splitlines(), 1)
    return {line.split("// ")[-1]: f"{source.name}:{number} in " for number, line in lines}


class Hazards(SimulatorTest):
    def test_kernels(self):
        source = INPUTS / "hazards.hip"
        marked = marked_lines(source)
        self.build(source, targets=("gfx942", "gfx1100"))
        for arch in ("gfx942", "gfx1100"):
            for hazards, joint in [(UNWRITTEN, "the value was read"), (RACES, "is by thread (")]:
                for kernel, *texts in hazards:
                    with self.subTest(kernel, arch=arch):
                        message = self.simulate(kernel, arch=arch).stderr
                        self.assertEqual(message.count(WARNING), 1, message)
                        first, other = message.split(joint)
                        for text in [*texts, marked[kernel], f"in kernel {kernel}(Memory) on {arch}"]:
                            self.assertIn(text, first)
                        self.assertIn(marked.get(f"{kernel}, other", marked[kernel]), other)
            with self.subTest("lookalikes", arch=arch):
                result = self.simulate("lookalikes", arch=arch)
                self.assertEqual((result.stdout, result.stderr), ("done\n", ""))

        for kernel, text in [("storesUnwritten", DEVICE), ("readsAfterWrite", RACE)]:
            self.assertIn(f"error: {text}", self.simulate(kernel, hazards="stop", status=FAULT).stderr)
            self.assertEqual(self.simulate(kernel, hazards="off").stderr, "")
        self.assertIn("must be warn, stop or off", self.simulate("lookalikes", hazards="1", status=FAULT).stderr)
        # The last block is always watched, and with "stop" they all are.
        self.assertIn("block (20, 0, 0)", self.simulate("racesInOneBlock", 21).stderr)
        self.assertIn("block (20, 0, 0)", self.simulate("racesInOneBlock", 40, hazards="stop", status=FAULT).stderr)

    def test_host_code(self):
        source = INPUTS / "host_access.hip"
        marked = marked_lines(source)
        self.build(source)
        for how, text in [("read", "host read of device memory: at offset 12 of a device allocation of 64 bytes"),
                          ("write", "host write of device memory: at offset 4 "),
                          ("library", "host read of device memory: at offset 0 "),
                          ("freed", "host read of freed device memory: at offset 8 ")]:
            with self.subTest(how):
                message = self.simulate(how, status=FAULT).stderr
                self.assertIn(text, message)
                self.assertIn(marked[how] + "main", message)
        for how in ("null", "constant", "sent"):
            self.assertEqual(self.simulate(how, status=-signal.SIGSEGV).stderr, "")
        self.simulate("handled", status=7)
        self.assertEqual(self.simulate("open", hazards="stop").stdout, "text\n0 failed\n")
        self.assertEqual(self.simulate("many", hazards="stop").stdout, "0 failed\n")
        self.assertEqual(self.simulate("write", hazards="off").stdout, "0 failed\n")

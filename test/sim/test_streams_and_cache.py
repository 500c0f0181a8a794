"""Streams that run late, the cache of compiled kernels, and the faults of the simulated hipBLAS."""

from simulated import FAULT, INPUTS, SimulatorTest


class StreamTest(SimulatorTest):
    def test_only_a_missing_wait_shows(self):
        self.build(INPUTS / "streams.hip")
        self.assertNotIn(" 0", self.simulate().stdout)
        late = self.simulate(late_streams=1).stdout.splitlines()
        self.assertEqual(len(late), 9)
        self.assertEqual([line for line in late if line.endswith(" 0")], ["unordered 0", "default-then-non-blocking 0"])


class CacheTest(SimulatorTest):
    def test_a_second_run_and_a_damaged_cache_give_the_same(self):
        self.build(INPUTS / "kernels.hip")
        fresh = self.simulate(cache="kept").stdout
        files = {path: path.stat().st_mtime_ns for path in (self.folder / "kept").glob("llvmcache-*")}
        self.assertGreater(len(files), 10)
        self.assertEqual(self.simulate(cache="kept").stdout, fresh)
        self.assertEqual({path: path.stat().st_mtime_ns for path in (self.folder / "kept").glob("llvmcache-*")}, files)
        for path in files:
            path.write_bytes(path.read_bytes()[:200])
        self.assertEqual(self.simulate(cache="kept").stdout, fresh)


class BlasTest(SimulatorTest):
    def test_faults(self):
        self.build(self.write("a.hip", """
            #include <hipblas/hipblas.h>
            int main(int count, char** words) {
              hipblasHandle_t handle;
              hipblasCreate(&handle);
              float *device, host[4] = {}, one = 1;
              (void)hipMalloc(&device, sizeof host);
              if (*words[1] == 'a') return hipblasSaxpy(handle, 4, &one, device, 1, device, 1);
              return hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, 2, *words[1] == 'o' ? 3 : 2, 2, &one,
                                  *words[1] == 'h' ? host : device, 2, device, 2, &one, device, 2);
            }
            """), "-lhipblas")
        for mode, message in (("axpy", "hipblasSaxpy is not simulated"),
                              ("host", "hipblasSgemm: A is not in device memory"),
                              ("overrun", "hipblasSgemm: C goes past the end")):
            self.assertIn(message, self.simulate(mode, status=FAULT).stderr)

"""Streams that run late, the cache of compiled kernels, and the simulated hipBLAS and hipRAND."""

import statistics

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


class RandomTest(SimulatorTest):
    def test_distributions_seeds_and_offsets(self):
        self.build(self.write("a.hip", r"""
            #include <hiprand/hiprand.h>
            #include <cstdio>
            int main() {
              const int count = 40000;
              float* values;
              hiprandGenerator_t generator;
              (void)hipMallocManaged(&values, (2 * count + 1) * sizeof(float));
              hiprandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_DEFAULT);
              hiprandSetPseudoRandomGeneratorSeed(generator, 7);
              hiprandGenerateUniform(generator, values, count);
              hiprandGenerateNormal(generator, values + count, count, 3, 2);
              hiprandSetGeneratorOffset(generator, 5);
              hiprandGenerateUniform(generator, values + 2 * count, 1);
              (void)hipDeviceSynchronize();
              for (int i = 0; i <= 2 * count; ++i) std::printf("%.9g\n", values[i]);
            }
            """), "-lhiprand")
        values = list(map(float, self.simulate().stdout.split()))
        for part, mean, spread in (values[:40000], 0.5, 12 ** -0.5), (values[40000:-1], 3, 2):
            self.assertAlmostEqual(statistics.fmean(part), mean, delta=spread / 50)
            self.assertAlmostEqual(statistics.pstdev(part), spread, delta=spread / 50)
        self.assertEqual(values[-1], values[5])

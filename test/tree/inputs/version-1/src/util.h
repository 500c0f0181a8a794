#pragma once
inline void wait() { cudaDeviceSynchronize(); }

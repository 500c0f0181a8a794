// HIP's own textures and surfaces, of each kind of vector. Only compiled, since the simulator has no images.
template <class Texel>
__global__ void copy(hipTextureObject_t texture, hipSurfaceObject_t surface, Texel* out) {
  out[0] = tex1Dfetch<Texel>(texture, 1);
  out[1] = tex2DGrad<Texel>(texture, 1, 2, make_float2(1, 0), float2{0, 1});  // hipshift: ignore texture
  tex3D(out + 2, texture, 1, 2, 3);
  surf2Dwrite(out[3], surface, 0, 0);
  surf3Dwrite(out[4], surface, 0, 0, 0, cudaBoundaryModeZero);
  out[5] = surf2Dread<Texel>(surface, 0, 0);
}

template __global__ void copy(hipTextureObject_t, hipSurfaceObject_t, float4*);
template __global__ void copy(hipTextureObject_t, hipSurfaceObject_t, uchar4*);
template __global__ void copy(hipTextureObject_t, hipSurfaceObject_t, char2*);
template __global__ void copy(hipTextureObject_t, hipSurfaceObject_t, short1*);
template __global__ void copy(hipTextureObject_t, hipSurfaceObject_t, uint2*);

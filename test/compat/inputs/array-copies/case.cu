// Arrays in a graph's copy nodes, in copies between devices, and in a batch of copies.
#include <cstdio>

#define SHOW(call) printf("%d: %d\n", __LINE__, int(call))

unsigned short *host, *memory;
cudaArray_t a, b;

void dump(cudaArray_t array) {
  unsigned short texels[2][3][4];
  cudaMemcpy3DParms out = {};
  out.srcArray = array;
  out.dstPtr = make_cudaPitchedPtr(texels, 8, 4, 3);
  out.extent = make_cudaExtent(4, 3, 2);
  out.kind = cudaMemcpyDeviceToHost;
  cudaDeviceSynchronize();
  cudaMemcpy3D(&out);
  for (auto& slice : texels)
    for (auto& row : slice)
      for (unsigned short texel : row) printf("%d ", texel);
  printf("\n");
}

void graphs() {
  cudaMemcpy3DParms in = {};
  in.srcPtr = make_cudaPitchedPtr(host, 12, 6, 5);
  in.dstArray = a;
  in.extent = make_cudaExtent(4, 3, 2);
  in.kind = cudaMemcpyHostToDevice;
  cudaGraph_t graph;
  cudaGraphNode_t first, second;
  cudaGraphExec_t runnable;
  cudaGraphCreate(&graph, 0);
  SHOW(cudaGraphAddMemcpyNode(&first, graph, nullptr, 0, &in));
  cudaGraphNodeParams across = {};
  across.type = cudaGraphNodeTypeMemcpy;
  across.memcpy.copyParams.srcArray = a;
  across.memcpy.copyParams.dstArray = b;
  across.memcpy.copyParams.extent = in.extent;
  across.memcpy.copyParams.kind = cudaMemcpyDeviceToDevice;
  SHOW(cudaGraphAddNode(&second, graph, &first, nullptr, 1, &across));
  SHOW(across.memcpy.copyParams.srcArray == a);
  in.srcPos = make_cudaPos(0, 1, 0);
  SHOW(cudaGraphMemcpyNodeSetParams(first, &in));
  SHOW(cudaGraphInstantiate(&runnable, graph, 0));
  SHOW(cudaGraphLaunch(runnable, nullptr));
  dump(b);
  in.extent.width = 5;
  SHOW(cudaGraphAddMemcpyNode(&first, graph, nullptr, 0, &in));
}

void peers() {
  cudaMemcpy3DPeerParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(memory, 12, 6, 5);
  copy.srcPos = make_cudaPos(2, 1, 1);
  copy.dstArray = a;
  copy.dstPos = make_cudaPos(1, 1, 0);
  copy.extent = make_cudaExtent(3, 2, 2);
  SHOW(cudaMemcpy3DPeer(&copy));
  dump(a);
  copy.srcPtr = {};
  copy.srcArray = b;
  copy.extent = make_cudaExtent(2, 2, 1);
  SHOW(cudaMemcpy3DPeerAsync(&copy));
  dump(a);
}

void batch() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMemcpy3DBatchOp copies[3] = {};
  for (auto& copy : copies) {
    copy.src.type = copy.dst.type = cudaMemcpyOperandTypePointer;
    copy.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  }
  copies[0].src.op.ptr = {host + 100, 7, 4, {}};
  copies[0].dst.type = cudaMemcpyOperandTypeArray;
  copies[0].dst.op.array = {a, {1, 0, 0}};
  copies[0].extent = make_cudaExtent(2, 3, 2);
  copies[1].src.type = cudaMemcpyOperandTypeArray;
  copies[1].src.op.array = {b, {1, 1, 1}};
  copies[1].dst.op.ptr.ptr = memory;
  copies[1].extent = make_cudaExtent(3, 2, 1);
  copies[2].src.op.ptr = {host + 200, 6, 0, {}};
  copies[2].dst.op.ptr.ptr = memory + 6;
  copies[2].extent = make_cudaExtent(4, 2, 1);
  SHOW(cudaMemcpy3DBatchAsync(3, copies, 0, stream));
  dump(a);
  unsigned short back[12];
  cudaMemcpy(back, memory, sizeof back, cudaMemcpyDeviceToHost);
  for (unsigned short value : back) printf("%d ", value);
  printf("\n");
}

int main() {
  cudaMallocHost(&host, 512);
  cudaMalloc(&memory, 512);
  for (int index = 0; index < 256; ++index) host[index] = index;
  cudaMemcpy(memory, host, 512, cudaMemcpyHostToDevice);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned short>();
  cudaMalloc3DArray(&a, &format, make_cudaExtent(4, 3, 2));
  cudaMalloc3DArray(&b, &format, make_cudaExtent(4, 3, 2));
  graphs();
  peers();
  batch();
}

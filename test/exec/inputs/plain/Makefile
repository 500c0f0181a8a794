NVCCFLAGS = -O2 -gencode arch=compute_86,code=sm_86 -Iinclude

app: main.o plain.o sum.o scale.o device.o
	g++ $^ -o $@ -L$(CUDA_HOME)/lib64 -lcudart_static -lcudadevrt -lcublas

at-once: src/main.cpp src/plain.cpp src/sum.cu src/scale.cu
	nvcc $(NVCCFLAGS) -rdc=true $^ -lcublas -o $@

device.o: sum.o scale.o
	nvcc -arch=sm_86 -dlink $^ -o $@

%.o: src/%.cu
	nvcc $(NVCCFLAGS) -MD -MT $@ -MF $*.d -dc $< -o $@

%.o: src/%.cpp
	g++ -MMD -MP -Iinclude -I$(CUDA_HOME)/include -c $< -o $@

-include *.d

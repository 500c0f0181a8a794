project('plain', 'cpp', 'cuda')
toolkit = dependency('cuda', version: '>=12', modules: ['cublas'])
executable('app', 'src/main.cpp', 'src/plain.cpp', 'src/sum.cu', 'src/scale.cu', include_directories: 'include',
           cuda_args: ['-rdc=true', '-arch=sm_86'], dependencies: toolkit)

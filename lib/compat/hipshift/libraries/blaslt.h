// Stands in for cublasLt.h, which brings in all of cuBLAS.
#pragma once

#include <hipshift/blas.h>

#include <hipblaslt/hipblaslt.h>

// Members of cuBLAS and cuSOLVER that ROCm lacks, with numbers that are free there. It never returns these statuses,
// and refuses the operation as cuBLAS does.
#pragma once

// It would name each of them after `case`.
#pragma GCC diagnostic ignored "-Wswitch"

#define hipshiftBlasStatusLicenseError ((hipblasStatus_t)15)
#define hipshiftBlasOpConjugate ((hipblasOperation_t)3)
#define hipshiftSolverStatusInvalidLicense ((hipsolverStatus_t)14)
#define hipshiftSolverStatusInvalidWorkspace ((hipsolverStatus_t)15)

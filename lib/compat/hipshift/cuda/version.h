// The release of Thrust, CUB and libcu++ that guards are shown. rocThrust and hipCUB follow this one.
#pragma once

#define HIPSHIFT_CCCL_MAJOR_VERSION 2
#define HIPSHIFT_CCCL_MINOR_VERSION 8
#define HIPSHIFT_CCCL_PATCH_VERSION 0
#define HIPSHIFT_CCCL_VERSION 2008000

#include "kernel.h"

#ifdef HAVE_AVX_KERNELS
#include <immintrin.h>

#define KERNEL_TABLE avx512_kernel
#define KERNEL_NAME "avx512"
#define KERNEL_TARGET __attribute__((target("avx512f")))
#define LANES 8
#define TILE_ROWS 8

#define vec_min _mm512_min_pd
#define vec_max _mm512_max_pd
#define vec_sqrt _mm512_sqrt_pd
#define vec_any_at_most(a, b) _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ)

#include "kernel-body.h"
#endif

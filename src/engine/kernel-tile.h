/* The register tile. Each pair's sum runs over the columns in order, so it does not depend on
 * where the pair falls in a tile, a block or a thread. */

enum { TILE_PANELS = (TILE_VECTORS * LANES + PANEL_WIDTH - 1) / PANEL_WIDTH };

/* A product needs no register for the difference, which may leave room for more rows. */
#ifndef PRODUCT_ROWS
#define PRODUCT_ROWS TILE_ROWS
#endif

KERNEL_INLINE size_t tile_rows(tile_term term) {
  return term == PRODUCT ? PRODUCT_ROWS : TILE_ROWS;
}

/* A term uses one of the two. Casting a single array would make the compiler spill it. */
typedef struct {
  vec doubles;
  vec_floats floats;
} tile_sum;

KERNEL_INLINE void add_term(tile_sum *sum, vec query, vec target, tile_term term) {
  vec gap = query - target;
  vec_floats float_gap = (vec_floats)query - (vec_floats)target;
  if (term == SKETCHED_DIFFERENCE)
    sum->floats += float_gap * float_gap;
  else
    sum->doubles += term == PRODUCT ? query * target : gap * gap;
}

/* Adds the two floats in each lane, which are not negative, as doubles. Their bits, moved to where
 * a double keeps them, differ only by the bias of the exponent. */
KERNEL_INLINE vec add_float_pairs(vec_floats pairs) {
  vec_bits bits = (vec_bits)pairs;
  return (vec)(bits >> 32 << 29) * 0x1p896 + (vec)(bits << 32 >> 3) * 0x1p896;
}

/* `vectors` and `term` are constants at each call, so the sums stay in registers. */
KERNEL_INLINE void tile(const tile_job *job, size_t first_query, size_t first_target, int vectors,
                        tile_term term) {
  size_t stride = job->stride;
  double *out = job->sums + first_query * stride + first_target;
  const double *const *queries = job->queries + first_query;
  const double *targets[TILE_VECTORS];
  tile_sum sums[PRODUCT_ROWS][TILE_VECTORS];
  bool resume = job->cols.first > 0;

  UNROLL
  for (int v = 0; v < vectors; v++) {
    size_t target = first_target + (size_t)v * LANES;
    targets[v] = job->panels + target / PANEL_WIDTH * job->panel_size + target % PANEL_WIDTH;
    UNROLL
    for (size_t q = 0; q < tile_rows(term); q++) {
      sums[q][v].floats = (vec_floats){0};
      sums[q][v].doubles = resume && term != SKETCHED_DIFFERENCE
                               ? load(out + q * stride + (size_t)v * LANES)
                               : splat(0);
    }
  }

  /* The first tiles to meet a query or a target fetch the ones that come next. */
  size_t turn = first_query / tile_rows(term);
  bool fetching = first_target == 0 || turn < TILE_PANELS;
  const double *next_targets =
      job->panels +
      (first_target / PANEL_WIDTH + TILE_PANELS + turn % TILE_PANELS) * job->panel_size;
  for (size_t col = job->cols.first; col < job->cols.end; col++) {
    if (fetching) {
      read_soon(next_targets + col * PANEL_WIDTH);
      read_soon(queries[QUERY_LEAD - PANEL_WIDTH + col % PANEL_WIDTH] + col * job->query_step);
    }
    UNROLL
    for (size_t q = 0; q < tile_rows(term); q++) {
      vec query = splat(queries[q][col * job->query_step]);
      UNROLL
      for (int v = 0; v < vectors; v++)
        add_term(&sums[q][v], query, load(targets[v] + col * PANEL_WIDTH), term);
    }
  }

  UNROLL
  for (size_t q = 0; q < tile_rows(term); q++) {
    UNROLL
    for (int v = 0; v < vectors; v++) {
      double *place = out + q * stride + (size_t)v * LANES;
      if (term == SKETCHED_DIFFERENCE)
        store(place, add_float_pairs(sums[q][v].floats) + (resume ? load(place) : splat(0)));
      else
        store(place, sums[q][v].doubles);
    }
  }
}

KERNEL_INLINE void tiles(const tile_job *shared, tile_term term) {
  /* A private copy, which stores to the sums cannot alias. */
  const tile_job job = *shared;
  size_t targets = piece_count(job.target_count, LANES) * LANES;
  for (size_t target = 0, vectors; target < targets; target += vectors * LANES) {
    /* Two and two run faster than three and one. */
    size_t left = (targets - target) / LANES;
    vectors = left == 4 ? 2 : min_size(left, TILE_VECTORS);
    for (size_t query = 0; query < job.query_count; query += tile_rows(term)) {
      ptrdiff_t behind = (ptrdiff_t)query - job.diagonal - (ptrdiff_t)target;
      size_t skipped = behind > 0 ? (size_t)behind / LANES : 0, first = target + skipped * LANES;
      if (skipped >= vectors) break;
      if (vectors - skipped == TILE_VECTORS)
        tile(&job, query, first, TILE_VECTORS, term);
      else if (TILE_VECTORS > 2 && vectors - skipped == 2)
        tile(&job, query, first, 2, term);
      else
        tile(&job, query, first, 1, term);
    }
  }
}

KERNEL_FUNCTION void sum_tiles(const tile_job *job) {
  if (job->term == SQUARED_DIFFERENCE)
    tiles(job, SQUARED_DIFFERENCE);
  else if (job->term == SKETCHED_DIFFERENCE)
    tiles(job, SKETCHED_DIFFERENCE);
  else
    tiles(job, PRODUCT);
}

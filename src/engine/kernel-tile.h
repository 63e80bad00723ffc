/* The register tile. Each pair's sum runs over the columns in order, so it does not depend on
 * where the pair falls in a tile, a block or a thread. */

enum { TILE_VECTORS = 3 };

typedef enum { SQUARED_DIFFERENCE, PRODUCT } tile_term;

/* `vectors` and `term` are constants at each call, so the sums stay in registers. */
KERNEL_INLINE void tile(const tile_job *job, size_t first_query, size_t first_target, int vectors,
                        tile_term term) {
  size_t stride = job->panel_count * PANEL_WIDTH;
  double *out = job->sums + first_query * stride + first_target;
  const double *const *queries = job->queries + first_query;
  const double *targets[TILE_VECTORS];
  vec sums[TILE_ROWS][TILE_VECTORS];

  UNROLL
  for (int v = 0; v < vectors; v++) {
    size_t target = first_target + (size_t)v * LANES;
    targets[v] = job->panels + target / PANEL_WIDTH * job->panel_size + target % PANEL_WIDTH;
    UNROLL
    for (size_t q = 0; q < TILE_ROWS; q++)
      sums[q][v] = job->cols.first ? load(out + q * stride + (size_t)v * LANES) : splat(0);
  }

  for (size_t col = job->cols.first; col < job->cols.end; col++) {
    UNROLL
    for (size_t q = 0; q < TILE_ROWS; q++) {
      vec query = splat(queries[q][col * job->query_step]);
      UNROLL
      for (int v = 0; v < vectors; v++) {
        vec target = load(targets[v] + col * PANEL_WIDTH);
        vec gap = query - target;
        sums[q][v] += term == PRODUCT ? query * target : gap * gap;
      }
    }
  }

  UNROLL
  for (size_t q = 0; q < TILE_ROWS; q++) {
    UNROLL
    for (int v = 0; v < vectors; v++) store(out + q * stride + (size_t)v * LANES, sums[q][v]);
  }
}

KERNEL_INLINE void tiles(const tile_job *shared, tile_term term) {
  /* A private copy, which stores to the sums cannot alias. */
  const tile_job job = *shared;
  size_t targets = job.panel_count * PANEL_WIDTH;
  for (size_t target = 0; target < targets; target += (size_t)TILE_VECTORS * LANES) {
    size_t vectors = (targets - target) / LANES;
    for (size_t query = 0; query < job.query_count; query += TILE_ROWS) {
      if (vectors >= TILE_VECTORS)
        tile(&job, query, target, TILE_VECTORS, term);
      else if (vectors == 2)
        tile(&job, query, target, 2, term);
      else
        tile(&job, query, target, 1, term);
    }
  }
}

KERNEL_FUNCTION void squared_distances(const tile_job *job) {
  tiles(job, SQUARED_DIFFERENCE);
}

KERNEL_FUNCTION void products(const tile_job *job) {
  tiles(job, PRODUCT);
}

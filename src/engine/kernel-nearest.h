/* The least of each row of a block of costs. Rows are short, so nothing here takes one value at a
 * time, or a branch that depends on where the least one lies. */

/* The two least values seen, lane by lane. */
typedef struct {
  vec least, next;
} podium;

KERNEL_INLINE podium merge_podiums(podium a, podium b) {
  return (podium){vec_min(a.least, b.least),
                  vec_min(vec_max(a.least, b.least), vec_min(a.next, b.next))};
}

/* Of `whole` values and then the vector `last`. Every lane gets the answer. */
KERNEL_INLINE podium two_least(const double *values, size_t whole, vec last) {
  podium best = {last, splat(INFINITY)};
  size_t i = 0;
  for (; i + 2 * LANES <= whole; i += 2 * LANES) {
    vec a = load(values + i), b = load(values + i + LANES);
    best = merge_podiums(best, (podium){vec_min(a, b), vec_max(a, b)});
  }
  if (i < whole) best = merge_podiums(best, (podium){load(values + i), splat(INFINITY)});
  UNROLL
  for (int half = LANES / 2; half > 0; half /= 2)
    best = merge_podiums(best, (podium){vec_swap(best.least, half), vec_swap(best.next, half)});
  return best;
}

KERNEL_INLINE int position_of_least(const double *values, size_t whole, vec last, vec least) {
  size_t start = whole;
  unsigned found = (unsigned)lanes_at_most(last, least);
  for (size_t i = whole; i > 0;) {
    i -= LANES;
    unsigned lanes = (unsigned)lanes_at_most(load(values + i), least);
    size_t here = -(size_t)(lanes != 0);
    start ^= (start ^ i) & here;
    found ^= (found ^ lanes) & (unsigned)here;
  }
  return (int)start + __builtin_ctz(found);
}

KERNEL_INLINE void rank_each_row(const ranking job, bool with_runner_up) {
  size_t whole = (job.count - 1) / LANES * LANES;
  vec spare = splat(0);
  for (size_t lane = job.count - whole; lane < LANES; lane++) spare[lane] = INFINITY;
  /* Two short loops let the processor overlap more rows than one long one. */
  double least[MOST_RANKED_ROWS];
  size_t improving[MOST_RANKED_ROWS], improved = 0;
  for (size_t row = 0; row < job.rows; row++) {
    const double *costs = job.costs + row * job.stride;
    podium best = two_least(costs, whole, vec_max(load(costs + whole), spare));
    double before = job.nearest[row].cost;
    if (with_runner_up)
      job.runner_up[row] =
          lesser(lesser(job.runner_up[row], best.next[0]), greater(before, best.least[0]));
    least[row] = best.least[0];
    improving[improved] = row;
    improved += least[row] <= lesser(before, DBL_MAX);
  }
  for (size_t i = 0; i < improved; i++) {
    size_t row = improving[i];
    const double *costs = job.costs + row * job.stride;
    int position =
        position_of_least(costs, whole, vec_max(load(costs + whole), spare), splat(least[row]));
    neighbour found = {job.first_index + position, least[row]};
    if (is_nearer(found, job.nearest[row])) job.nearest[row] = found;
  }
}

KERNEL_FUNCTION void rank_rows(const ranking *job) {
  if (job->runner_up)
    rank_each_row(*job, true);
  else
    rank_each_row(*job, false);
}

/* A Gaussian's window on a lattice. Its weights along the first column stay in registers. */

enum { WINDOW_VECTORS = WINDOW_LENGTH / LANES };

KERNEL_INLINE double *window_line(const window *about, size_t second, size_t third) {
  return about->corner + second * about->strides[1] + third * about->strides[2];
}

KERNEL_FUNCTION void add_to_window(const window *restrict about, double weight) {
  vec along[WINDOW_VECTORS];
  for (size_t third = 0; third < about->widths[2]; third++) {
    UNROLL
    for (size_t i = 0; i < WINDOW_VECTORS; i++)
      along[i] = load(about->weights[0] + i * LANES) * (weight * about->weights[2][third]);
    for (size_t second = 0; second < about->widths[1]; second++) {
      double *line = window_line(about, second, third), factor = about->weights[1][second];
      UNROLL
      for (size_t i = 0; i < WINDOW_VECTORS; i++)
        store(line + i * LANES, load(line + i * LANES) + factor * along[i]);
    }
  }
}

KERNEL_FUNCTION double sum_window(const window *about) {
  vec total = splat(0);
  for (size_t third = 0; third < about->widths[2]; third++) {
    vec sums[WINDOW_VECTORS] = {{0}};
    for (size_t second = 0; second < about->widths[1]; second++) {
      const double *line = window_line(about, second, third);
      UNROLL
      for (size_t i = 0; i < WINDOW_VECTORS; i++)
        sums[i] += about->weights[1][second] * load(line + i * LANES);
    }
    vec plane = splat(0);
    UNROLL
    for (size_t i = 0; i < WINDOW_VECTORS; i++)
      plane += sums[i] * load(about->weights[0] + i * LANES);
    total += about->weights[2][third] * plane;
  }
  return lane_sum(total);
}

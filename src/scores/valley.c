#include "valley.h"

#include "runtime/memory.h"

#include <math.h>
#include <string.h>

/* The two means are STRETCH bins apart, and half as many lie beyond each. */
enum { STRETCH = 24, BINS = 2 * STRETCH, WIDTHS = 4, USUAL_WIDTH = 1 };
static const size_t window_widths[WIDTHS] = {3, 6, 12, 17};

row_groups new_row_groups(const double *values, const double *weights, size_t rows, size_t cols,
                          size_t count) {
  return (row_groups){.values = values,
                      .weights = weights,
                      .cols = cols,
                      .first = scratch(count, sizeof(int)),
                      .last = scratch(count, sizeof(int)),
                      .next = scratch(rows, sizeof(int)),
                      .listed = scratch(count, sizeof(size_t)),
                      .sums = scratch(count * term_count(cols), sizeof(double))};
}

void empty_groups(const row_groups *groups, size_t count) {
  memset(groups->listed, 0, count * sizeof(size_t));
  memset(groups->sums, 0, count * term_count(groups->cols) * sizeof(double));
}

void add_to_group(const row_groups *groups, size_t group, size_t row, const double *terms) {
  *(groups->listed[group]++ ? &groups->next[groups->last[group]] : &groups->first[group]) =
      (int)row;
  groups->last[group] = (int)row;
  groups->next[row] = -1;
  add_terms(group_sums_of(groups, group), terms, term_count(groups->cols), groups->weights[row]);
}

void join_groups(const row_groups *groups, size_t into, size_t from) {
  groups->next[groups->last[into]] = groups->first[from];
  groups->last[into] = groups->last[from];
  groups->listed[into] += groups->listed[from];
  groups->listed[from] = 0;
  kernel->add(group_sums_of(groups, into), group_sums_of(groups, from), term_count(groups->cols));
}

void write_mean(const row_groups *groups, size_t group, double *mean) {
  const double *sums = group_sums_of(groups, group);
  for (size_t i = 0; i < groups->cols; i++) mean[i] = sums[1 + i] / sums[0];
}

/* Separate sums do not wait for each other. */
static inline double dot(const double *a, const double *b, size_t count) {
  double sums[4] = {0};
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    UNROLL
    for (size_t j = 0; j < 4; j++) sums[j] += a[i + j] * b[i + j];
  }
  for (; i < count; i++) sums[0] += a[i] * b[i];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* Fisher's discriminant, from the covariance shrunk towards a round one. Returns the squared
 * distance between the means in its units. */
static double discriminant(const row_groups *groups, size_t a, size_t b, double *direction) {
  size_t cols = groups->cols;
  const double *one = group_sums_of(groups, a), *other = group_sums_of(groups, b);
  double rows = (double)(groups->listed[a] + groups->listed[b]), weight = one[0] + other[0];
  double round = (double)cols / (rows / 2 + (double)cols), variance = 0;
  double factor[MOST_TERM_COLS * (MOST_TERM_COLS + 1) / 2], gap[MOST_TERM_COLS];
  for (size_t i = 0; i < cols; i++) {
    direction[i] = gap[i] = other[1 + i] / other[0] - one[1 + i] / one[0];
    variance += (scatter(one, cols, i, i) + scatter(other, cols, i, i)) / weight / (double)cols;
  }
  /* Groups of equal rows have no spread, and rounding may even make it negative. */
  double ridge = round * variance + 1e-6 * dot(gap, gap, cols) + 1e-13;
  for (size_t i = 0, entry = 0; i < cols; i++)
    for (size_t j = 0; j <= i; j++)
      factor[entry++] =
          (1 - round) * (scatter(one, cols, i, j) + scatter(other, cols, i, j)) / weight +
          (i == j) * ridge;
  if (isnan(factorise_triangle(factor, cols))) return 0;
  solve_factorised(factor, cols, direction);
  return dot(direction, gap, cols);
}

/* Running totals over the bins. */
typedef struct {
  double weight[BINS + 1], rows[BINS + 1];
} histogram;

static void tally(const row_groups *groups, size_t group, const double *direction, double origin,
                  double per_bin, histogram *out) {
  for (int row = groups->first[group]; row >= 0; row = groups->next[row]) {
    double along = dot(groups->values + (size_t)row * groups->cols, direction, groups->cols);
    double bin = (along - origin) * per_bin + STRETCH / 2;
    if (!(bin >= 0 && bin < BINS)) continue;
    out->weight[(size_t)bin + 1] += groups->weights[row];
    out->rows[(size_t)bin + 1]++;
  }
}

static double total_in(const double *totals, span bins) {
  return totals[bins.end] - totals[bins.first];
}

/* The window within `range` that holds the most weight, or with a `sign` of -1 the least. Of equal
 * ones, the nearest to the middle. */
static span extreme_window(const histogram *counts, span range, size_t width, double sign) {
  span best = {range.first, range.first + width};
  for (span next = best; next.end <= range.end; next = shifted(next, 1)) {
    double lead = sign * (total_in(counts->weight, next) - total_in(counts->weight, best));
    if (lead > 0 || (lead == 0 && next.first + next.end <= BINS)) best = next;
  }
  return best;
}

/* The likelihood ratio test that the two windows are equally dense. */
static valley compare_windows(const histogram *counts, span low, span high) {
  double rows = total_in(counts->rows, high);
  if (rows == 0) return (valley){0, 0};
  double in_low = total_in(counts->weight, low) * rows / total_in(counts->weight, high);
  double ratio = in_low / (double)span_length(low) / (rows / (double)span_length(high));
  if (ratio >= 1) return (valley){0, 1 / ratio - 1};
  double even = (in_low + rows) / (double)(span_length(low) + span_length(high));
  double deviance = rows * log(rows / (even * (double)span_length(high))) +
                    (in_low > 0 ? in_low * log(in_low / (even * (double)span_length(low))) : 0);
  return (valley){sqrt(2 * greater(deviance, 0)), 1 - ratio};
}

static valley against_side(const histogram *counts, span low, span side) {
  valley best = {0, -1};
  for (size_t i = 0; i < WIDTHS && window_widths[i] <= min_size(span_length(low), STRETCH / 2);
       i++) {
    valley next = compare_windows(counts, low, extreme_window(counts, side, window_widths[i], 1));
    best =
        (valley){greater(best.evidence, next.evidence), i <= USUAL_WIDTH ? next.depth : best.depth};
  }
  return best;
}

static valley deepest_valley(const histogram *counts) {
  valley best = {0, -1};
  for (size_t i = 0; i < WIDTHS; i++) {
    span low =
        extreme_window(counts, (span){STRETCH / 2, BINS - STRETCH / 2}, window_widths[i], -1);
    valley left = against_side(counts, low, (span){0, low.first});
    valley right = against_side(counts, low, (span){low.end, BINS});
    best.evidence = greater(best.evidence, lesser(left.evidence, right.evidence));
    if (i == USUAL_WIDTH) best.depth = lesser(left.depth, right.depth);
  }
  return best;
}

valley valley_between(const row_groups *groups, size_t a, size_t b) {
  double direction[MOST_TERM_COLS], squared = discriminant(groups, a, b, direction);
  /* The line was fitted to these rows, and so pushes each group outwards by about this much. */
  double push_a = 2 * (double)groups->cols / (double)groups->listed[a];
  double push_b = 2 * (double)groups->cols / (double)groups->listed[b];
  double stretch = squared - push_a - push_b;
  if (!(stretch > 0)) return (valley){0, -1};

  const double *sums = group_sums_of(groups, a);
  double origin = dot(sums + 1, direction, groups->cols) / sums[0];
  histogram counts = {{0}, {0}};
  tally(groups, a, direction, origin, STRETCH / stretch, &counts);
  tally(groups, b, direction, origin + push_a + push_b, STRETCH / stretch, &counts);
  for (size_t bin = 0; bin < BINS; bin++) {
    counts.weight[bin + 1] += counts.weight[bin];
    counts.rows[bin + 1] += counts.rows[bin];
  }
  return deepest_valley(&counts);
}

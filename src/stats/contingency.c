#include "contingency.h"

#include "../engine/memory.h"
#include "../engine/span.h"

#include <math.h>

contingency cross_tabulate(labelling truth, labelling cluster) {
  grouping classes = sort_into_groups(truth, cluster.label);
  size_t most_cells =
      (size_t)fmin((double)truth.rows, (double)truth.groups * (double)cluster.groups);
  contingency counts = {truth.groups,
                        cluster.groups,
                        truth.rows,
                        scratch(most_cells, sizeof(cell)),
                        zeroed_scratch(truth.groups + 1, sizeof(size_t)),
                        scratch(truth.groups, sizeof(int))};
  /* By label, with the unassigned at 0; and the labels that the class has met. */
  int *tally = zeroed_scratch(cluster.groups + 1, sizeof *tally);
  int *met = scratch(cluster.groups + 2, sizeof *met);

  size_t filled = 0;
  for (size_t c = 0; c < truth.groups; c++) {
    size_t met_count = 0;
    for (size_t i = classes.starts[c]; i < classes.starts[c + 1]; i++) {
      int label = classes.members[i] > 0 ? classes.members[i] : 0;
      met[met_count] = label;
      met_count += tally[label]++ == 0;
    }
    counts.unassigned[c] = tally[0];
    for (size_t i = 0; i < met_count; i++) {
      if (met[i] > 0) counts.cells[filled++] = (cell){met[i] - 1, tally[met[i]]};
      tally[met[i]] = 0;
    }
    counts.starts[c + 1] = filled;
  }
  return counts;
}

/* A function of a count, summed over the cells, the classes and the clusters. Both functions used
 * are 0 at 1, so singletons need no cells. */
typedef struct {
  double cells, classes, clusters;
} margins;

static margins sum_over_margins(const contingency *counts, double (*term)(double count)) {
  margins sums = {0, 0, 0};
  double *cluster_size = zeroed_scratch(counts->clusters, sizeof *cluster_size);
  for (size_t c = 0; c < counts->classes; c++) {
    double class_size = counts->unassigned[c];
    for (size_t i = counts->starts[c]; i < counts->starts[c + 1]; i++) {
      cell shared = counts->cells[i];
      sums.cells += term(shared.count);
      class_size += shared.count;
      cluster_size[shared.cluster] += shared.count;
    }
    sums.classes += term(class_size);
  }
  for (size_t cluster = 0; cluster < counts->clusters; cluster++)
    sums.clusters += term(cluster_size[cluster]);
  return sums;
}

static double pairs_among(double count) {
  return count * (count - 1) / 2;
}

static double count_log_count(double count) {
  return count > 1 ? count * log(count) : 0;
}

double adjusted_rand_index(const contingency *counts) {
  margins pairs = sum_over_margins(counts, pairs_among);
  double most = (pairs.classes + pairs.clusters) / 2;
  /* Equal partitions, including those for which the formula is 0 / 0. */
  if (pairs.cells == most) return 1;
  double expected = pairs.classes / pairs_among((double)counts->rows) * pairs.clusters;
  return (pairs.cells - expected) / (most - expected);
}

double normalised_mutual_information(const contingency *counts) {
  margins sums = sum_over_margins(counts, count_log_count);
  double whole = count_log_count((double)counts->rows);
  double entropies = (whole - sums.classes) + (whole - sums.clusters);
  if (entropies == 0) return 1;
  return fmin(fmax(2 * (entropies - (whole - sums.cells)) / entropies, 0), 1);
}

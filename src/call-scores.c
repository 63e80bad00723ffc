#include "calls.h"

#include "stats/contingency.h"
#include "stats/silhouette.h"

#include <limits.h>
#include <math.h>

/* Integers shifted to run from 1, or NULL if they lie too far apart to index a table. */
SEXP call_compact_labels(SEXP labels) {
  require(TYPEOF(labels) == INTSXP, "labels", "integers");
  const int *label = INTEGER_RO(labels), missing = NA_INTEGER;
  R_xlen_t count = XLENGTH(labels);
  int least = INT_MAX, largest = INT_MIN;
  for (R_xlen_t i = 0; i < count; i++) {
    least = label[i] < least && label[i] != missing ? label[i] : least;
    largest = label[i] > largest ? label[i] : largest;
  }
  if (least >= 1 && largest <= count) return labels;
  if ((double)largest - least >= (double)count) return R_NilValue;

  SEXP shifted = Rf_allocVector(INTSXP, count);
  int *out = INTEGER(shifted);
  for (R_xlen_t i = 0; i < count; i++)
    out[i] = label[i] == missing ? missing : label[i] - least + 1;
  return shifted;
}

static SEXP agreement(SEXP truth, SEXP cluster, double (*score)(const contingency *counts)) {
  labelling classes = as_labelling(truth, "truth"), clusters = as_labelling(cluster, "cluster");
  require(classes.rows == clusters.rows, "cluster", "as long as `truth`");
  contingency counts = cross_tabulate(classes, clusters);
  return Rf_ScalarReal(score(&counts));
}

SEXP call_accuracy(SEXP truth, SEXP cluster) {
  return agreement(truth, cluster, matched_accuracy);
}

SEXP call_ari(SEXP truth, SEXP cluster) {
  return agreement(truth, cluster, adjusted_rand_index);
}

SEXP call_nmi(SEXP truth, SEXP cluster) {
  return agreement(truth, cluster, normalised_mutual_information);
}

SEXP call_silhouette(SEXP x, SEXP weights, SEXP cosine, SEXP cluster) {
  table data = as_distance_table(x, weights);
  labelling clusters = as_labelling(cluster, "cluster");
  require(clusters.rows == data.raw.rows, "cluster", "one label for each row");
  double width = mean_silhouette(&data, as_metric(cosine), clusters);
  return Rf_ScalarReal(isnan(width) ? NA_REAL : width);
}

#ifndef DIMCLUST_PRODUCT_H
#define DIMCLUST_PRODUCT_H

#include "pairs/points.h"

/* The rows of a table or, transposed, its columns. */
typedef struct {
  const table *source;
  bool transposed;
} vectors;

size_t vector_count(vectors set);
size_t vector_length(vectors set);

/* The dot product of each of `a` with each of `b`, by column, with a row for each of `a`. The tile
 * kernel does this and not the BLAS: it centres and scales as it packs, so it needs no copy of the
 * data, and it is as fast where R has only the reference BLAS. */
void multiply(vectors a, vectors b, double *out);

/* The same for points that are already packed; `a` as panels. */
void multiply_points(const points *a, const points *b, double *out);

/* For each column u of `x`, u' S u. As S is `symmetric`, this takes about half the work of S x. */
void quadratic_forms(matrix x, matrix symmetric, double *out);

#endif

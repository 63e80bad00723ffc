#ifndef DIMCLUST_CALL_SPARSE_H
#define DIMCLUST_CALL_SPARSE_H

#include "arguments.h"

#include "linalg/sparse.h"

/* A double matrix, or a list of the slots of a dgCMatrix. */
any_matrix as_any_matrix(SEXP x);

#endif

#ifndef DIMCLUST_CALLS_H
#define DIMCLUST_CALLS_H

/* The .Call entry points. R knows `call_name` as `C_name`. */

#include "arguments.h"

/* runtime.c */
SEXP call_threads(SEXP count);
SEXP call_always_share(SEXP always);
SEXP call_kernels(SEXP name);
SEXP call_machine_memory(void);

/* columns.c */
SEXP call_bind_columns(SEXP columns, SEXP row_count);
SEXP call_largest_magnitude(SEXP x);
SEXP call_describe_columns(SEXP x);
SEXP call_has_two_values(SEXP x, SEXP cols);
SEXP call_contrast_medians(SEXP x, SEXP group, SEXP count);
SEXP call_sum_ranks(SEXP x, SEXP group, SEXP count);
SEXP call_rescale_columns(SEXP x, SEXP shift, SEXP divisor);
SEXP call_count_distinct_rows(SEXP x, SEXP limit);
SEXP call_rank_distinct_rows(SEXP x);
SEXP call_unit_rows(SEXP x, SEXP weights, SEXP centered);

/* distances.c */
SEXP call_pairwise_dist(SEXP x, SEXP weights, SEXP cosine);
SEXP call_scan_distances(SEXP x, SEXP weights, SEXP dims);
SEXP call_neighbour_matrices(SEXP x, SEXP weights, SEXP count, SEXP query);
SEXP call_nearest_rows(SEXP x, SEXP weights, SEXP targets);
SEXP call_neighbours(SEXP x, SEXP weights, SEXP count);
SEXP call_are_distances(SEXP x);

/* algebra.c */
SEXP call_gram(SEXP x, SEXP shift, SEXP factor, SEXP of_columns);
SEXP call_project(SEXP x, SEXP shift, SEXP factor, SEXP directions, SEXP of_columns);
SEXP call_quadratic_forms(SEXP x, SEXP symmetric);
SEXP call_leading_eigen(SEXP symmetric, SEXP count, SEXP least_value);
SEXP call_orient_columns(SEXP x);
SEXP call_multiple_correlations(SEXP correlation);
SEXP call_shrunken_multiple_correlations(SEXP x, SEXP shift, SEXP factor);

/* cluster.c */
SEXP call_kmeans(SEXP x, SEXP weights, SEXP start, SEXP restarts, SEXP max_iterations, SEXP refine);
SEXP call_link_rows(SEXP x, SEXP weights, SEXP cosine, SEXP linkage);
SEXP call_link_distances(SEXP distances, SEXP rows, SEXP linkage);
SEXP call_cut_tree(SEXP merges, SEXP k);

/* cadd.c */
SEXP call_cadd_graph(SEXP x, SEXP weights, SEXP counts, SEXP bandwidth, SEXP neighbours);
SEXP call_cadd_grow(SEXP parts, SEXP base);
SEXP call_cadd_ladder(SEXP parts, SEXP bases, SEXP min_size, SEXP k, SEXP most_crossings);

/* signal.c */
SEXP call_sort_columns(SEXP x);
SEXP call_rounding_spreads(SEXP sorted);
SEXP call_inner_ends(SEXP x, SEXP place);
SEXP call_fit_scaler(SEXP x, SEXP with_depths);
SEXP call_apply_scaler(SEXP x, SEXP cols, SEXP from, SEXP to, SEXP clip_only, SEXP to_unit);
SEXP call_measure_columns(SEXP unit, SEXP group, SEXP of_sizes);
SEXP call_row_reaches(SEXP x, SEXP shift, SEXP factor);
SEXP call_strongest_partners(SEXP x);
SEXP call_nearest_donors(SEXP x, SEXP donors, SEXP count);
SEXP call_tail_depths(SEXP x, SEXP shift, SEXP factor);

/* mixture.c */
SEXP call_fit_mixture(SEXP x, SEXP weights, SEXP start, SEXP k, SEXP floor, SEXP max_steps);
SEXP call_mixture_memberships(SEXP x, SEXP coefficients);

/* partitions.c */
SEXP call_merge_to_peaks(SEXP x, SEXP weights, SEXP cell, SEXP runner_up, SEXP count, SEXP least);
SEXP call_spanning_tree(SEXP distances, SEXP reach, SEXP most_unequal);
SEXP call_compare_partitions(SEXP labels);
SEXP call_measure_links(SEXP labels, SEXP neighbours, SEXP lengths, SEXP close);
SEXP call_measure_shapes(SEXP labels, SEXP x, SEXP with_valleys);

/* subspace.c */
SEXP call_subspace(SEXP x, SEXP shift, SEXP factor, SEXP start, SEXP lambda, SEXP restarts,
                   SEXP max_iterations);
SEXP call_nearest_subspace(SEXP x, SEXP clusters);

/* blocks.c */
SEXP call_thin_product(SEXP x, SEXP y, SEXP transposed);
SEXP call_block_sums(SEXP x, SEXP rows, SEXP cols, SEXP row_groups, SEXP col_groups);

/* sparse.c */
SEXP call_sparse_subtable(SEXP x, SEXP rows, SEXP cols);
SEXP call_row_depths(SEXP x);
SEXP call_log_counts(SEXP parts);
SEXP call_project_log_counts(SEXP parts, SEXP directions);

/* stress.c */
SEXP call_stress(SEXP positions, SEXP distances);
SEXP call_place_rows(SEXP x, SEXP known, SEXP anchors);

/* scores.c */
SEXP call_compact_labels(SEXP labels);
SEXP call_accuracy(SEXP truth, SEXP cluster);
SEXP call_ari(SEXP truth, SEXP cluster);
SEXP call_nmi(SEXP truth, SEXP cluster);
SEXP call_silhouette(SEXP x, SEXP weights, SEXP cosine, SEXP cluster);

#endif

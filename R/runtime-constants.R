# The constants of `dimclust()`. bench/fit-weights.R fits the weights of the
# vote, which are in partition-weights.R, and bench/compare-constants.R chooses
# `full_support` and `whitening_neighbours`.
method <- list(
  # The search compares all pairs of its rows, so it takes a sample this large,
  # or this many rows for each cluster.
  sample_rows = 2000, rows_per_cluster = 20,
  # Valleys are measured on about this many rows, which stand for them all, in
  # enough cells for a hundred clusters to have several each.
  valley_rows = 50000, most_cells = 400,
  # Text with more values than the first is taken for names or free text. With
  # up to the second, text such as "<3" or "10-19" names a band.
  most_text_levels = 100, most_bands = 20,
  # A category's rarer levels say little, and share the code of all zeros.
  most_levels = 30,
  # False discovery rates for keeping a column; see discoveries().
  strict_rate = 0.005, looser_rates = c(0.05, 0.25),
  # In fewer rows, even a strong correlation could be chance, so two blocks of
  # columns cannot be shown to be unrelated.
  unrelated_rows = 100,
  # Comparing more columns than this, each with each, would take most of the
  # time.
  most_partners = 4000,
  # With fewer columns than these, a row's total is not taken for its depth,
  # and a table is not taken for measurements in one unit.
  fewest_counts = 30, wide_columns = 200,
  # Genes beyond the most variable ones add mostly noise.
  variable_columns = 2000,
  # A flag counts in full once its squared correlations with other columns add
  # up to this.
  full_support = 0.05,
  # A missing cell is taken from one of a row's nearest few among these rows.
  donor_rows = 1000, near_donors = 3,
  # Covariances grow with the square of the components. The search uses the
  # first number, and well-separated groups may need up to the second.
  components = 24, most_components = 60,
  # In up to this many, a density can be mapped, and clusters may be of any
  # shape.
  few_components = 3,
  # Local whitening needs only a rough covariance, from near neighbours. With
  # too few, it fits the chance links of a short table. It settles in a few
  # rounds, and the ridge keeps it from stretching noise.
  whitening_rows = 1000, whitening_neighbours = 15, whitening_rounds = 6,
  whitening_ridge = 0.1,
  # Links from each row in the neighbour graph. The vote looks at the closest
  # few, since even a distinct cluster leaks if it has fewer rows than links.
  neighbours = 10, close_neighbours = 4,
  # Two groups are apart if the density between them falls by this share, by
  # this many standard errors, and each has this many rows.
  valley_depth = 0.4, valley_evidence = 3.7, fewest_rows = 5,
  # Between clusters that are not single clouds, it takes this depth to call
  # them distinct.
  thin_depth = 0.7,
  # A valley this deep shows as a gap in a plot, and so does a border that is
  # crossed by under this share of the links that chance would give.
  gap_depth = 0.85, gap_leak = 0.005,
  # So does one where rows are spaced this much more widely, as a log.
  gap_thinning = 0.3,
  # Gaussians stand for a partition if they leave this share of its rows in
  # place. They may move a border that k-means or EM drew, but hardly one that
  # follows the graph, and not one that runs through a gap.
  faithful = c(centres = 0.93, graph = 0.98, gap = 0.998),
  # The vote may move the borders between groups that touch, as long as its
  # clusters agree with them by this adjusted Rand index.
  same_groups = 0.85,
  # A group with a smaller share of the rows has too few in the sample.
  rare_share = 0.02,
  # Rows are one cloud unless they cluster more tightly than clouds like them,
  # by this many standard deviations on average over several numbers of
  # clusters.
  cloud_evidence = 1.35,
  # On fewer rows that test would miss real structure, and on more find trifles.
  cloud_rows = 400,
  # A new row gets no cluster if it lies this many times as far out as any that
  # was fitted.
  far_radius = 2.5,
  # Stability is measured by a few refits at a time, until its standard error is
  # too small to change the verdict by much.
  refits_at_once = 4, most_refits = 20, stability_error = 0.025,
  # Past 10, neighbouring numbers of clusters differ too little to try them all.
  usual_k = c(2:10, 12, 14, 17, 20, 25, 32, 40, 50)
)

# What speed.R times.

main_cases <- c(
  scan_case(2000, 90), dist_case(1e4, 100),
  lloyd_case(1e5, 100, 20), lloyd_case(2e4, 500, 50),
  kmeans_case(1e5, 100, 20), kmeans_case(2e4, 500, 50),
  unlist(
    lapply(
      c("ward", "single", "complete", "average", "mcquitty"), linkage_case,
      1e4, 100
    ),
    recursive = FALSE
  ),
  cadd_case(
    "`cluster_cadd`, given parameters",
    quote(cluster_cadd(x, coef = 0.05, bandwidth = 4)), 2e4, 50
  ),
  cadd_case("`cluster_cadd`, defaults", quote(cluster_cadd(x)), 2e4, 50),
  silhouette_case(1e4, 100), mcr_case(2e4, 500),
  pca_case(10, 2e4, 500), pca_case(10, 200, 2e4),
  accuracy_case(0.7, 1e6, 1000),
  whole_case(1e5, 200, 10), whole_case(200, 2e4, 4),
  wide_case(500, 5e4), counts_case(5e4, 2e4)
)

other_cases <- c(
  scan_case(5003, 7), dist_case(10007, 2), dist_case(701, 5000),
  lloyd_case(200003, 2, 2), lloyd_case(50021, 7, 500),
  lloyd_case(2003, 5000, 2), kmeans_case(20011, 7, 100),
  linkage_case("ward", 10007, 2), linkage_case("single", 10007, 2),
  linkage_case("average", 10007, 7), linkage_case("ward", 701, 5000),
  dist_linkage_case("single", 10007, 7), dist_linkage_case("average", 10007, 7),
  cadd_case("`cluster_cadd`, defaults", quote(cluster_cadd(x)), 20011, 2),
  silhouette_case(10007, 7, 500), mcr_case(500009, 7), mcr_case(3001, 1500),
  pca_case(2, 500009, 7), pca_case(10, 2003, 5000), accuracy_case(0, 1e6, 1000),
  interface_cases(100003, 100, 20), study_case(3001, 200, 5)
)

method_cases <- c(
  subspace_case(1000, 200), subspace_case(1e4, 200), mds_case(1000, 20),
  som_case(5000, 50), wavelet_case(5000, 256),
  cocluster_case("block", 2000, 1000, 5),
  cocluster_case("spectral", 2000, 1000, 5),
  cocluster_case("pingpong", 2000, 1000, 5)
)

index_cases <- c(
  neighbour_case("overlapping", 2e5, 3), spanning_case(2e5, 3),
  long_cadd_case(2e5, 3), neighbour_case("separated", 2e5, 30),
  neighbour_case("overlapping", 2e5, 30)
)

cases <- c(main_cases, index_cases, other_cases, method_cases)

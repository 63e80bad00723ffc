library(testthat)
library(dimclust)

test_check("dimclust")

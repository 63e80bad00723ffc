# Saves one fit of each class in the current format, for the tests of later
# versions to predict from. Run it once after raising `fit_format`.

library(dimclust)
source("tests/testthat/helper-dimclust.R")

format <- asNamespace("dimclust")$fit_format
file <- sprintf("tests/testthat/fixtures/fits-%d.rds", format)
if (file.exists(file)) stop(file, " is there already, and must not change.")

examples <- lapply(example_fits(), function(example) {
  c(example, list(predicted = predict(example$fit, example$rows)))
})
saveRDS(examples, file, compress = "xz")

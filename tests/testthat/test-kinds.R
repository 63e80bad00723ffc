survey <- function(class, questions = 10) {
  rows <- length(class)
  answers <- lapply(seq_len(questions), function(j) {
    usual <- (class + j) %% 4 + 1
    letters[ifelse(runif(rows) < 0.7, usual, sample(4, rows, TRUE))]
  })
  as.data.frame(answers, col.names = paste0("q", seq_len(questions)))
}

test_that("each column gets a kind, and `kinds` overrules it", {
  x <- data.frame(
    size = 1:60 / 7, member = c(TRUE, FALSE), channel = c(1, 2, 2),
    grade = ordered(c("low", "mid", "top")), town = c("a", "b", "c", "d"),
    band = c("<3", "3-9", ">=10"), region = c(1, 2, 3, 3)
  )
  expect_identical(take_in(x)$kind, c(
    "number", "flag", "flag", "ordinal", "category", "category", "number"
  ))
  fit <- dimclust(x, 2, kinds = c(region = "category", channel = "number"))
  expect_identical(fit$features$kind[c(3, 7)], c("number", "category"))
  expect_error(dimclust(x, kinds = c(town = "flag")), "`town` a flag")
  expect_error(dimclust(x, kinds = c(town = "number")), "`town`")
  dated <- data.frame(x, day = as.Date("2020-01-01") + seq_len(nrow(x)))
  expect_error(dimclust(dated, kinds = c(day = "number")), "`day` holds dates")
  expect_error(dimclust(x, kinds = c(twon = "flag")), "`twon`")
  expect_error(dimclust(x, kinds = "factor"), "must be one of")
  expect_error(dimclust(-x[1], kinds = "count"), "`size`.*negative in row 1")
})

test_that("a table of categories alone is clustered, by whole columns", {
  class <- rep(1:3, 150)
  fit <- expect_finds(function() list(x = survey(class), class = class))
  expect_identical(fit$features$feature, paste0("q", 1:10))
  expect_true(all(fit$features$importance > 0.3))
})

test_that("noise categories are dropped, and change little", {
  withr::local_seed(1)
  class <- rep(1:3, 150)
  x <- survey(class, 8)
  noise <- as.data.frame(lapply(x[rep(1:8, 30)], sample))
  fit <- dimclust(cbind(x, noise), 3)
  expect_lte(sum(fit$features$kept[-(1:8)]), 5)
  expect_gt(score_ari(class, fit), 0.95 * score_ari(class, dimclust(x, 3)))
})

test_that("the gap between a flag's levels makes no clusters", {
  class <- rep(1:3, 150)
  expect_finds(function() {
    male <- rbinom(450, 1, 0.5)
    list(x = data.frame(corner_blobs(class, 4, 6) + male, male), class = class)
  })
  withr::local_seed(1)
  cloud <- data.frame(
    random_table(500, 4) + rnorm(500), flag = runif(500) < 0.4,
    town = sample(letters[1:4], 500, TRUE)
  )
  expect_identical(dimclust(cloud)$k, 1L)
})

test_that("spellings of a level are one, and an unknown one is missing", {
  withr::local_seed(1)
  x <- survey(rep(1:3, 60))
  messy <- x
  messy$q1[1:90] <- paste0(" ", toupper(x$q1[1:90]))
  fit <- dimclust(x, 3)
  expect_identical(dimclust(messy, 3)$cluster, fit$cluster)
  expect_identical(predict(fit, rev(messy)), fit$cluster)
  new <- gappy <- x[1:9, ]
  new$q2 <- "other"
  gappy$q2 <- NA
  expect_message(predicted <- predict(fit, new), "`q2` \\(other\\)")
  expect_identical(predicted, predict(fit, gappy))
})

test_that("haven's labels are levels, and its missing values are missing", {
  skip_if_not_installed("haven")
  labels <- c(north = 1, south = 2, east = 3, refused = 9)
  x <- data.frame(size = 1:40 / 3)
  x$region <- haven::labelled_spss(rep(c(1:3, 9), 10), labels, na_values = 9)
  x$age <- haven::labelled_spss(c(20:58, 0), c(unknown = 0), na_range = c(0, 1))
  intake <- take_in(x)
  expect_identical(intake$kind, c("number", "category", "number"))
  expect_identical(intake$schema$levels[[2]], c("north", "south", "east"))
  expect_identical(unname(colSums(is.na(intake$x))), c(0, 10, 1))
})

test_that("counts are clustered whatever the rows' depth, dense or sparse", {
  class <- rep(1:3, 80)
  fit <- expect_finds(function() list(x = counts_of(class), class = class))
  expect_identical(unique(fit$features$kind), "count")
  expect_match(printed(fit), "scaled to the same total")
  sparse <- Matrix::Matrix(fit$data, sparse = TRUE)
  again <- quiet_fit(sparse)
  expect_s4_class(again$data, "dgCMatrix")
  expect_identical(again$cluster, fit$cluster)
  expect_identical(predict(fit, sparse), fit$cluster)
  expect_gt(mean(predict(fit, 3 * sparse) == fit$cluster), 0.99)
  shares <- quiet_fit(proportions(fit$data, 1), 3, kinds = "count")
  expect_gt(score_ari(class, shares), 0.9)
})

test_that("wide sparse input is never made dense", {
  withr::local_seed(1)
  class <- rep(1:2, 300)
  columns <- sample(200, 600 * 40, TRUE) + 100 * class
  x <- Matrix::sparseMatrix(
    rep(1:600, 40), columns, x = 1, dims = c(600, 50000)
  )
  withr::local_options(dimclust.max_memory = 5e7)
  fit <- quiet_fit(x, 2)
  expect_gt(score_ari(class, fit), 0.9)
  expect_identical(predict(fit, x), fit$cluster)
  expect_identical(dim(predict(reduce_pca(x, 2), x)), c(600L, 2L))
})

test_that("intensities lose each row's level, and go by the variable columns", {
  class <- rep(1:2, c(25, 15))
  fit <- expect_finds(k = 2, function() {
    logs <- matrix(rnorm(1000, 5, 1.5), 40, 1000, byrow = TRUE) +
      rnorm(40, sd = 0.7) + rnorm(40000, sd = 0.3)
    logs[, 1:40] <- logs[, 1:40] + 2 * class
    list(x = exp(logs), class = class)
  })
  expect_identical(unique(fit$features$kind), "intensity")
  expect_match(printed(fit), "log was taken of intensities")
})

test_that("wide tables of mixed units are not taken for counts", {
  for (name in c("wine", "wdbc")) {
    x <- round(100 * as.matrix(paper_data(name)[1:13]))
    expect_identical(unique(take_in(add_noise(x, 390))$kind), "number")
  }
})

test_that("Bioconductor's containers are clustered by sample", {
  skip_if_not_installed("SingleCellExperiment")
  skip_if_not_installed("Biobase")
  withr::local_seed(1)
  counts <- counts_of(rep(1:2, 30))
  dimnames(counts) <- list(paste0("cell", 1:60), paste0("gene", 1:300))
  expected <- quiet_fit(counts, 2)$cluster
  assays <- list(other = t(counts) * 0, counts = t(counts))
  containers <- list(
    Biobase::ExpressionSet(t(counts)),
    SummarizedExperiment::SummarizedExperiment(assays),
    SingleCellExperiment::SingleCellExperiment(
      lapply(assays, Matrix::Matrix, sparse = TRUE)
    )
  )
  for (x in containers) {
    fit <- quiet_fit(x, 2)
    expect_identical(fit$cluster, expected)
    expect_identical(predict(fit, x), expected)
  }
})

test_that("missing cells make no cluster, however many there are", {
  class <- rep(1:3, 150)
  expect_finds(function() {
    x <- corner_blobs(class, 6, 6)
    list(x = replace(x, runif(length(x)) < 0.03, NA), class = class)
  })
  expect_finds(function() {
    x <- corner_blobs(class, 3, 24)
    list(x = replace(x, runif(length(x)) < 0.5, NA), class = class)
  })
})

test_each_kernel("donors are nearest on the cells that a row has", {
  donors <- random_table(53, 5)
  x <- random_table(30, 5, seed = 2)
  x[seq(1, 150, by = 7)] <- NA
  expected <- apply(x, 1, function(row) {
    order(colSums((t(donors) - row)^2, na.rm = TRUE))[1:3]
  })
  expect_identical(.Call(C_nearest_donors, x, donors, 3L), t(expected))
})

test_that("identical rows count as often as they occur", {
  expect_finds(function() {
    active <- matrix(round(rlnorm(1600, 5, 0.3), 2), 400)
    list(x = rbind(matrix(0, 600, 4), active), class = rep(1:2, c(600, 400)))
  })
})

test_that("all columns are used if those that stand out are too few for k", {
  withr::local_seed(1)
  flag <- runif(400) < 0.5
  x <- data.frame(flag, both = flag & runif(400) < 0.7, random_table(400, 4))
  expect_identical(sum(quiet_fit(x, 2)$features$kept), 2L)
  expect_identical(quiet_fit(x, 5)$k, 5L)
})

test_that("a column that is mostly missing gets no peaks from its few values", {
  reasons <- vapply(1:8, function(seed) {
    withr::local_seed(seed)
    x <- corner_blobs(rep(1:2, 100), 3, 4)
    x <- cbind(x, replace(rnorm(200), 13:200, NA))
    quiet_fit(x, 2)$features$reason[[5]]
  }, "")
  expect_false("has several peaks" %in% reasons)
})

test_that("in few rows, no related columns are dropped as unrelated", {
  for (seed in 1:3) {
    withr::local_seed(seed)
    related <- matrix(rnorm(180), 60) + rnorm(60, sd = 2)
    fit <- quiet_fit(cbind(corner_blobs(rep(1:2, 30), 12), related), 2)
    expect_true(all(fit$features$kept))
  }
})

wine <- paper_data("wine")
wine_fit <- quiet_fit(wine, 3)

entries_of <- function(profile, feature, level = NA) {
  profile[profile$feature == feature & profile$level %in% level, ]
}

# `f` of the values inside each cluster, and of those outside.
by_definition <- function(values, cluster, f) {
  over <- function(is) {
    vapply(seq_len(max(cluster, na.rm = TRUE)), function(i) {
      as.double(f(values[which(is(cluster, i))], na.rm = TRUE))
    }, 0)
  }
  list(inside = over(`==`), outside = over(`!=`))
}

test_that("summary gives sizes, stability, and medians in the table's units", {
  summary <- summary(wine_fit)
  expect_identical(summary$clusters$size, tabulate(wine_fit$cluster))
  expect_true(all(summary$clusters$stability > 0.85))
  first <- summary$columns[1, ]
  inside <- wine_fit$cluster == 1
  expect_equal(first$inside, median(wine[inside, first$feature]))
  expect_equal(first$outside, median(wine[!inside, first$feature]))
  expect_snapshot(print(summary(wine_fit, resamples = 0)))

  arbitrary <- summary(dimclust(random_table(150, 8), k = 4), resamples = 10)
  expect_true(all(arbitrary$clusters$stability < 0.6))
})

test_that("refits go on until the stability has settled", {
  withr::local_seed(1)
  clear <- dimclust(corner_blobs(rep(1:3, 40), 12), 3)
  expect_identical(summary(clear)$refits, 4L)
  arbitrary <- dimclust(random_table(150, 8), k = 4)
  expect_gt(summary(arbitrary)$refits, 8)
  expect_identical(summary(arbitrary, resamples = 5)$refits, 5L)
})

test_that("each kind of column has the statistic that shows its difference", {
  x <- mixed_customers()
  fit <- customer_fit()
  profile <- summary(fit, 0)$profile
  expect_entries <- function(feature, level, statistic, values, f) {
    entries <- entries_of(profile, feature, level)
    expect_identical(unique(entries$statistic), statistic)
    expect_equal(
      as.list(entries[c("inside", "outside")]),
      by_definition(values, fit$cluster, f)
    )
  }
  expect_entries("spend", NA, "median", x$spend, median)
  expect_entries("shoe", NA, "median", x$shoe, median)
  expect_entries("refunds", NA, "mean", x$refunds, mean)
  expect_entries("bought", "1", "share", x$bought, mean)
  expect_entries("plan", "family", "share", x$plan == "family", mean)
  expect_entries("churn", "yes", "share", x$churn == "yes", mean)
  expect_entries("joined", NA, "median date", x$joined, median)
  expect_setequal(
    profile$feature, setdiff(names(x), c("customer_id", "remark"))
  )
  roles <- profile$role[match(c("spend", "shoe", "churn"), profile$feature)]
  expect_identical(roles, c("kept", "dropped", "aside"))
  expect_output(
    print(summary(fit, 0, columns = 9)),
    "bought = 1 +[345][0-9]%, against 0% elsewhere"
  )
})

test_that("medians and Cliff's delta agree with their definitions", {
  withr::local_seed(1)
  x <- cbind(rnorm(41), sample(-2:3, 41, TRUE), 0, rpois(41, 0.4), 7)
  cluster <- c(NA, 4L, sample(3, 39, TRUE))
  gappy <- replace(x, c(2, sample(length(x), 30)), NA)
  medians <- contrast_medians(gappy, cluster, 4L)
  ranks <- contrast_ranks(gappy[-1, ], cluster[-1], 4L)
  for (j in 1:5) {
    expect_equal(
      lapply(medians, function(all) all[, j]),
      by_definition(gappy[, j], cluster, median)
    )
    delta <- vapply(1:4, function(i) {
      steps <- outer(
        gappy[which(cluster == i), j], gappy[which(cluster != i), j], "-"
      )
      mean(sign(steps), na.rm = TRUE)
    }, 0)
    expect_equal(ranks$difference[, j], delta)
  }
  expect_equal(
    contrast_ranks(as_column_sparse(x[-1, ]), cluster[-1], 4L),
    contrast_ranks(x[-1, ], cluster[-1], 4L)
  )
})

test_that("counts are compared at one depth, whether sparse or dense", {
  counts <- marked_counts()
  fit <- quiet_fit(counts, 3)
  about <- summary(fit, 0)
  dense <- as.matrix(counts)
  scaled <- dense[, 12] / rowSums(dense) * median(rowSums(dense))
  expect_equal(
    entries_of(about$profile, "gene12")$inside,
    by_definition(scaled, fit$cluster, mean)$inside
  )
  gene <- match(about$traits$feature, colnames(counts))
  expect_equal((gene - 1) %/% 10 + 1, about$traits$cluster)
  fit$data <- dense
  expect_equal(summary(fit, 0)$profile, about$profile)
})

test_that("a description names a middle cluster, and does not repeat itself", {
  withr::local_seed(1)
  group <- rep(1:3, c(60, 50, 40))
  size <- 10 * group + rnorm(150)
  x <- data.frame(
    size, twice = 2 * size + rnorm(150, sd = 0.01),
    age = c(30, 30, 34)[group] + rnorm(150)
  )
  about <- summary(dimclust(x, 3), 0, columns = 1)
  expect_identical(
    sub(" .*", "", about$clusters$description), c("low", "middling", "high")
  )
  x$age <- c(0, 3, 0)[group] + rnorm(150)
  traits <- summary(dimclust(x, 3), 0, columns = 2)$traits
  expect_true("age" %in% traits$feature[traits$cluster == 2])
})

test_that("typical rows are medoids, under their names", {
  x <- c(qnorm(ppoints(15)), 50 + qnorm(ppoints(11)))
  fit <- dimclust(matrix(x, dimnames = list(letters)), 2)
  typical <- summary(fit, 0)$typical
  expect_identical(typical$name[c(1, 4)], c("h", "u"))
  expect_identical(typical$row[c(1, 4)], c(8L, 21L))
})

test_that("a small far group is stable", {
  class <- rep(1:3, c(300, 300, 10))
  fit <- quiet_fit(random_table(610, 6) + c(0, 6, 100)[class], 3)
  expect_true(all(summary(fit)$clusters$stability > 0.85))
})

test_that("text is read as dates only if their order is clear", {
  days <- as.double(as.Date(c("2020-02-01", NA, "2020-03-25")))
  expect_identical(as_days(c("01/02/2020", "", "25/03/2020")), days)
  expect_identical(as_days(c("02/01/2020", NA, "03/25/2020")), days)
  expect_identical(as_days(c("2020-02-01 10:00", NA, "2020-03-25")), days)
  expect_null(as_days(c("01/02/2020", "03/04/2020")))
})

test_that("numbers show their difference, and shares never round to none", {
  expect_identical(
    format_numbers(c(1e8 + 0.5, 2e4, 1973, 0.04874, 1e-200), rep(1, 5)),
    c("100,000,000.5", "20,000", "1973", "0.0487", "1e-200")
  )
  expect_identical(
    format_shares(c(0, 0.001, 0.45, 0.999, 1)),
    c("0%", "<1%", "45%", ">99%", "100%")
  )
})

test_that("one cluster, and a fit to distances, have no traits", {
  one <- summary(dimclust(iris[1:4], 1))
  expect_equal(one$profile$inside, unname(sapply(iris[1:4], median)))
  expect_identical(nrow(one$columns), 0L)
  expect_output(print(one), "150 rows \\(100%\\)")
  about <- summary(dimclust(dist(iris[1:4]), 3), 1)
  expect_identical(nrow(about$profile), 0L)
  expect_output(print(about), "stable.*Typical rows")
})

test_that("an adjusted fit is refitted without its batch", {
  class <- rep(1:2, each = 60)
  batch <- rep(c("a", "b"), 60)
  x <- random_table(120, 6)
  x <- x / sd(x) + 4 * class + outer(batch == "a", c(20, -20, 20, 0, 0, 0))
  about <- summary(quiet_fit(data.frame(x, batch), 2, adjust = "batch"))
  expect_true(all(about$clusters$stability > 0.95))
  expect_equal(entries_of(about$profile, "batch", "b")$inside, c(0.5, 0.5))
})

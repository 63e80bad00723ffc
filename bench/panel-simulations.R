gaussian <- function(rows, cols) matrix(rnorm(rows * cols), rows)

# The nearest two centres are 6 to 10 standard deviations apart. Half the tables
# have clusters of unequal size, and half have stretched ones.
separated_clusters <- function(k) {
  cols <- sample(c(2, 3, 5, 10, 20), 1)
  rows <- k * sample(c(20, 40, 60), 1)
  shares <- if (runif(1) < 0.5) runif(k, 1, 4)
  class <- c(rep(seq_len(k), 3), sample(k, rows - 3 * k, TRUE, shares))
  # The most even of several draws, so that no one pair sets the scale.
  draws <- replicate(20, gaussian(k, cols), simplify = FALSE)
  evenness <- vapply(draws, function(x) min(dist(x)) / mean(dist(x)), 0)
  centers <- draws[[which.max(evenness)]]
  centers <- centers * sample(c(6, 8, 10), 1) / min(dist(centers))
  spread <- gaussian(rows, cols)
  if (runif(1) < 0.5) {
    sds <- seq_len(cols)^-0.8
    turn <- qr.Q(qr(gaussian(cols, cols)))
    spread <- spread %*% (sds / sqrt(mean(sds^2)) * turn)
  }
  cbind(centers[class, ] + spread, gaussian(rows, sample(c(20, 100), 1)))
}

structureless <- list(
  "Pure noise" = function(rows, cols) {
    draw <- sample(c(rnorm, runif, rexp, function(n) rpois(n, 2)), 1)[[1]]
    matrix(draw(rows * cols), rows)
  },
  "One correlated Gaussian" = function(rows, cols) {
    switch(sample(3, 1),
      gaussian(rows, cols) + runif(1, 0.5, 3) * rnorm(rows),
      gaussian(rows, cols) %*% chol(0.9^abs(outer(1:cols, 1:cols, "-"))),
      gaussian(rows, cols) %*% gaussian(cols, cols)
    )
  }
)

# For each kind of table, whether each run chose the right `k`.
simulate_choices <- function() {
  separated <- vapply(rep(2:12, 30), function(k) {
    suppressMessages(dimclust(separated_clusters(k)))$k == k
  }, TRUE)
  empty <- lapply(structureless, function(draw) {
    replicate(200, {
      x <- draw(sample(c(30, 100, 300, 600), 1), sample(c(2, 5, 20, 100), 1))
      suppressMessages(dimclust(x))$k == 1
    })
  })
  c(list("2 to 12 separated clusters among noise" = separated), empty)
}

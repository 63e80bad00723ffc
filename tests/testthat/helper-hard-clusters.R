# Tables on which the vote must decide. Each is a list of `x` and its `class`.

# `k` clusters that lie `gap` apart, and are then turned. The logs of their
# sizes and spreads have the ranges `uneven` and `spread`. `shape` makes over
# their Gaussian deviations.
near_clusters <- function(k, cols, gap, rows = 300, shape = identity,
                          uneven = 0, spread = 0) {
  class <- sample(k, rows, TRUE, exp(uneven * seq(0, 1, length.out = k)))
  angle <- 2 * pi * seq_len(k) / k
  centers <- if (cols >= k) {
    diag(gap / sqrt(2), k, cols)
  } else {
    cbind(cos(angle), sin(angle), matrix(0, k, cols - 2)) *
      gap / (2 * sin(pi / k))
  }
  sd <- exp(spread * seq(-0.5, 0.5, length.out = k))
  x <- centers[class, ] + shape(matrix(rnorm(rows * cols), rows) * sd[class])
  list(x = x %*% qr.Q(qr(matrix(rnorm(cols^2), cols))), class = class)
}

heavy_tailed <- function(x) x / sqrt(rchisq(nrow(x), 4) / 4)

bent <- function(x) cbind(x[, 1], (x[, 2] + x[, 1]^2) / 2, x[, -(1:2)])

slanted <- function(x) x + rnorm(nrow(x))

skewed <- function(data) list(x = exp(data$x / 2), class = data$class)

# `k` curves. A share of the rows are `strays`, which have no class.
drawn_curves <- function(draw, k, noise, strays = 0, rows = 450) {
  class <- sample(k, rows, TRUE)
  x <- draw(runif(rows), class, k)
  stray <- runif(rows) < strays
  x[stray, ] <- apply(x, 2, function(v) runif(sum(stray), min(v), max(v)))
  list(x = x + rnorm(2 * rows, sd = noise), class = replace(class, stray, NA))
}

spirals <- function(along, class, k) {
  angle <- 5 * along + 2 * pi * class / k
  (0.5 + 4 * along) * cbind(cos(angle), sin(angle))
}

arches <- function(along, class, k) {
  angle <- pi * (along + class)
  2 * cbind(cos(angle), sin(angle)) + cbind(2 * class, class %% 2)
}

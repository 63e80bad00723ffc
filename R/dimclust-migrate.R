# A fit of `dimclust()` or `cluster_mixture()`, in the current format. The other
# classes have not changed.
migrate_fit <- function(fit, arg = "object") {
  check_fit(fit, arg)
  if (fit$about$format == 1) {
    migrate <- if (inherits(fit, "dimclust")) {
      from_dimclust_1
    } else {
      from_mixture_1
    }
    fit <- migrate(fit)
    fit$about$format <- 2L
  }
  fit
}

from_dimclust_1 <- function(fit) {
  old <- fit$model
  kept <- old$kept
  mixture <- old$mixture
  view <- view_of_lines(scaler_of(old$scaler, kept))
  levels <- list(level_from_1(mixture, view))
  if (length(old$far) > 0) {
    levels <- c(list(far_level_from_1(old$far, kept, mixture$k)), levels)
  }
  # Every gap took its column's median.
  donors <- list(rows = t(old$medians[kept]), view = view)
  fit$model <- list(
    needed = kept, donors = donors, levels = levels, k = fit$k, rows = old$rows
  )
  fit$schema <- number_schema(length(fit$used))
  fit$schema$forced <- fit$settings$forced
  fit$schema$codes <- lapply(old$codes, function(code) code[!is.na(code)])
  fit$settings$forced <- NULL
  fit$aside <- list()
  fit$features$kind <- replace(fit$features$reason, fit$used, "number")
  gaps <- fit$k > 1 && (mixture$curved || mixture$leak < 0.02)
  fit$verdict <- list(
    kind = if (fit$k == 1) "nothing" else if (gaps) "groups" else "unknown",
    gaps = gaps, curved = mixture$curved, leak = mixture$leak,
    agreement = NA_real_, selected = old$signal$found
  )
  assigned <- assign_clusters(fit$model, subtable(fit$data, columns = kept))
  fit$probability <- stats::setNames(assigned$probability, names(fit$cluster))
  fit
}

# It had no scaler, so these lines are straight far beyond any fitted row.
from_mixture_1 <- function(fit) {
  old <- fit$model
  count <- ncol(fit$data)
  unit <- old$axes$unit %||% 1
  lines <- linear_scaler(
    old$axes$center %||% numeric(count),
    rep(2^16 * unit, count),
    unit
  )
  old$axes$center <- numeric(count)
  old$axes$unit <- 1
  fit$model <- list(
    needed = seq_len(count), k = old$k,
    levels = list(level_from_1(old, view_of_lines(lines)))
  )
  fit
}

view_of_lines <- function(lines) {
  count <- ncol(lines$from)
  c(list(columns = seq_len(count), level = rep(NA_real_, count)), lines)
}

# Curved clusters went by the nearest row, on half-whitened components.
level_from_1 <- function(mixture, view) {
  axes <- mixture$axes[c("center", "rotation", "unit")]
  level <- list(outcome = seq_len(mixture$k), loglik = mixture$loglik)
  if (is.null(mixture$labels)) {
    level$coefficients <- mixture$coefficients
  } else {
    whitened <- scale_columns(axes$rotation, mixture$axes$sd^-0.5)
    axes$rotation <- first_columns(whitened, ncol(mixture$rows))
    level <- c(level, mixture[c("rows", "labels")], count = 1L)
  }
  c(level, list(space = list(view = view, axes = axes)))
}

# A far group was a box, and the first box that held a row took it. Here each
# group has an axis that counts the columns in which a row is outside its box.
far_level_from_1 <- function(far, kept, others) {
  groups <- length(far)
  center <- unlist(lapply(far, function(group) group$center[kept]))
  reach <- 2 *
    reciprocal(unlist(lapply(far, function(group) group$factor[kept])))
  knots <- c(-1 - 1e-9, -1, 1, rep(1 + 1e-9, 30))
  view <- view_of_lines(list(
    from = outer(knots, reach) + rep(center, each = length(knots)),
    to = outer(abs(knots) > 1, reach > 0)
  ))
  view$columns <- rep(seq_along(kept), groups)
  axes <- list(
    center = numeric(length(center)),
    unit = 1,
    rotation = diag(groups)[
      rep(seq_len(groups), each = length(kept)),
      ,
      drop = FALSE
    ]
  )
  # Log densities that differ by this much leave no doubt.
  certain <- 1000
  coefficients <- matrix(0, choose(groups + 2, 2), groups + 1)
  coefficients[1, ] <- certain * (groups:0)
  coefficients[cbind(1 + seq_len(groups), seq_len(groups))] <- -certain *
    (groups + 1)
  list(
    space = list(view = view, axes = axes), coefficients = coefficients,
    outcome = c(others + seq_len(groups), 0L)
  )
}

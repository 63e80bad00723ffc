# Each candidate's mean agreement with all of them, in which those that measure
# well have the most say. It estimates its agreement with the true clusters.
vote <- function(pool, weights = vote_weights) {
  ballot <- new_ballot(pool)
  if (is.null(ballot)) {
    return(as.double(pool$candidates$allowed))
  }
  measures <- ballot$measures[, rownames(weights), drop = FALSE]
  merit <- drop(measures %*% weights[, ballot$kind])
  say <- exp(merit - max(merit))
  drop(pool$agreement[, ballot$voters, drop = FALSE] %*% (say / sum(say)))
}

# The candidates that vote, the `measures` that their say depends on, and which
# `kind` of weights applies.
new_ballot <- function(pool) {
  voters <- which(pool$candidates$eligible)
  if (length(voters) == 0) {
    return(NULL)
  }
  of <- pool$candidates[voters, ]
  k <- of$k - length(pool$rare)
  measures <- cbind(
    leak = of$leak, likelihood = rowMeans(of$likelihoods),
    lead = least_lead(of$likelihoods, log(k)),
    all_deep = pmax(of$depth, 0)^2 * log(k),
    surplus = pmax(log(k / max(pool$peaks$k, 2)), 0),
    # These judge shapes, which only a few components can show.
    pool$few * as.matrix(of[c("thinning", "balance", "nested")])
  )
  kind <- paste0(
    if (pool$few) "few_" else "many_",
    if (all(k == k[[1]])) "given" else "chosen"
  )
  list(voters = voters, measures = measures, kind = kind)
}

# How far each candidate's likelihood lies above the trend with its `size`, in
# standard deviations, in the view where that is least. Long tails make a cut
# between core and halo very likely, but not by ranks.
least_lead <- function(likelihoods, size) {
  left <- qr.resid(qr(cbind(1, size)), likelihoods)
  apply(scale_columns(left, 1 / (sqrt(colMeans(left^2)) + 1e-6)), 1, min)
}

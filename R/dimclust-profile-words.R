# From a profile to the few entries that a reader is shown, and their words.

# A weaker trait is not worth a place in a description.
least_strength <- 0.1

# The `count` strongest entries of each cluster among the columns with this
# `role`, at most one for each column.
strongest_entries <- function(profile, role, count) {
  rows <- which(profile$role %in% role & !is.na(profile$difference))
  rows <- rows[order(profile$cluster[rows], -profile$strength[rows])]
  pair <- profile$column[rows] * (max(0, profile$cluster) + 1) +
    profile$cluster[rows]
  rows <- rows[!duplicated(pair)]
  pick_rows(profile, rows[place_in_group(profile$cluster[rows]) <= count])
}

# The same for the kept columns, but an entry counts for less as it repeats one
# that was already taken. Three measures of spending describe a customer no
# better than one.
varied_entries <- function(fit, profile, count, spare = 15, discount = 0.6) {
  entries <- strongest_entries(profile, "kept", count + spare)
  if (nrow(entries) == 0) {
    return(entries)
  }
  codes <- Map(match, entries$level, fit$schema$levels[entries$column])
  values <- entry_values(
    list(columns = entries$column, level = unlist(codes)),
    subtable(fit$data, spread_rows(fit, 300))
  )
  values[] <- apply(values, 2, rank, na.last = "keep")
  values <- unit_columns(with_means_in_gaps(values))
  by_cluster <- split(seq_len(nrow(entries)), entries$cluster)
  taken <- lapply(by_cluster, function(own) {
    shared <- crossprod(values[, own, drop = FALSE])^2
    repeated <- numeric(length(own))
    taken <- integer()
    for (turn in seq_len(min(count, length(own)))) {
      worth <- entries$strength[own] * (1 - discount * repeated)
      taken[[turn]] <- which.max(replace(worth, taken, -Inf))
      repeated <- pmax(repeated, shared[, taken[[turn]]])
    }
    own[taken]
  })
  pick_rows(entries, unlist(taken, use.names = FALSE))
}

# One line for each of `k` clusters.
describe_clusters <- function(traits, k) {
  if (nrow(traits) == 0) {
    return(rep(NA_character_, k))
  }
  traits <- pick_rows(traits, traits$strength >= least_strength)
  higher <- traits$difference > 0
  word <- ifelse(higher, "high", "low")
  word[traits$statistic == "median" &
         traits$strength > abs(traits$difference)] <- "middling"
  shares <- traits$statistic == "share"
  word[shares] <- ifelse(higher, "more often", "less often")[shares]
  phrases <- sprintf(
    "%s %s (%s)", word, label_entries(traits), format_entries(traits)$inside
  )
  lines <- vapply(split(phrases, factor(traits$cluster, seq_len(k))),
                  toString, "", USE.NAMES = FALSE)
  replace(lines, lines == "", "much like the other rows")
}

label_entries <- function(entries) {
  level <- ifelse(is.na(entries$level), "", paste(" =", entries$level))
  encodeString(paste0(entries$feature, level))
}

# "mean 3.2, against 1.1 elsewhere"
compare_entries <- function(entries) {
  values <- format_entries(entries)
  lead <- paste0(sub(" date", "", entries$statistic), " ")
  sprintf(
    "%s%s, against %s elsewhere", replace(lead, lead == "share ", ""),
    values$inside, values$outside
  )
}

# `inside` and `outside` as text, with enough digits to show a step of `apart`.
format_entries <- function(entries,
                           apart = abs(entries$inside - entries$outside)) {
  lapply(entries[c("inside", "outside")], function(values) {
    text <- format_numbers(values, apart)
    shares <- entries$statistic == "share"
    text[shares] <- format_shares(values[shares])
    dates <- entries$statistic == "median date"
    if (any(dates)) {
      text[dates] <- format(restore_column(values[dates], "date", NULL))
    }
    replace(text, is.na(values), "unknown")
  })
}

format_numbers <- function(values, apart) {
  needed <- floor(log10(abs(values))) - floor(log10(apart)) + 2
  digits <- ifelse(is.finite(needed), pmin(pmax(needed, 3), 15), 3)
  text <- sprintf("%.*g", digits, values)
  whole <- which(abs(values) >= 10^digits - 1 & abs(values) < 1e15)
  text[whole] <- sprintf("%.0f", values[whole])
  # Four digits may be a year.
  long <- which(abs(values) >= 1e4 & abs(values) < 1e15)
  text[long] <- prettyNum(text[long], big.mark = ",", preserve.width = "none")
  text
}

# Only none is 0%, and only all is 100%.
format_shares <- function(shares) {
  text <- sprintf("%.0f%%", 100 * shares)
  text[which(shares > 0 & shares < 0.01)] <- "<1%"
  text[which(shares < 1 & shares > 0.99)] <- ">99%"
  text
}

# The part of a profile that a heat map can hold: each cluster's strongest
# entries in turn, grouped by the cluster that they mark, and then the columns
# that were set aside. `place` numbers the lines of the map.
heat_entries <- function(profile, k) {
  choose <- function(role, most) {
    rows <- which(profile$role %in% role & profile$strength >= 0)
    rows <- rows[order(-profile$strength[rows])]
    rows <- rows[order(place_in_group(profile$cluster[rows]))]
    rows <- rows[!duplicated(profile$entry[rows])]
    # One category's many levels must not crowd out the other columns.
    minor <- duplicated(profile$column[rows]) &
      (role == "aside" | profile$strength[rows] < least_strength)
    sort(utils::head(profile$entry[rows[order(minor)]], most))
  }
  by_owner <- function(entries) {
    shown <- profile$entry %in% entries
    difference <- matrix(replace_gaps(profile$difference[shown], 0), ncol = k)
    owner <- max.col(difference, "first")
    entries[order(owner, -difference[cbind(seq_along(owner), owner)])]
  }
  entries <- by_owner(choose("kept", min(max(24, k), 60)))
  entries <- c(
    entries, choose("dropped", min(6, max(0, 24 - length(entries)))),
    choose("aside", 12)
  )
  heat <- pick_rows(profile, which(profile$entry %in% entries))
  heat$place <- match(heat$entry, entries)
  values <- matrix(heat$inside, ncol = k)
  apart <- rowMeans(abs(values - rowMeans(values, na.rm = TRUE)), na.rm = TRUE)
  heat$text <- format_entries(heat, rep(3 * apart, k))$inside
  heat
}

#include "groups.h"

#include "runtime/memory.h"

grouping sort_into_groups(labelling rows, const int *values) {
  /* Counted one place late, so that filling the groups leaves each start where it belongs. */
  size_t *starts = zeroed_scratch(rows.groups + 2, sizeof *starts);
  for (size_t row = 0; row < rows.rows; row++)
    if (rows.label[row] > 0) starts[(size_t)rows.label[row] + 1]++;
  for (size_t group = 0; group < rows.groups; group++) starts[group + 2] += starts[group + 1];

  int *members = scratch(starts[rows.groups + 1], sizeof *members);
  for (size_t row = 0; row < rows.rows; row++)
    if (rows.label[row] > 0) members[starts[rows.label[row]]++] = values ? values[row] : (int)row;
  return (grouping){members, starts};
}

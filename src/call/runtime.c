#include "calls.h"

#include "kernel/choice.h"
#include "runtime/memory.h"
#include "runtime/threads.h"

#include <string.h>

enum { MOST_THREADS = 1024 };

/* Returns the count before any change. */
SEXP call_threads(SEXP count) {
  int before = thread_count();
  if (!Rf_isNull(count)) set_thread_count(as_integer(count, 1, MOST_THREADS, "count"));
  return Rf_ScalarInteger(before);
}

SEXP call_always_share(SEXP always) {
  return Rf_ScalarLogical(set_always_sharing(as_flag(always, "always")));
}

/* Switches to the kernel `name`, if given. Returns whether each supported kernel is in use. */
SEXP call_kernels(SEXP name) {
  require(Rf_isNull(name) || (Rf_isString(name) && XLENGTH(name) == 1), "name", "one string");
  size_t count = 0;
  for (; supported_kernel(count); count++)
    if (!Rf_isNull(name) && strcmp(CHAR(STRING_ELT(name, 0)), supported_kernel(count)->name) == 0)
      use_kernel(supported_kernel(count));

  SEXP in_use = PROTECT(Rf_allocVector(LGLSXP, (R_xlen_t)count));
  SEXP names = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)count));
  for (size_t i = 0; i < count; i++) {
    LOGICAL(in_use)[i] = &supported_kernel(i)->vectors == kernel;
    SET_STRING_ELT(names, (R_xlen_t)i, Rf_mkChar(supported_kernel(i)->name));
  }
  Rf_setAttrib(in_use, R_NamesSymbol, names);
  UNPROTECT(2);
  return in_use;
}

SEXP call_machine_memory(void) {
  return Rf_ScalarReal(machine_memory());
}

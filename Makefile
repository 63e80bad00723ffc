# Whatever is missing is installed on the way, into out/ unless root can take it from Debian.

LIBRARY := $(CURDIR)/out/library
export R_LIBS := $(LIBRARY)$(if $(R_LIBS),:$(R_LIBS))
NEED := Rscript tools/install-needs.R $(LIBRARY)

.PHONY: run test install check lint sanitize tidymodels portability compilers tarball bench panel weights constants docs sources clean

run: ## Write the report of Figures 1 to 8, and reports of dimclust() on Wine and on customers
	$(NEED) run
	$(MAKE) install
	Rscript tools/write-reports.R out

test: ## Run the tests
	$(NEED) test
	$(MAKE) install
	Rscript tools/run-tests.R

install:
	$(NEED) imports
	R CMD INSTALL --library=$(LIBRARY) .

tarball:
	$(NEED) run
	rm -f out/dimclust_*.tar.gz
	cd out && R CMD build ..

check: tarball ## R CMD check --as-cran, then an install with the Imports alone
	$(NEED) test check
	tools/check.sh out/dimclust_*.tar.gz
	Rscript tools/check-install.R out/dimclust_*.tar.gz

lint: install ## lintr, clang-format, strict C warnings and cppcheck
	$(NEED) lint
	tools/lint.sh

sanitize: ## The tests under AddressSanitizer and UBSan, and the entry points under gctorture
	$(NEED) test
	tools/sanitize.sh

tidymodels: ## The tests of tidymodels and of workers, with current tidyclust and future
	$(NEED) conda
	tools/test-on-conda.sh tidymodels 'tidymodels|tidyclust|map-tasks'

portability: ## The tests on other compilers, each BLAS, the oldest and newest R, and aarch64
	$(NEED) test portability conda
	tools/portability.sh '$(TESTS)'

compilers: ## The kernels under clang, for aarch64 and under Wine; the configure scripts
	$(NEED) portability compilers
	tools/check-compilers.sh

bench: install ## Time dimclust beside the fastest tools in R and Python
	$(NEED) bench
	bench/run.sh
	Rscript bench/exports.R
	Rscript bench/growth.R
	Rscript bench/large.R

panel: install ## Score dimclust() beside its peers on the labelled sets in the folder PANEL
	$(NEED) panel
	rm -rf out/pools
	PANEL='$(PANEL)' Rscript bench/panel.R $(PARTS)

weights: install ## Fit the weights of the vote to the labelled sets in the folder PANEL
	$(NEED) panel
	rm -rf out/pools
	PANEL='$(PANEL)' Rscript bench/fit-weights.R

constants: install ## Compare other values of two constants on the labelled sets in the folder PANEL
	$(NEED) panel
	rm -rf out/pools
	PANEL='$(PANEL)' Rscript bench/compare-constants.R

docs: ## Write NAMESPACE and man/ from the comments in R/
	$(NEED) docs
	Rscript -e 'roxygen2::roxygenise()'

sources: ## List the C files in src/Makevars
	lists=$$(tools/list-sources.sh) && printf "%s\n" "$$lists" > src/Makevars

clean:
	rm -rf out src/*.so
	./cleanup

# Short names for the usual CMake runs. Each target first installs the Debian packages that it
# lacks (tools/install-packages.sh). `make help` lists the targets.

JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
CORPUS ?= build/corpus
FUZZ_SECONDS ?= 300
FUZZ_PROGRAMS ?= 100000
FUZZ_SEED ?= 1
KERNELS ?= 20000
KERNEL_SEED ?= 0
COMPILERS ?= 19 22 23

WAVEFOLD := build/bin/wavefold
CONFIGURE := cmake -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
STRICT := -DWAVEFOLD_BUILD_TESTS=ON -DWAVEFOLD_WERROR=ON
# -O1 compiles fastest of the levels at which the tests run quickly.
CLANG := $(STRICT) -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
	-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-O1 -gline-tables-only"
HIP_TO_ASSEMBLY := clang-22 -x hip -O3 --offload-arch=gfx1100 --cuda-device-only -nogpuinc -nogpulib -S
HIP_DEMO := $(HIP_TO_ASSEMBLY) examples/hip/reduce.hip
QUANTIZED_DEMO := $(HIP_TO_ASSEMBLY) examples/hip/quantized.hip
CTEST := ctest --output-on-failure --no-tests=error -j $(JOBS) --test-dir

.NOTPARALLEL:
.PHONY: all demo install deb docs format clean help test lint tidy test-release test-llvm19 test-llvm23 \
	test-sanitized test-threads test-package test-compilers test-triton fuzz fuzz-kernels fuzz-parsers bench bench-scaling bench-shuffles bench-shaders bench-quantized check-corpus check-model check-machine check-tables \
	build-packages test-packages strict-build llvm19-build sanitized-build bench-build

all: build-packages ## Build the program, the libraries and the plugin in build/
	@test -f build/build.ninja || $(CONFIGURE) -B build -DWAVEFOLD_BUILD_TESTS=OFF
	@cmake --build build -j $(JOBS)

demo: all ## Optimize a shader and some HIP kernels, check them, and show remarks and reports
	@tools/install-packages.sh demo
	$(WAVEFOLD) -mcpu=gfx1150 --remarks examples/resolve.ll -o build/resolve.ll
	@echo
	$(WAVEFOLD) check -mcpu=gfx1150 examples/resolve.ll build/resolve.ll
	@echo
	$(WAVEFOLD) report -mcpu=gfx1150 examples/resolve.ll --html=build/resolve.html
	@echo
	@echo "The new IR is in build/resolve.ll, and the assembly side by side in build/resolve.html."
	@echo
	$(WAVEFOLD) cc --require --remarks --check --save-ir=build/reduce-ir $(HIP_DEMO) -o build/reduce.s
	@echo
	$(WAVEFOLD) report build/reduce-ir --html=build/reduce.html
	@echo
	@echo "The kernels' new assembly is in build/reduce.s, and beside the old in build/reduce.html."
	@echo
	$(QUANTIZED_DEMO) -o build/quantized.before.s
	$(WAVEFOLD) cc --require --remarks --check $(QUANTIZED_DEMO) -o build/quantized.after.s
	@echo
	@examples/hip/compare-loops.sh build/quantized.before.s build/quantized.after.s

install: all ## Install under PREFIX
	cmake --install build --prefix "$(PREFIX)"

deb: all ## Make build/wavefold_VERSION_ARCH.deb
	@tools/install-packages.sh deb
	cd build && cpack

docs: all ## Refresh docs/rules.md
	$(WAVEFOLD) rules --markdown > build/rules.md
	mv build/rules.md docs/rules.md

format: test-packages ## Format the C
	tools/lint.sh --fix

clean: ## Remove build/
	rm -rf build

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-16s %s\n", $$1, $$2 }' Makefile

test: lint check-tables test-release test-package test-compilers test-triton test-llvm19 test-llvm23 test-sanitized test-threads tidy ## All of CI

lint: test-packages ## clang-format, shellcheck, flake8 and mypy
	tools/lint.sh

check-tables: test-packages ## The generated tables match LLVM's data
	tools/generate_intrinsics.py --check
	tools/generate_processors.py --check
	tools/generate_two_over_pi.py --check

tidy: strict-build ## clang-tidy
	run-clang-tidy-22 -quiet -hide-progress -j $(JOBS) -p build '^(?!.*/embedded\.c$$).*\.c(pp)?$$'

test-release: strict-build ## The tests, with gcc on LLVM 22
	$(CTEST) build

test-llvm19: llvm19-build ## The tests, with gcc on LLVM 19
	$(CTEST) build/llvm19

test-llvm23: strict-build ## The rules' tests, with the default build on conda-forge's libLLVM 23
	tests/versions/tools/test-on-conda-llvm.sh build 23

test-sanitized: sanitized-build ## The tests, with clang under ASan and UBSan
	$(CTEST) build/sanitized

test-threads: test-packages ## Eight threads under TSan
	$(CONFIGURE) -B build/threads $(CLANG) -DWAVEFOLD_SANITIZE=thread -DWAVEFOLD_BUILD_PLUGIN=OFF
	cmake --build build/threads -j $(JOBS) --target robustness_threads
	$(CTEST) build/threads -R robustness_threads

test-package: strict-build deb ## Use the .deb and FetchContent from outside the checkout
	tests/package/test-deb.sh build/wavefold_*.deb
	tests/package/test-fetch-content.sh

test-compilers: strict-build ## `wavefold cc` with each of COMPILERS; conda-forge's need micromamba
	tests/cc/compilers.sh $(WAVEFOLD) $(COMPILERS)

test-triton: strict-build deb ## The Python package on Triton from conda-forge, if micromamba is there
	tests/triton/run.sh build/wavefold_*.deb

fuzz: strict-build ## Optimize and check FUZZ_PROGRAMS random programs, from FUZZ_SEED on
	build/bin/wavefold-fuzz --programs=$(FUZZ_PROGRAMS) --seed=$(FUZZ_SEED) --require-coverage \
		--failures=build

fuzz-kernels: strict-build llvm19-build ## Look for faults in the machine code of KERNELS kernels
	for build in build build/llvm19; do \
		$$build/bin/wavefold-kernels --kernels=$(KERNELS) --seed=$(KERNEL_SEED) -j $(JOBS) || exit; \
	done

fuzz-parsers: sanitized-build ## Fuzz our own parsers for FUZZ_SECONDS
	cd build/sanitized && tests/robustness/fuzz_parsers -max_total_time=$(FUZZ_SECONDS) \
		-close_fd_mask=2 -dict="$(CURDIR)/tests/robustness/parsers.dict"

bench: bench-build $(CORPUS) ## Compile time beside LLVM's passes, on CORPUS
	bench/speed.py "$(CORPUS)"

bench-shuffles: all $(CORPUS) ## LDS shuffles and instructions left in the HIP kernels of CORPUS
	bench/shuffles.py "$(CORPUS)"

bench-shaders: all $(CORPUS) ## Machine code of the shaders of CORPUS after -O3, with and without wavefold
	bench/shaders.py "$(CORPUS)"

bench-quantized: all ## Vector instructions in the loops of quantized kernels, beside clang 22 and 23
	@tools/install-packages.sh demo
	bench/quantized.py

bench-scaling: bench-build ## Time and memory on ten times the input
	bench/scaling.py
	bench/checker_scaling.py

check-corpus: all $(CORPUS) ## Every output on CORPUS verifies, compiles and is final
	bench/check_corpus.py "$(CORPUS)"

check-model: all $(CORPUS) ## The checker on CORPUS: rocPRIM's answers, then verdicts and times
	bench/rocprim.py "$(CORPUS)"
	bench/checker.py "$(CORPUS)"

check-machine: all $(CORPUS) ## The same for the machine code of CORPUS
	bench/rocprim.py --machine "$(CORPUS)"
	bench/machine.py "$(CORPUS)"

build/corpus:
	@tools/install-packages.sh build corpus
	bench/corpus/hip/make-corpus.sh $@.new/hip build/corpus-work/hip
	bench/corpus/shaders/make-corpus.sh $@.new/shaders build/corpus-work/shaders
	mv $@.new $@

build-packages:
	@tools/install-packages.sh build

test-packages:
	@tools/install-packages.sh build deb test

strict-build: test-packages
	$(CONFIGURE) -B build $(STRICT)
	cmake --build build -j $(JOBS)

llvm19-build: test-packages
	$(CONFIGURE) -B build/llvm19 $(STRICT) -DWAVEFOLD_LLVM_VERSION=19
	cmake --build build/llvm19 -j $(JOBS)

sanitized-build: test-packages
	$(CONFIGURE) -B build/sanitized $(CLANG) -DWAVEFOLD_SANITIZE=address,undefined
	cmake --build build/sanitized -j $(JOBS)

bench-build:
	@tools/install-packages.sh build bench
	$(CONFIGURE) -B build -DWAVEFOLD_BUILD_TESTS=ON
	cmake --build build -j $(JOBS) --target wavefold bench_instructions bench_memory

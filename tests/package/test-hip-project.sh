#!/bin/bash
# test-hip-project.sh PREFIX: builds the installed examples/hip with CMake, in the current folder.
# A stand-in for ROCm gives CMake the package that it insists on.
set -euo pipefail
prefix=$1
cp -r "$prefix/share/doc/wavefold/examples/hip" project
mkdir -p rocm/lib/cmake/hip-lang
cat > rocm/lib/cmake/hip-lang/hip-lang-config.cmake << 'END'
if(NOT TARGET hip-lang::device)
    add_library(hip-lang::device INTERFACE IMPORTED)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
END
export CCACHE_DIR=$PWD/cache

# CMake identifies a compiler by linking a program, and gives one that it does not know no -O3.
configure() { # FOLDER ARGUMENT...
    cmake -S project -B "$@" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_HIP_COMPILER=clang++-22 -DCMAKE_HIP_COMPILER_ROCM_ROOT="$PWD/rocm" \
        -DCMAKE_HIP_ARCHITECTURES=gfx1100 -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
        -DCMAKE_HIP_FLAGS="-nogpuinc -nogpulib -no-hip-rt -Qunused-arguments" |
        grep 'HIP compiler identification is Clang' > /dev/null
}

# Without wavefold there are 11. One has an index from memory, and stays.
expect_shuffles() { # COUNT FOLDER
    cmake --build "$2" -j 2 > /dev/null
    llvm-objcopy-22 --dump-section=.hip_fatbin=bundle "$2/CMakeFiles/reduce.dir/reduce.hip.o" copy.o
    clang-offload-bundler-22 --unbundle --type=o --targets=hipv4-amdgcn-amd-amdhsa--gfx1100 \
        --input=bundle --output=kernels
    local count
    count=$(llvm-objdump-22 -d kernels | grep -c ds_bpermute)
    if [ "$count" -ne "$1" ]; then
        echo "FAILED: $count shuffles in $2, not $1" >&2
        exit 1
    fi
}

configure with-make -G "Unix Makefiles" -DCMAKE_HIP_COMPILER_LAUNCHER=ccache
expect_shuffles 1 with-make

# Neither make nor ccache may keep the object when the options change.
sed -i 's/^wavefold_optimize_target(reduce/& --require --disable=lane.*/' project/CMakeLists.txt
expect_shuffles 11 with-make

sed -i /wavefold/d project/CMakeLists.txt
configure with-ninja -G Ninja -DCMAKE_HIP_COMPILER_LAUNCHER="wavefold;cc;--require"
expect_shuffles 1 with-ninja
echo "HIP project built"

# `ctest` runs every tests/unit/*.c as a cmocka program, and lit on the rest.

find_package(Threads REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_sources})
    cmake_path(GET source STEM name)
    add_executable(unit_${name} ${source})
    set_target_properties(unit_${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)
    target_compile_definitions(unit_${name} PRIVATE WAVEFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(unit_${name} PRIVATE wavefold_objects wavefold_check wavefold_llvm_shared
                          ${CMOCKA_LIBRARY} ${MPFR_LIBRARY} m Threads::Threads)
    add_test(NAME unit_${name} COMMAND unit_${name})
endforeach()

add_subdirectory(robustness)

add_executable(print_costs costs/print_costs.c)
target_link_libraries(print_costs PRIVATE wavefold_objects wavefold_llvm_shared)

add_llvm_program(wavefold-faults backend/faults.c)
configure_file(kernels/wavefold-kernels.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wavefold-kernels @ONLY)
if(NOT WAVEFOLD_SANITIZE)
    # One module for each target. `make fuzz-kernels` is the long run.
    add_test(NAME kernels COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wavefold-kernels --kernels=480)
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
find_program(WAVEFOLD_LIT NAMES lit lit.py llvm-lit
             HINTS ${WAVEFOLD_LLVM_TOOLS_DIR} ${WAVEFOLD_LLVM_TOOLS_DIR}/../build/utils/lit
                   /usr/lib/llvm-22/bin)
add_test(NAME lit COMMAND ${WAVEFOLD_LIT} -sv --no-progress-bar ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES RUN_SERIAL ON)

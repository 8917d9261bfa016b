# Tests of the library under stress, through its public interface, and the parsers' fuzzer.

file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.ll
     ${PROJECT_SOURCE_DIR}/examples/rules/*.ll ${PROJECT_SOURCE_DIR}/tests/cases/*.ll)

add_library(robustness_samples OBJECT samples.c)
target_link_libraries(robustness_samples PUBLIC wavefold_objects)

foreach(name allocation threads stack)
    add_executable(robustness_${name} ${name}.c)
    set_target_properties(robustness_${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(robustness_${name} PRIVATE robustness_samples wavefold_objects
                          wavefold_llvm_shared ${CMOCKA_LIBRARY} Threads::Threads)
endforeach()
target_link_libraries(robustness_allocation PRIVATE wavefold_check wavefold_llvm_shared)
target_link_options(robustness_allocation PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
add_test(NAME robustness_allocation COMMAND robustness_allocation ${samples})
add_test(NAME robustness_threads COMMAND robustness_threads ${samples})
# stack.test runs robustness_stack on the shapes that it generates.

if(WAVEFOLD_SANITIZE MATCHES address AND CMAKE_C_COMPILER_ID STREQUAL Clang)
    set(root ${PROJECT_SOURCE_DIR})
    file(GLOB parsers ${root}/src/api/*.c ${root}/src/support/text.c ${root}/src/support/suggest.c
         ${root}/src/target/format.c ${root}/cli/arguments.c ${root}/cli/identify.c
         ${root}/cli/retarget.c ${root}/cli/report/assembly.c)
    set_source_files_properties(${parsers} TARGET_DIRECTORY wavefold_objects wavefold_cli
                                PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
    add_executable(fuzz_parsers fuzz_parsers.c)
    set_target_properties(fuzz_parsers PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(fuzz_parsers PRIVATE wavefold_cli wavefold_objects wavefold_llvm_shared)
    target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz_parsers COMMAND fuzz_parsers -seed=1 -runs=50000 -close_fd_mask=2
             -dict=${CMAKE_CURRENT_SOURCE_DIR}/parsers.dict)
else()
    add_library(fuzz_parsers OBJECT fuzz_parsers.c) # for the compiler's and clang-tidy's checks
    target_link_libraries(fuzz_parsers PRIVATE wavefold_cli)
endif()

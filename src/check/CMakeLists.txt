# The checker belongs to the program and the tests. It is no part of libwavefold.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(wavefold_check STATIC ${sources})
target_include_directories(wavefold_check PUBLIC ${PROJECT_SOURCE_DIR}/src
                                                 ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(wavefold_check PRIVATE _POSIX_C_SOURCE=200809L)
# The model's arithmetic must round exactly where its source says.
target_compile_options(wavefold_check PRIVATE -ffp-contract=off)
target_link_libraries(wavefold_check PUBLIC wavefold_llvm_headers m)

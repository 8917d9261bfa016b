# wavefold-fuzz, and its quick run. `make fuzz` is the long one.

file(GLOB_RECURSE fuzz_sources CONFIGURE_DEPENDS *.c)
add_executable(wavefold-fuzz ${fuzz_sources})
target_include_directories(wavefold-fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(wavefold-fuzz PRIVATE
                           WAVEFOLD_LLVM_TOOLS_DIR="${WAVEFOLD_LLVM_TOOLS_DIR}")
target_link_libraries(wavefold-fuzz PRIVATE wavefold_cli wavefold_objects wavefold_llvm_static)

if(WAVEFOLD_SANITIZE)
    add_test(NAME fuzz COMMAND wavefold-fuzz --programs=600 --compile-every=0)
elseif(WAVEFOLD_LLVM_MAJOR LESS 22)
    # Some rules cannot fire, for lack of their intrinsics.
    add_test(NAME fuzz COMMAND wavefold-fuzz --programs=4000)
else()
    add_test(NAME fuzz COMMAND wavefold-fuzz --programs=4000 --require-coverage)
endif()

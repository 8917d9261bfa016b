# libwavefold. The program, the plugin and the tests link wavefold_objects, which leaves
# the choice of a shared or a static LLVM to them.

set(patterns api support ir target analysis engine rules)
list(TRANSFORM patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c")
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${patterns})

add_library(wavefold_objects OBJECT ${library_sources})
target_include_directories(wavefold_objects PUBLIC
                           ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wavefold_objects PUBLIC wavefold_llvm_headers m)

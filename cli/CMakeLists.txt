find_library(JANSSON_LIBRARY jansson REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(wavefold ${sources})
target_include_directories(wavefold PRIVATE .)
target_link_libraries(wavefold PRIVATE wavefold_objects $<TARGET_NAME_IF_EXISTS:wavefold_check>
                      wavefold_llvm_static ${JANSSON_LIBRARY})

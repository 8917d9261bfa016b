# Both sides of a comparison run in one program, on one libLLVM.so.

find_package(Threads REQUIRED)
find_path(CALLGRIND_INCLUDE_DIR valgrind/callgrind.h)
find_library(VULKAN_LIBRARY vulkan)

add_executable(bench_memory memory.c load.c)
target_link_libraries(bench_memory PRIVATE wavefold::static wavefold::llvm Threads::Threads)
set_target_properties(bench_memory PROPERTIES ENABLE_EXPORTS ON)

if(CALLGRIND_INCLUDE_DIR AND WAVEFOLD_LLVM_LIBRARIES MATCHES "\\.so")
    add_executable(bench_instructions instructions.c load.c)
    target_include_directories(bench_instructions SYSTEM PRIVATE ${CALLGRIND_INCLUDE_DIR})
    target_link_libraries(bench_instructions PRIVATE wavefold::static wavefold::llvm)
    target_link_options(bench_instructions PRIVATE LINKER:-z,now)
endif()

# The corpus recipe compiles this itself. As a target it is linted like all the other C.
if(VULKAN_LIBRARY)
    add_library(spv2pipe OBJECT corpus/shaders/spv2pipe.c)
endif()

# libwavefold, in three forms:
#   wavefold_objects    for the program, the plugin and the tests, which see its internals
#   wavefold::wavefold  the shared library, which links libLLVM.so
#   wavefold::static    the static library, which leaves the choice of LLVM to its user
# wavefold::llvm is the LLVM that they were built against.

set(patterns api support ir target analysis engine rules)
list(TRANSFORM patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c")
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${patterns})

add_library(wavefold_objects OBJECT ${library_sources})
target_include_directories(wavefold_objects PUBLIC
                           ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
# Most of LLVM's accessors take a few instructions, so a jump through the PLT adds a good part.
target_compile_options(wavefold_objects PRIVATE -fno-plt)
target_link_libraries(wavefold_objects PUBLIC wavefold_llvm_headers m)

if(WAVEFOLD_SANITIZE)
    return()
endif()

add_library(wavefold_shared SHARED $<TARGET_OBJECTS:wavefold_objects>)
target_link_libraries(wavefold_shared PRIVATE wavefold_llvm_shared)
target_link_options(wavefold_shared PRIVATE LINKER:--no-undefined
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(wavefold_shared PROPERTIES EXPORT_NAME wavefold
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# An archive shows hidden symbols to the program that links it, where they could collide.
# Linked into one object first, they can be made local. That object must be machine code for the
# right ABI, also under link-time optimization, which several distributions turn on.
separate_arguments(partial_link_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
list(FILTER partial_link_flags INCLUDE REGEX "^(-flto|-m(32|64|x32|abi=)|--target=)")
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    list(APPEND partial_link_flags -flinker-output=nolto-rel)
elseif(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    list(APPEND partial_link_flags -flto)
endif()
add_custom_command(OUTPUT wavefold.o DEPENDS wavefold_objects $<TARGET_OBJECTS:wavefold_objects>
                   COMMAND ${CMAKE_C_COMPILER} ${partial_link_flags} -r -nostdlib -o wavefold.o
                           $<TARGET_OBJECTS:wavefold_objects>
                   COMMAND ${CMAKE_OBJCOPY} --localize-hidden wavefold.o
                   COMMAND_EXPAND_LISTS VERBATIM COMMENT "Linking wavefold.o")
add_library(wavefold_static STATIC ${PROJECT_BINARY_DIR}/wavefold.o)
set_target_properties(wavefold_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)

foreach(library wavefold_shared wavefold_static)
    # An outer project gets only the one it links: its LLVM may not fit in a shared library.
    set_target_properties(${library} PROPERTIES OUTPUT_NAME wavefold
                          EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
    target_include_directories(${library} INTERFACE
                               $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${library} PUBLIC wavefold_llvm_headers PRIVATE m)
endforeach()

set_target_properties(wavefold_llvm_headers PROPERTIES EXPORT_NAME llvm_headers)
set_target_properties(wavefold_llvm_shared PROPERTIES EXPORT_NAME llvm)
add_library(wavefold::wavefold ALIAS wavefold_shared)
add_library(wavefold::static ALIAS wavefold_static)
add_library(wavefold::llvm ALIAS wavefold_llvm_shared)

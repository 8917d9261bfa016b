find_library(JANSSON_LIBRARY jansson REQUIRED)
find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)

file(GLOB embedded_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/rules/*.ll report/page.*)
set(embed_script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
add_custom_command(OUTPUT embedded.c DEPENDS ${embedded_files} ${embed_script} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded_files}" -DOUTPUT=embedded.c
                           -P ${embed_script})

# All but main, which the parsers' fuzzer links too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(wavefold_cli OBJECT ${sources} embedded.c)
target_include_directories(wavefold_cli PUBLIC .)
target_include_directories(wavefold_cli SYSTEM PUBLIC ${JANSSON_INCLUDE_DIR})
target_compile_definitions(wavefold_cli PRIVATE LLVM_TOOLS_DIR="${WAVEFOLD_LLVM_TOOLS_DIR}")
target_link_libraries(wavefold_cli PUBLIC wavefold_objects wavefold_check ${JANSSON_LIBRARY})

# In a conda prefix, GNU libiconv's header lies beside LLVM's and hides the C library's.
find_library(ICONV_LIBRARY iconv HINTS ${WAVEFOLD_LLVM_LIBRARY_DIR})
if(ICONV_LIBRARY)
    target_link_libraries(wavefold_cli PUBLIC ${ICONV_LIBRARY})
endif()

# The program without an LLVM, which main.c loads for --llvm.
add_library(wavefold_program MODULE)
target_link_libraries(wavefold_program PRIVATE wavefold_cli wavefold_objects)
target_link_options(wavefold_program PRIVATE LINKER:-Bsymbolic)
set_target_properties(wavefold_program PROPERTIES OUTPUT_NAME wavefold-program PREFIX "")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE program_to_libraries)

add_executable(wavefold main.c)
add_dependencies(wavefold wavefold_program)
target_compile_definitions(wavefold PRIVATE PROGRAM_WHEN_BUILT="../lib/wavefold-program.so"
    PROGRAM_WHEN_INSTALLED="${program_to_libraries}/wavefold/wavefold-program.so")
target_link_libraries(wavefold PRIVATE ${CMAKE_DL_LIBS})
if(WAVEFOLD_PROGRAM_LOADS_LLVM)
    target_sources(wavefold PRIVATE messages.c paths.c)
    target_compile_definitions(wavefold PRIVATE OWN_LLVM="${WAVEFOLD_PROGRAM_LOADS_LLVM}")
else()
    target_link_libraries(wavefold PRIVATE wavefold_cli wavefold_objects wavefold_llvm_static)
endif()

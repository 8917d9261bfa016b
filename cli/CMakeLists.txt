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

add_executable(wavefold main.c)
target_link_libraries(wavefold PRIVATE wavefold_cli wavefold_objects wavefold_llvm_static)

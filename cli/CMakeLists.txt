find_library(JANSSON_LIBRARY jansson REQUIRED)
find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)

file(GLOB embedded_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/rules/*.ll report/page.*)
set(embed_script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
add_custom_command(OUTPUT embedded.c DEPENDS ${embedded_files} ${embed_script} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded_files}" -DOUTPUT=embedded.c
                           -P ${embed_script})

# All but the entry points, which the parsers' fuzzer links too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/(main|wavefold_main|cc/hook/hook)\\.c$")
add_library(wavefold_cli OBJECT ${sources} embedded.c)
target_include_directories(wavefold_cli PUBLIC .)
target_include_directories(wavefold_cli SYSTEM PUBLIC ${JANSSON_INCLUDE_DIR})
target_compile_definitions(wavefold_cli PRIVATE LLVM_TOOLS_DIR="${WAVEFOLD_LLVM_TOOLS_DIR}")
target_link_libraries(wavefold_cli PUBLIC wavefold_objects wavefold_check ${JANSSON_LIBRARY}
                      ${CMAKE_DL_LIBS})

# In a conda prefix, GNU libiconv's header lies beside LLVM's and hides the C library's.
find_library(ICONV_LIBRARY iconv HINTS ${WAVEFOLD_LLVM_LIBRARY_DIR})
if(ICONV_LIBRARY)
    target_link_libraries(wavefold_cli PUBLIC ${ICONV_LIBRARY})
endif()

# The executable `name`, whose wavefold_main is in `source`, and the copy of it without an LLVM that
# main.c loads for --llvm.
function(add_llvm_program name source)
    add_library(${name}-program MODULE ${source})
    target_link_libraries(${name}-program PRIVATE wavefold_cli wavefold_objects)
    target_link_options(${name}-program PRIVATE LINKER:-Bsymbolic)
    set_target_properties(${name}-program PROPERTIES PREFIX "")

    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
               OUTPUT_VARIABLE libraries)
    add_executable(${name} ${folder}/main.c)
    add_dependencies(${name} ${name}-program)
    target_compile_definitions(${name} PRIVATE PROGRAM_WHEN_BUILT="../lib/${name}-program.so"
                               PROGRAM_WHEN_INSTALLED="${libraries}/wavefold/${name}-program.so")
    target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
    if(WAVEFOLD_PROGRAM_LOADS_LLVM)
        target_sources(${name} PRIVATE ${folder}/messages.c ${folder}/paths.c)
        target_compile_definitions(${name} PRIVATE OWN_LLVM="${WAVEFOLD_PROGRAM_LOADS_LLVM}")
    else()
        target_sources(${name} PRIVATE ${source})
        target_link_libraries(${name} PRIVATE wavefold_cli wavefold_objects wavefold_llvm_static)
    endif()
endfunction()

add_llvm_program(wavefold wavefold_main.c)

# What `wavefold cc` preloads into the compiler, which has no sanitizer's runtime.
add_library(wavefold-hook MODULE cc/hook/hook.c)
target_compile_definitions(wavefold-hook PRIVATE _GNU_SOURCE)
target_compile_options(wavefold-hook PRIVATE -fno-sanitize=all)
target_link_options(wavefold-hook PRIVATE -fno-sanitize=all)
target_link_libraries(wavefold-hook PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(wavefold-hook PROPERTIES PREFIX "")
add_dependencies(wavefold wavefold-hook)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE libraries)
target_compile_definitions(wavefold_cli PRIVATE OWN_FILES_WHEN_INSTALLED="${libraries}/wavefold")

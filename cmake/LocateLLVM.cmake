# Finds LLVM through llvm-config. In order of precedence, the choice is made by
# WAVEFOLD_LLVM_CONFIG, LLVM_DIR or WAVEFOLD_LLVM_VERSION.
#
# Variables: WAVEFOLD_LLVM_MAJOR, WAVEFOLD_LLVM_TOOLS_DIR, WAVEFOLD_LLVM_INCLUDE_DIR,
#            WAVEFOLD_LLVM_LIBRARY_DIR, WAVEFOLD_LLVM_LIBRARIES,
#            WAVEFOLD_PROGRAM_LOADS_LLVM (the path of libLLVM.so, if the program has no static one)
# Targets:   wavefold_llvm_headers
#            wavefold_llvm_shared   libLLVM.so, if this LLVM has one
#            wavefold_llvm_static   the core, readers and writers, for a quick start-up

if(WAVEFOLD_LLVM_CONFIG)
    set(llvm_config ${WAVEFOLD_LLVM_CONFIG})
elseif(LLVM_DIR)
    find_program(llvm_config llvm-config PATHS ${LLVM_DIR}/../../../bin ${LLVM_DIR}/bin
                 NO_DEFAULT_PATH NO_CACHE)
else()
    find_program(llvm_config NAMES llvm-config-${WAVEFOLD_LLVM_VERSION} llvm-config
                 HINTS /usr/lib/llvm-${WAVEFOLD_LLVM_VERSION}/bin NO_CACHE)
endif()
if(NOT llvm_config)
    message(FATAL_ERROR "No llvm-config was found. Install llvm-${WAVEFOLD_LLVM_VERSION}-dev, "
                        "or set WAVEFOLD_LLVM_CONFIG or LLVM_DIR.")
endif()

# Sets `result` to the words that llvm-config prints, or to nothing if it fails.
function(ask_llvm_config result)
    execute_process(COMMAND ${llvm_config} ${ARGN} RESULT_VARIABLE failed ERROR_QUIET
                    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(failed)
        set(answer "")
    elseif(ARGC GREATER 2)
        separate_arguments(answer UNIX_COMMAND "${answer}")
    endif()
    set(${result} "${answer}" PARENT_SCOPE)
endfunction()

ask_llvm_config(llvm_version --version)
string(REGEX MATCH "^[0-9]+" WAVEFOLD_LLVM_MAJOR "${llvm_version}")
if(NOT WAVEFOLD_LLVM_MAJOR GREATER_EQUAL 19)
    message(FATAL_ERROR "wavefold needs LLVM 19 or later; ${llvm_config} is '${llvm_version}'.")
elseif(NOT WAVEFOLD_LLVM_CONFIG AND NOT LLVM_DIR
       AND NOT WAVEFOLD_LLVM_MAJOR EQUAL WAVEFOLD_LLVM_VERSION)
    message(FATAL_ERROR "LLVM ${WAVEFOLD_LLVM_VERSION} was not found. To use ${llvm_config}, "
                        "pass -DWAVEFOLD_LLVM_VERSION=${WAVEFOLD_LLVM_MAJOR}.")
endif()
message(STATUS "wavefold: LLVM ${llvm_version} (${llvm_config})")

ask_llvm_config(WAVEFOLD_LLVM_TOOLS_DIR --bindir)
ask_llvm_config(WAVEFOLD_LLVM_INCLUDE_DIR --includedir)
ask_llvm_config(WAVEFOLD_LLVM_LIBRARY_DIR --libdir)

set(components core irreader bitreader bitwriter analysis target)
ask_llvm_config(shared_libraries --link-shared --libfiles ${components})
ask_llvm_config(static_libraries --link-static --libfiles ${components})
if(static_libraries)
    ask_llvm_config(system_libraries --link-static --system-libs ${components})
    # Only components that wavefold does not link use these.
    list(FILTER system_libraries EXCLUDE REGEX "z3|xml2")
    list(APPEND static_libraries -L${WAVEFOLD_LLVM_LIBRARY_DIR} ${system_libraries})
endif()
if(shared_libraries)
    set(WAVEFOLD_LLVM_LIBRARIES ${shared_libraries})
else()
    set(WAVEFOLD_LLVM_LIBRARIES ${static_libraries} -lstdc++)
endif()

add_library(wavefold_llvm_headers INTERFACE)
target_include_directories(wavefold_llvm_headers SYSTEM INTERFACE ${WAVEFOLD_LLVM_INCLUDE_DIR})

add_library(wavefold_llvm_shared INTERFACE)
target_link_libraries(wavefold_llvm_shared INTERFACE
                      wavefold_llvm_headers ${WAVEFOLD_LLVM_LIBRARIES})

add_library(wavefold_llvm_static INTERFACE)
if(static_libraries AND WAVEFOLD_STATIC_LLVM)
    # A sanitizer has to intercept the C++ runtime, so it needs the shared one.
    if(WAVEFOLD_SANITIZE)
        set(cxx_runtime -lstdc++)
    else()
        set(cxx_runtime -l:libstdc++.a -static-libgcc)
    endif()
    target_link_libraries(wavefold_llvm_static INTERFACE
                          wavefold_llvm_headers ${static_libraries} ${cxx_runtime} m)
    target_link_options(wavefold_llvm_static INTERFACE LINKER:--gc-sections LINKER:--as-needed)
    # LLVM's archives bring 10 MB of debug information, on which valgrind 3.19 gives up.
    target_link_options(wavefold_llvm_static INTERFACE $<$<CONFIG:Release>:LINKER:--strip-debug>)
else()
    target_link_libraries(wavefold_llvm_static INTERFACE wavefold_llvm_shared)
    list(LENGTH shared_libraries shared_library_count)
    if(shared_library_count EQUAL 1)
        file(REAL_PATH ${shared_libraries} WAVEFOLD_PROGRAM_LOADS_LLVM)
    endif()
endif()

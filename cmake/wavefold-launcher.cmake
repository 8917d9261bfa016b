# wavefold_optimize_target(TARGET [OPTION...]) compiles and links TARGET through
# `wavefold cc OPTION...`. A launcher that the target already has, such as ccache, runs inside it.

function(wavefold_optimize_target target)
    get_target_property(program wavefold::program LOCATION)
    get_target_property(rules_file wavefold::rules LOCATION)
    foreach(language C CXX HIP)
        foreach(property ${language}_COMPILER_LAUNCHER ${language}_LINKER_LAUNCHER)
            get_property(inner TARGET ${target} PROPERTY ${property})
            set_property(TARGET ${target} PROPERTY ${property} "${program}" cc ${ARGN} ${inner})
        endforeach()
    endforeach()

    # Objects depend on their flags, and not on a launcher or its options.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${rules_file}")
    file(SHA1 "${rules_file}" rules)
    string(SHA1 key "${rules};${ARGN}")
    string(SUBSTRING ${key} 0 12 key)
    target_compile_definitions(${target} PRIVATE WAVEFOLD_CC_KEY=0x${key})
endfunction()

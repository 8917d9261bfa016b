# The plugin links no LLVM: it uses that of the program that loads it. Its calls are bound lazily,
# so that in the wrong version it gets far enough to say so.

# No ordinary compiler could load a sanitized one.
if(WAVEFOLD_SANITIZE)
    return()
endif()

add_library(wavefold_plugin MODULE plugin.c shim.cpp)
target_link_libraries(wavefold_plugin PRIVATE wavefold_objects)
target_compile_features(wavefold_plugin PRIVATE cxx_std_17)
target_compile_options(wavefold_plugin PRIVATE
                       "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-fno-exceptions>")
target_link_options(wavefold_plugin PRIVATE LINKER:-z,lazy
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(wavefold_plugin PROPERTIES OUTPUT_NAME wavefold-plugin PREFIX "")
install(TARGETS wavefold_plugin LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

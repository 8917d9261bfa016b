# The plugin links no LLVM: it uses that of the program that loads it.

# No ordinary compiler could load a sanitized one.
if(WAVEFOLD_SANITIZE)
    return()
endif()

add_library(wavefold_plugin_objects OBJECT plugin.c remark_tally.c shim.cpp)
set_target_properties(wavefold_plugin_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(wavefold_plugin_objects PRIVATE wavefold_objects)
target_compile_features(wavefold_plugin_objects PRIVATE cxx_std_17)
target_compile_options(wavefold_plugin_objects PRIVATE
                       "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-fno-exceptions>")

# Its references to LLVM are weak, so that it loads in a program that lacks them, or has another
# version's, and can say so.
set(objects $<TARGET_OBJECTS:wavefold_plugin_objects> $<TARGET_OBJECTS:wavefold_objects>)
add_custom_command(OUTPUT weakened.o DEPENDS wavefold_plugin_objects wavefold_objects ${objects}
                   COMMAND ${CMAKE_C_COMPILER} ${partial_link_flags} -r -nostdlib -o weakened.o
                           ${objects}
                   COMMAND ${CMAKE_OBJCOPY} --wildcard --weaken-symbol=LLVM*
                           --weaken-symbol=_Z*4llvm* weakened.o
                   COMMAND_EXPAND_LISTS VERBATIM COMMENT "Linking weakened.o")

add_library(wavefold_plugin MODULE ${CMAKE_CURRENT_BINARY_DIR}/weakened.o)
target_link_libraries(wavefold_plugin PRIVATE m)
target_link_options(wavefold_plugin PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(wavefold_plugin PROPERTIES OUTPUT_NAME wavefold-plugin PREFIX ""
                      LINKER_LANGUAGE CXX)
install(TARGETS wavefold_plugin LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

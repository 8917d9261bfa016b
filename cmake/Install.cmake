# What `cmake --install` installs, and the .deb that CPack makes of it.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/wavefold)
install(TARGETS wavefold_shared wavefold_static wavefold_llvm_headers wavefold_llvm_shared
        EXPORT wavefold-targets)
install(EXPORT wavefold-targets NAMESPACE wavefold:: DESTINATION ${package_dir})
install(FILES include/wavefold.h TYPE INCLUDE)

# Debian's LLVM is on the loader's path, and a run path to it would hide its package from
# dpkg-shlibdeps. Any other, such as ROCm's, is found again through a run path.
set(needs_run_path ON)
if(WAVEFOLD_LLVM_LIBRARY_DIR MATCHES "^/usr/lib/llvm-[0-9]+/lib$")
    set(needs_run_path OFF)
endif()
set_target_properties(wavefold_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ${needs_run_path})

configure_file(cmake/wavefold-config.cmake.in wavefold-config.cmake @ONLY)
write_basic_package_version_file(wavefold-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wavefold-config.cmake
              ${PROJECT_BINARY_DIR}/wavefold-config-version.cmake DESTINATION ${package_dir})

# Relative paths keep the file right under `cmake --install --prefix`.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE pkgconfig_to_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE prefix_to_headers)
list(JOIN WAVEFOLD_LLVM_LIBRARIES " " llvm_link_flags)
configure_file(cmake/wavefold.pc.in wavefold.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/wavefold.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(WAVEFOLD_BUILD_PROGRAM)
    add_custom_command(OUTPUT wavefold.1 COMMAND wavefold --man > wavefold.1 DEPENDS wavefold)
    add_custom_target(wavefold_manual ALL DEPENDS wavefold.1)
    set_target_properties(wavefold PROPERTIES INSTALL_RPATH_USE_LINK_PATH ${needs_run_path})
    set_target_properties(wavefold PROPERTIES EXPORT_NAME program)
    set_target_properties(wavefold-program PROPERTIES EXPORT_NAME rules)
    install(TARGETS wavefold EXPORT wavefold-targets)
    add_subdirectory(python)
    install(TARGETS wavefold-program EXPORT wavefold-targets
            LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/wavefold)
    install(TARGETS wavefold-hook LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/wavefold)
    install(FILES cmake/wavefold-launcher.cmake DESTINATION ${package_dir})
    install(FILES ${PROJECT_BINARY_DIR}/wavefold.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES cli/completion.bash RENAME wavefold
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The wavefold project" CACHE STRING "The maintainer of the package")
set(CPACK_PACKAGE_DESCRIPTION
    "Rewrites image, buffer, cross-lane and math intrinsics into cheaper ones.
Holds the program, the C library and the plugin, built for LLVM ${WAVEFOLD_LLVM_MAJOR}.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(WRITE ${PROJECT_BINARY_DIR}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS llvm-${WAVEFOLD_LLVM_MAJOR})
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${WAVEFOLD_LLVM_MAJOR}-dev, clang-${WAVEFOLD_LLVM_MAJOR}")
include(CPack)

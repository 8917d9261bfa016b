# The package goes where pip can install it from, since Triton mostly lives in an environment of its
# own. A link lets Debian's Python find it as well.
set(folder ${CMAKE_INSTALL_DATADIR}/wavefold/python)
install(FILES pyproject.toml DESTINATION ${folder})
install(DIRECTORY wavefold DESTINATION ${folder} PATTERN __pycache__ EXCLUDE)

set(debian_packages lib/python3/dist-packages)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR
           BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/${debian_packages} OUTPUT_VARIABLE packages_to_data)
file(CREATE_LINK ${packages_to_data}/wavefold/python/wavefold ${CMAKE_CURRENT_BINARY_DIR}/wavefold
     SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wavefold DESTINATION ${debian_packages})

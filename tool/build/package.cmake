# cmake --install, and CPack's archive and .deb. Every part finds the others by a relative path, so the folders are
# fixed and the whole can be moved.
include(CMakePackageConfigHelpers)

# The build tree is a package too: -DCMAKE_PREFIX_PATH=build.
set(config lib/cmake/hipshift)
set(modules "${PROJECT_SOURCE_DIR}/tool/cmake")
configure_file(tool/cmake/hipshiftConfig.cmake.in ${config}/hipshiftConfig.cmake @ONLY)
set(modules "\${_hipshift_prefix}/share/hipshift/cmake")
configure_file(tool/cmake/hipshiftConfig.cmake.in package/hipshiftConfig.cmake @ONLY)
write_basic_package_version_file(${config}/hipshiftConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/hipshift")
foreach(part IN ITEMS python setup)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/tool/${part}" "${PROJECT_BINARY_DIR}/share/hipshift/${part}" SYMBOLIC)
endforeach()

set(described "${PROJECT_BINARY_DIR}/package")
set(describe "${PROJECT_SOURCE_DIR}/tool/build/describe_command.py")
set(help "${PROJECT_SOURCE_DIR}/tool/cli/help.resource")
add_custom_command(OUTPUT package/hipshift.1 package/hipshift package/_hipshift
  COMMAND Python3::Interpreter "${describe}" "${help}" ${PROJECT_VERSION} "${described}"
  DEPENDS "${describe}" "${help}" COMMENT "Writing the man page and shell completion" VERBATIM)
add_custom_target(hipshift_manual DEPENDS package/hipshift.1)
add_dependencies(hipshift hipshift_manual)

install(TARGETS hipshift RUNTIME DESTINATION bin)
install(FILES "${described}/hipshiftConfig.cmake" "${PROJECT_BINARY_DIR}/${config}/hipshiftConfigVersion.cmake"
  DESTINATION ${config})
set(not_shipped REGEX "(__pycache__|\\.egg-info|python/build|\\.in|subproject\\.cmake)$" EXCLUDE)
install(DIRECTORY tool/cmake tool/python mappings DESTINATION share/hipshift USE_SOURCE_PERMISSIONS ${not_shipped})
install(PROGRAMS tool/setup/make-sdk DESTINATION share/hipshift/setup)
install(FILES tool/setup/locations.sh tool/setup/rocm_torch_headers.py DESTINATION share/hipshift/setup)
# Users put this folder on their PATH, so it keeps the name that the manual gives.
install(DIRECTORY tool/hipify/ DESTINATION share/hipshift/legacy USE_SOURCE_PERMISSIONS ${not_shipped})
# Relocatable code takes the presence of spill/unit.h to mean that its tree has twins.
install(DIRECTORY lib/compat/hipshift "${PROJECT_BINARY_DIR}/lib/support/hipshift"
  DESTINATION include REGEX "/spill/unit\\.h$" EXCLUDE)
install(DIRECTORY docs/ DESTINATION share/doc/hipshift)
install(FILES LICENSE DESTINATION share/doc/hipshift RENAME copyright)
install(FILES "${described}/hipshift.1" DESTINATION share/man/man1)
install(FILES "${described}/hipshift" DESTINATION share/bash-completion/completions)
install(FILES "${described}/_hipshift" DESTINATION share/zsh/vendor-completions)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_VENDOR hipshift)
set(CPACK_PACKAGE_CONTACT "The hipshift project")
set(CPACK_PACKAGE_DESCRIPTION "The output builds for AMD GPUs and computes the same thing, or a finding says why not.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3 (>= 3.9)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.25), clang-22, lld-22")
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build")
include(CPack)

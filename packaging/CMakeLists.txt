# What `cmake --install` and the Debian package hold.

set(privateFolder lib/npuscope)
install(TARGETS npuscope DESTINATION bin)
# Otherwise CMake pads the built programs' paths with empty entries, and those mean the current folder.
set_target_properties(npuscope PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
# $ORIGIN needs /proc, so the package's own place is named as well.
set_target_properties(npuscope PROPERTIES INSTALL_RPATH "$ORIGIN/../${privateFolder};/usr/${privateFolder}")

# Debian 12's C++ runtime is older than the one that GCC 16 builds against.
foreach(library libstdc++.so.6 libgcc_s.so.1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library}
        OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    file(REAL_PATH ${path} path)
    add_custom_command(OUTPUT ${library} DEPENDS ${path} COMMAND ${CMAKE_STRIP} --strip-unneeded -o ${library} ${path})
    list(APPEND generated ${library})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${library} DESTINATION ${privateFolder})
endforeach()

add_custom_command(OUTPUT npuscope.1 npuscope.bash DEPENDS npuscope
    COMMAND npuscope manual man > npuscope.1
    COMMAND npuscope manual bash > npuscope.bash)
add_custom_target(npuscope-installables ALL DEPENDS npuscope ${generated} npuscope.1 npuscope.bash)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/npuscope.1 DESTINATION share/man/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/npuscope.bash DESTINATION share/bash-completion/completions RENAME npuscope)
install(FILES org.npuscope.npuscope.desktop DESTINATION share/applications)
install(FILES org.npuscope.npuscope.metainfo.xml DESTINATION share/metainfo)
install(FILES mime.xml DESTINATION share/mime/packages RENAME npuscope.xml)
install(FILES ../resources/icons/npuscope.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ../LICENSE DESTINATION share/doc/npuscope RENAME copyright)
install(FILES ../README.md ../README.zh-CN.md ../CHANGELOG.md ../CONTRIBUTING.md DESTINATION share/doc/npuscope)
install(DIRECTORY ../docs DESTINATION share/doc/npuscope)
install(DIRECTORY ../resources/samples DESTINATION share/npuscope)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The npuscope project")
set(CPACK_PACKAGE_DESCRIPTION "A timeline, a stream and event graph, and instruction costs, linked over one model.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so the linker's list lacks them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-translations-l10n, fonts-wqy-microhei | fonts-noto-cjk")
include(CPack)

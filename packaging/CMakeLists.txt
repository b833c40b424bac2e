include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS fraudlens fraudlens-duckdb)
install(FILES ${FRAUDLENS_APP_ID}.desktop DESTINATION ${data}/applications)
install(FILES ${FRAUDLENS_APP_ID}.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${FRAUDLENS_APP_ID}.mime.xml DESTINATION ${data}/mime/packages
  RENAME ${FRAUDLENS_APP_ID}.xml)
install(FILES ../resources/icons/fraudlens.svg DESTINATION ${data}/icons/hicolor/scalable/apps
  RENAME ${FRAUDLENS_APP_ID}.svg)
install(FILES copyright ../README.md ../CHANGELOG.md DESTINATION ${data}/doc/fraudlens)
install(DIRECTORY ../docs DESTINATION ${data}/doc/fraudlens)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/fraudlens.1.gz)
add_custom_command(OUTPUT ${manual} DEPENDS fraudlens.1
  COMMAND gzip -9nc ${CMAKE_CURRENT_SOURCE_DIR}/fraudlens.1 > ${manual})
add_custom_target(manual DEPENDS ${manual})
add_dependencies(fraudlens manual)
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME fraudlens)
set(CPACK_PACKAGE_CONTACT "The FraudLens maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Explore a CSV file, compare models on cross-validated precision-recall curves,
choose a threshold for a real goal, and score new rows with it.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its display plugins and fonts at run time, where the linker's list cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core, hicolor-icon-theme")
include(CPack)

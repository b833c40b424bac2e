find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg Charts GLOBAL)

add_library(fraudlens_ui STATIC)
fraudlens_add_folder(fraudlens_ui ${CMAKE_CURRENT_SOURCE_DIR} RECURSE)
fraudlens_expose_folder(fraudlens_ui ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(fraudlens_ui PROPERTIES AUTOMOC ON)
target_compile_definitions(fraudlens_ui PUBLIC FRAUDLENS_APP_ID="${FRAUDLENS_APP_ID}")
target_link_libraries(fraudlens_ui PUBLIC fraudlens_core Qt6::Widgets PRIVATE Qt6::Svg Qt6::Charts)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(fraudlens_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${resources})

# Widgets spend their time inside Qt, so heavier optimisation would only slow the build.
target_compile_options(fraudlens_ui PRIVATE -O1)

find_package(CLI11 REQUIRED)

add_executable(fraudlens)
fraudlens_add_folder(fraudlens ${CMAKE_CURRENT_SOURCE_DIR})
fraudlens_expose_folder(fraudlens ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fraudlens PRIVATE fraudlens_ui CLI11::CLI11)
target_compile_options(fraudlens PRIVATE -O1)

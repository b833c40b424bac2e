add_executable(core_probe core_probe.cpp)
target_link_libraries(core_probe PRIVATE fraudlens_core)

add_executable(window_probe window_probe.cpp)
target_link_libraries(window_probe PRIVATE fraudlens_ui)

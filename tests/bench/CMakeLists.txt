add_executable(core_probe core_probe.cpp)
target_link_libraries(core_probe PRIVATE fraudlens_core)

file(GLOB window_probe_source CONFIGURE_DEPENDS window_probe.cpp)
if(window_probe_source)
  add_executable(window_probe ${window_probe_source})
  target_link_libraries(window_probe PRIVATE fraudlens_ui)
endif()

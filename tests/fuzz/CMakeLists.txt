# Each *_fuzz.cpp is one libFuzzer program; ./run builds and starts one.
file(GLOB fuzz_sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS fuzz_sources)
  cmake_path(GET source STEM target)
  add_executable(${target} ${source})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE fraudlens_core)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()

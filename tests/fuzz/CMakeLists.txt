# Each *_fuzz.cpp is one libFuzzer program. Its seeds are in corpus/, under the name before _fuzz:
#   cmake --preset fuzz && cmake --build --preset fuzz
#   mkdir -p build/fuzz/found
#   build/fuzz/bin/reader_fuzz -max_total_time=600 build/fuzz/found tests/fuzz/corpus/reader
file(GLOB fuzz_sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS fuzz_sources)
  cmake_path(GET source STEM target)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE fraudlens_core)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()

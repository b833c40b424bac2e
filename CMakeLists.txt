cmake_minimum_required(VERSION 3.25)
project(FraudLens VERSION 0.3.0 LANGUAGES CXX
  DESCRIPTION "Find rare events in tables: compare models and tune a threshold")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(FRAUDLENS_APP_ID org.fraudlens.FraudLens)

option(BUILD_TESTING "Build the tests" OFF)
option(FRAUDLENS_PLAIN_THREADS "Use std::jthread in place of oneTBB, for the thread sanitizer" OFF)
option(FRAUDLENS_STRICT "Make warnings errors, as they are in CI" OFF)
option(FRAUDLENS_FUZZ "Build only the core and the libFuzzer targets" OFF)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# Newer compilers and libraries warn of more, which must not stop a user's build.
if(DEFINED ENV{CI} OR FRAUDLENS_STRICT)
  add_compile_options(-Werror)
endif()
# Leaving a field of a settings struct at its default is the point of designated initialisers.
add_compile_options(-Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports overlapping copies that cannot happen inside std::string.
  add_compile_options(-Wno-restrict)
endif()
# clang reports a deprecated call inside libstdc++ 12's stable sort as ours; g++ still checks ours.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# g++ takes a source inside a folder's unit for a header, where anonymous types would be a fault.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# Fused multiply-add would make scores depend on the instruction set.
add_compile_options(-ffp-contract=off)

include(cmake/sources.cmake)

add_subdirectory(core)
if(FRAUDLENS_FUZZ)
  add_subdirectory(tests/fuzz)
  return()
endif()
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

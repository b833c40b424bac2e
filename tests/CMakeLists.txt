find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Optimising the tests themselves costs more build time than it saves in running them.
add_compile_options(-Og)
include_directories(${PROJECT_SOURCE_DIR})

add_library(test_support STATIC)
fraudlens_add_folder(test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
target_compile_definitions(test_support PRIVATE FRAUDLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC fraudlens_core GTest::gmock rapidcheck)

add_library(ui_test_support STATIC)
fraudlens_add_folder(ui_test_support ${CMAKE_CURRENT_SOURCE_DIR}/ui/support)
target_link_libraries(ui_test_support PUBLIC test_support fraudlens_ui Qt6::Test Qt6::Svg Qt6::Charts)

# The folders follow the source, and each is one program: tests/core/io gives core_io_tests.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
add_custom_target(core_tests)
foreach(folder IN LISTS folders)
  string(REGEX REPLACE "/.*" "" layer ${folder})
  string(MAKE_C_IDENTIFIER ${folder}_tests target)
  add_executable(${target})
  fraudlens_add_folder(${target} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  if(folder MATCHES "^core/")
    add_dependencies(core_tests ${target})
  endif()
  if(folder MATCHES "^ui/")
    target_link_libraries(${target} PRIVATE ui_test_support)
  else()
    target_link_libraries(${target} PRIVATE test_support GTest::gmock_main)
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 900 LABELS ${layer} ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

add_dependencies(app_tests fraudlens)
target_compile_definitions(app_tests PRIVATE FRAUDLENS_PROGRAM="$<TARGET_FILE:fraudlens>")

add_subdirectory(bench EXCLUDE_FROM_ALL)

# At -Og, g++ 12 takes std::stop_source's own constructor for a use of an unset value.
target_compile_options(core_evaluation_tests PRIVATE -O1)

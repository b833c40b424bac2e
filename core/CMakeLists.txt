find_package(PkgConfig REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
# XGBoost's own CMake file asks for a program that Debian's package lacks.
pkg_check_modules(xgboost REQUIRED IMPORTED_TARGET xgboost)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy libhwy-contrib)

add_library(fraudlens_core STATIC)
fraudlens_add_folder(fraudlens_core ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(fraudlens_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(fraudlens_core
  PUBLIC FRAUDLENS_VERSION="${PROJECT_VERSION}"
  PRIVATE $<$<BOOL:${FRAUDLENS_PLAIN_THREADS}>:FRAUDLENS_PLAIN_THREADS>)
target_link_libraries(fraudlens_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json PkgConfig::hwy
  PRIVATE Eigen3::Eigen FastFloat::fast_float ICU::uc LibArchive::LibArchive TBB::tbb
          ZLIB::ZLIB PkgConfig::xgboost)

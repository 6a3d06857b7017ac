find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp fixtures/*.cpp)
add_executable(fragbake_tests ${test_sources})
target_include_directories(fragbake_tests PRIVATE .)
target_compile_definitions(fragbake_tests PRIVATE
  FRAGBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FRAGBAKE_BINARY_DIR="${PROJECT_BINARY_DIR}")
# The tests' own code is not worth optimising, and builds twice as fast without.
target_compile_options(fragbake_tests PRIVATE -O0)
target_link_libraries(fragbake_tests PRIVATE fragbake_core GTest::gmock GTest::gtest_main)
add_dependencies(fragbake_tests fragbake)
gtest_discover_tests(fragbake_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

# Always compiled, so that it cannot fall behind; only tools/fuzz links it, with Clang.
add_library(fragbake_fuzz_targets OBJECT fuzz/fuzz.cpp)
target_link_libraries(fragbake_fuzz_targets PUBLIC fragbake_core)
if(FRAGBAKE_FUZZ)
  add_executable(fragbake_fuzz)
  target_link_libraries(fragbake_fuzz PRIVATE fragbake_fuzz_targets -fsanitize=fuzzer)
endif()

cmake_minimum_required(VERSION 3.22)
project(fragbake VERSION 0.1.1 LANGUAGES C CXX
  DESCRIPTION "Bakes masks, gradient maps and distance fields into images with headless OpenGL")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(BUILD_TESTING "Build the tests" ON)
option(FRAGBAKE_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Neither math flag changes a result; they let loops with sqrt and comparisons be vectorised.
add_compile_options(-Wall -Wextra -Wshadow -fno-math-errno -fno-trapping-math
  $<$<BOOL:${FRAGBAKE_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 raises these inside std::string for correct code (its bugs 105329 and 98465).
  add_compile_options(-Wno-restrict -Wno-stringop-overread)
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(GIF REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
  libdeflate libisal zlib libjpeg libtiff-4 libxxhash libwebp libwebpdemux libwebpmux pugixml tomlplusplus)
pkg_check_modules(oiio REQUIRED IMPORTED_TARGET OpenImageIO)
find_library(B64 b64 REQUIRED)
find_program(GLAD glad REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/src/gl.c ${generated}/src/egl.c
  COMMAND ${GLAD} --quiet --reproducible --out-path ${generated} --api gl:core=3.3,egl=1.5
    --extensions GL_ARB_get_program_binary,EGL_EXT_platform_base,EGL_EXT_device_enumeration,EGL_EXT_device_query,EGL_EXT_platform_device,EGL_MESA_platform_surfaceless
    c --loader
  VERBATIM)
add_library(glad STATIC ${generated}/src/gl.c ${generated}/src/egl.c)
target_include_directories(glad SYSTEM PUBLIC ${generated}/include)
target_compile_options(glad PRIVATE -w)
target_link_libraries(glad PUBLIC ${CMAKE_DL_LIBS})

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  kernels/* presets/* src/*.html src/cli/completion/*)
add_custom_command(OUTPUT ${generated}/embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}"
    -DOUTPUT=${generated}/embedded.cpp -P ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake
  DEPENDS ${embedded} tools/cmake/embed.cmake
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(cli/[^/]*|codec/oiio/module.cpp)$")
add_library(fragbake_core STATIC ${sources} ${generated}/embedded.cpp)
target_include_directories(fragbake_core PUBLIC src)
file(RELATIVE_PATH module_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/fragbake)
target_compile_definitions(fragbake_core PUBLIC
  FRAGBAKE_VERSION="${PROJECT_VERSION}" FRAGBAKE_MODULE_FOLDER="${module_folder}")
target_link_libraries(fragbake_core PUBLIC
  glad PkgConfig::libraries GIF::GIF spdlog::spdlog nlohmann_json::nlohmann_json Threads::Threads)

# Loading OpenImageIO takes longer than most runs, so it sits in a module that only its formats open.
add_library(fragbake_oiio MODULE src/codec/oiio/module.cpp)
set_target_properties(fragbake_oiio PROPERTIES PREFIX "" OUTPUT_NAME fragbake-oiio)
# An OpenImageIO from another prefix may bring the headers of another fmt.
target_compile_definitions(fragbake_oiio PRIVATE FMT_HEADER_ONLY)
target_link_libraries(fragbake_oiio PRIVATE fragbake_core PkgConfig::oiio)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(fragbake ${cli_sources})
target_link_libraries(fragbake PRIVATE fragbake_core CLI11::CLI11 ${B64})
add_dependencies(fragbake fragbake_oiio)

include(tools/cmake/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

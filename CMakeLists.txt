cmake_minimum_required(VERSION 4.4)
project(npuscope VERSION 0.1.0 DESCRIPTION "Profiling workbench for Huawei Ascend NPUs" LANGUAGES CXX)

if(NPUSCOPE_SANITIZER)
    include(tests/sanitizers/flags.cmake)
elseif(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "npuscope needs GCC 16 or newer; found ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(QT_NO_KEYWORDS)
# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
add_link_options(LINKER:--as-needed)

include(cmake/modules.cmake)
add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)
if(NOT NPUSCOPE_SANITIZER)
    add_subdirectory(packaging)
    add_subdirectory(tests/bench EXCLUDE_FROM_ALL)
endif()

# On by default where RapidCheck is installed, so that someone who only runs the program does not need it.
find_package(rapidcheck QUIET)
option(NPUSCOPE_TESTS "Build the tests" ${rapidcheck_FOUND})
if(NPUSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

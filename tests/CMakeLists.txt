find_package(rapidcheck REQUIRED)

# One binary holds every suite; ctest runs each *_test.cpp as a test of its own.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(npuscope-tests ${suites} ${support})
set_target_properties(npuscope-tests PROPERTIES AUTOMOC ON)
target_link_libraries(npuscope-tests PRIVATE npuscope-window Qt6::Test rapidcheck)
target_compile_options(npuscope-tests PRIVATE -O0)
target_precompile_headers(npuscope-tests PRIVATE ${standardHeaders} <QTest> <QtWidgets> <rapidcheck.h> <nlohmann/json.hpp>)
add_dependencies(npuscope-tests npuscope)

foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME ${name} COMMAND npuscope-tests ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(suite MATCHES "^corpus/")
        set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "the corpus is not here")
    endif()
endforeach()

# Built in every preset, so that it is linted.
add_library(npuscope-qt-order OBJECT qt_order.cpp)
target_link_libraries(npuscope-qt-order PRIVATE Qt6::Core)

if(NPUSCOPE_SANITIZER STREQUAL "thread")
    target_compile_options(npuscope-qt-order PRIVATE -O1 -fno-sanitize=thread)
    target_link_libraries(npuscope-app-tests PRIVATE npuscope-qt-order)
    file(STRINGS qt_order.cpp wrapped REGEX "^#define ")
    list(TRANSFORM wrapped REPLACE ".*\"(.+)\"" "LINKER:--wrap=\\1")
    target_link_options(npuscope-app-tests PRIVATE ${wrapped})

    add_test(NAME planted_race COMMAND npuscope-app-tests threads_test aJobAndTheGuiThreadWriteOneNumber)
    set_tests_properties(planted_race PROPERTIES
        ENVIRONMENT NPUSCOPE_PLANT_RACE=1 PASS_REGULAR_EXPRESSION "SUMMARY: ThreadSanitizer: data race [^\n]*threads_test")
endif()

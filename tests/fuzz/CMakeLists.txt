# The targets are in every build, whose tests replay their seeds. Only two presets have libFuzzer to drive them.
add_library(npuscope-fuzz-targets OBJECT examine.cpp mutation.cpp seeds.cpp small_parsers.cpp targets.cpp)

target_link_libraries(npuscope-fuzz-targets PUBLIC npuscope-core SQLite3::SQLite3)
target_link_libraries(npuscope-core-tests PRIVATE npuscope-fuzz-targets)

add_library(npuscope-fuzz-entry OBJECT entry.cpp)

get_directory_property(coreTargets DIRECTORY ${PROJECT_SOURCE_DIR}/core BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM coreTargets npuscope-core)

if(NPUSCOPE_SANITIZER MATCHES "undefined")
    set(support archives ascend_fixtures ccu_logs files ge_fixtures program traces)
    list(TRANSFORM support REPLACE ".+" "../support/\\0.cpp")
    add_executable(npuscope-fuzz ${support})
    target_link_libraries(npuscope-fuzz PRIVATE npuscope-fuzz-entry npuscope-fuzz-targets)
    target_link_options(npuscope-fuzz PRIVATE -fsanitize=fuzzer)
    # All alike, or the linker would take unoptimised copies of the templates that the core uses.
    foreach(target ${coreTargets} npuscope-fuzz npuscope-fuzz-entry npuscope-fuzz-targets)
        target_compile_options(${target} PRIVATE -O1)
    endforeach()
else()
    target_compile_options(npuscope-fuzz-targets PRIVATE -O0)
endif()

# Comparisons are not traced: that halves the speed, and the dictionary already has the words.
if(NPUSCOPE_SANITIZER STREQUAL "undefined")
    foreach(target ${coreTargets})
        target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
    endforeach()
endif()

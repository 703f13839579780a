# npuscope_add_module(DIRECTORY [USES directory...] [PUBLIC library...] [PRIVATE library...] [EXCLUDE regex] [QT_OBJECTS])
#
# Builds the sources below DIRECTORY, which is relative to the project's root, as the static library npuscope-<rest
# of DIRECTORY after the first component>. USES lists every module whose headers it includes; .ci/check_modules.py enforces that.
function(npuscope_add_module directory)
    cmake_parse_arguments(PARSE_ARGV 1 module QT_OBJECTS EXCLUDE "USES;PUBLIC;PRIVATE")
    set(root ${PROJECT_SOURCE_DIR}/${directory})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/*.cpp ${root}/*.h)
    if(module_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${module_EXCLUDE})
    endif()
    npuscope_get_module_target(target ${directory})
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES AUTOMOC ${module_QT_OBJECTS})
    npuscope_enable_unity_build(${target})
    foreach(used IN LISTS module_USES)
        npuscope_get_module_target(usedTarget ${used})
        target_link_libraries(${target} PUBLIC ${usedTarget})
    endforeach()
    target_link_libraries(${target} PUBLIC ${module_PUBLIC} PRIVATE ${module_PRIVATE})
    list(JOIN module_USES " " uses)
    file(APPEND ${moduleListFile} "${directory} ${uses}\n")
endfunction()

function(npuscope_get_module_target output directory)
    string(REGEX REPLACE "^(core|widgets|app)/" "" name ${directory})
    string(REGEX REPLACE "[/_]" "-" name ${name})
    set(${output} npuscope-${name} PARENT_SCOPE)
endfunction()

# Compiles each directory as one translation unit, since parsing headers and instantiating their templates takes most
# of the time of a small file. So the names in the anonymous namespaces of one directory must differ.
function(npuscope_enable_unity_build target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # At GCC's default of 40%, so large a unit stops inlining even string comparisons, and parsing slows.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=100>)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH directory)
        cmake_path(GET directory FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

set(moduleListFile ${PROJECT_BINARY_DIR}/modules.txt)
file(WRITE ${moduleListFile} "")

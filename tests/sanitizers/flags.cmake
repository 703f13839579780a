# Compiling is most of a sanitizer run, so only what the fuzzer runs is optimised: see tests/fuzz/CMakeLists.txt.
add_compile_options(-fsanitize=${NPUSCOPE_SANITIZER})
add_link_options(-fsanitize=${NPUSCOPE_SANITIZER})
if(NPUSCOPE_SANITIZER MATCHES "undefined")
    add_compile_options(-fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
endif()
if(NPUSCOPE_SANITIZER STREQUAL "undefined")
    # The fuzzer's search leaves pointers to the asan preset, which replays what it finds.
    add_compile_options(-fno-sanitize=null,alignment,pointer-overflow,object-size,function,vptr,nonnull-attribute)
endif()

    foreach(target npuscope-core npuscope-widgets npuscope-window)
        target_precompile_headers(${target} PRIVATE <chrono> <QRegularExpression> <tsl/robin_map.h>
            <core/base/translation.h> <core/model/document.h> <core/model/table.h> <core/model/trace_builder.h>)
    endforeach()
endfunction()
cmake_language(DEFER CALL precompile_more_headers)

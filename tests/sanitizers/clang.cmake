# The toolchain of the sanitizer presets. GCC has no libFuzzer, so they use clang, on the standard library of the GCC
# that builds the release.
set(CMAKE_CXX_COMPILER clang++-22)
execute_process(COMMAND g++ -print-libgcc-file-name
    OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gccFolder)
add_compile_options(--gcc-install-dir=${gccFolder} -fpch-instantiate-templates -gline-tables-only)
set(CMAKE_EXE_LINKER_FLAGS_INIT --gcc-install-dir=${gccFolder})

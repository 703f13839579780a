find_package(CLI11 REQUIRED)

npuscope_add_module(app/gui QT_OBJECTS
    USES core/analysis core/base core/collective core/compute_graph core/cost_model core/export core/importers core/io
        core/kernel core/model widgets/panes/analysis widgets/panes/collective widgets/panes/cost widgets/panes/details
        widgets/panes/fusion widgets/panes/gantt widgets/panes/graph widgets/render widgets/state widgets/tables)
npuscope_add_module(app/cli
    USES app/gui core/analysis core/base core/collective core/compute_graph core/cost_model core/export core/importers
        core/io core/kernel core/layout core/model core/query core/workspace widgets/panes/analysis widgets/panes/cost
        widgets/panes/gantt widgets/panes/graph widgets/render widgets/tables
    PRIVATE CLI11::CLI11)
foreach(target npuscope-gui npuscope-cli)
    target_compile_definitions(${target} PRIVATE NPUSCOPE_VERSION="${PROJECT_VERSION}")
endforeach()
# CLI11 is slow to compile, and only this file needs it.
set_source_files_properties(cli/command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

find_program(LRELEASE lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
set(translation ${PROJECT_SOURCE_DIR}/resources/translations/npuscope_zh_CN.ts)
set(compiledTranslation ${CMAKE_CURRENT_BINARY_DIR}/npuscope_zh_CN.qm)
add_custom_command(OUTPUT ${compiledTranslation} DEPENDS ${translation}
    COMMAND ${LRELEASE} -silent ${translation} -qm ${compiledTranslation})
qt_add_resources(npuscope-gui translations
    PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiledTranslation})

add_executable(npuscope main.cpp)
target_link_libraries(npuscope PRIVATE npuscope-cli)

find_package(LibArchive REQUIRED)
find_package(Protobuf REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_library(LIBISAL isal REQUIRED)

npuscope_add_module(core/base PUBLIC Qt6::Core tsl::robin_map)
npuscope_add_module(core/model USES core/base)
npuscope_add_module(core/io USES core/base core/model
    PUBLIC nlohmann_json::nlohmann_json simdjson::simdjson PRIVATE LibArchive::LibArchive SQLite3::SQLite3 ${LIBISAL})
npuscope_add_module(core/algorithms USES core/base core/model)
npuscope_add_module(core/cost_model USES core/base core/io core/model)
npuscope_add_module(core/kernel USES core/algorithms core/base core/cost_model core/io core/model)
npuscope_add_module(core/compute_graph USES core/algorithms core/base core/io core/model)
npuscope_add_module(core/collective USES core/algorithms core/base core/model)
npuscope_add_module(core/importers
    USES core/algorithms core/base core/collective core/compute_graph core/cost_model core/io core/kernel core/model
    PRIVATE protobuf::libprotobuf)
npuscope_add_module(core/analysis USES core/base core/cost_model core/io core/kernel core/model)
npuscope_add_module(core/query USES core/analysis core/base core/collective core/compute_graph core/model)
npuscope_add_module(core/layout USES core/analysis core/base core/collective core/compute_graph core/model)
npuscope_add_module(core/export USES core/analysis core/base core/importers core/io core/kernel core/layout core/model)
npuscope_add_module(core/workspace USES core/analysis core/base core/importers core/io core/layout core/model)

protobuf_generate(TARGET npuscope-importers PROTOS importers/ge/wire/ge.proto APPEND_PATH)
target_include_directories(npuscope-importers SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

set(resourceDirectory ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${resourceDirectory}/*)
list(FILTER resources EXCLUDE REGEX "/resources/translations/")
qt_add_resources(npuscope-base resources PREFIX / BASE ${resourceDirectory} FILES ${resources})

# For tests, which use all of it.
add_library(npuscope-core INTERFACE)
target_link_libraries(npuscope-core INTERFACE npuscope-export npuscope-query npuscope-workspace)

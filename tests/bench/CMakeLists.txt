file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ../support/job_simulator/*.cpp)
list(FILTER sources EXCLUDE REGEX "yardstick\\.cpp$")
add_executable(npuscope-bench ${sources} ../support/ccu_logs.cpp ../support/ge_fixtures.cpp)
target_link_libraries(npuscope-bench PRIVATE npuscope-cli npuscope-gui QCustomPlotQt6::QCustomPlotQt6)

find_package(nlohmann_json REQUIRED)
add_executable(npuscope-yardstick yardstick.cpp)
target_link_libraries(npuscope-yardstick PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(npuscope-bench npuscope npuscope-yardstick)

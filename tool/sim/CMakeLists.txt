add_executable(hipshift-sim-cxx invocation.cpp main.cpp)
target_link_libraries(hipshift-sim-cxx PRIVATE hipshift_toolchain)
add_dependencies(hipshift-sim-cxx hipshift_sim)
install(TARGETS hipshift-sim-cxx RUNTIME DESTINATION bin)

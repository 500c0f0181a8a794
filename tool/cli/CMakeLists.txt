file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hipshift ${sources})
target_compile_definitions(hipshift PRIVATE HIPSHIFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(hipshift PRIVATE
  hipshift_toolchain
  hipshift_check
  hipshift_curation
  hipshift_rtc
  hipshift_tree
)
# Relocating Clang's tables would be most of the start-up time.
target_link_options(hipshift PRIVATE -no-pie)

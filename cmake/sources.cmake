# Adds every source below FOLDER to TARGET, so a new file needs no line in CMake.
# The presets compile each folder as one unit, which parses the library headers once; so names in
# anonymous namespaces must differ within a folder.
function(fraudlens_add_folder target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    # Highway includes a kernel file once per instruction set, so it must stand alone.
    if(NOT source MATCHES "_simd\\.cpp$")
      cmake_path(GET source PARENT_PATH parent)
      file(RELATIVE_PATH group ${PROJECT_SOURCE_DIR} ${parent})
      string(MAKE_C_IDENTIFIER ${group} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

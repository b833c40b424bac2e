# Adds the sources in FOLDER to TARGET, so a new file needs no line in CMake; with RECURSE, those in
# its subfolders too. The presets compile each folder as one unit, which parses the library headers
# once; so names in anonymous namespaces must differ within a folder.
function(fraudlens_add_folder target folder)
  if("RECURSE" IN_LIST ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  else()
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  endif()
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

# Lets TARGET, and whatever links it, include the headers in FOLDER and no others of the project.
# So an include against the order of the layers fails to compile.
function(fraudlens_expose_folder target folder)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${folder})
  set(view ${PROJECT_BINARY_DIR}/layers/${target})
  cmake_path(GET name PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${folder} ${view}/${name} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${view})
endfunction()

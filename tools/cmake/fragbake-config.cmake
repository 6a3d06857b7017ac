# find_package(fragbake) gives the program as fragbake::fragbake, and:
#
#   fragbake_add(<target> [INPUTS <path>...] OUTPUT <path> [OPTIONS <word>...] [DEPENDS ...] [EXCLUDE_FROM_ALL])
#   fragbake_add(<target> PROJECT <fragbake.toml> [OPTIONS <word>...] [DEPENDS ...] [EXCLUDE_FROM_ALL])
#
# OUTPUT is relative to the current binary folder, and every other path to the current source folder.
# DEPENDS names the targets or files that have to be made first.
cmake_policy(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/fragbake-targets.cmake")

function(fragbake_add target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXCLUDE_FROM_ALL "OUTPUT;PROJECT" "INPUTS;OPTIONS;DEPENDS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "fragbake_add(${target}): unexpected ${arg_UNPARSED_ARGUMENTS}; put it after OPTIONS")
  elseif(DEFINED arg_PROJECT AND NOT DEFINED arg_OUTPUT AND NOT DEFINED arg_INPUTS)
    set(call build "${arg_PROJECT}")
  elseif(DEFINED arg_OUTPUT AND NOT DEFINED arg_PROJECT)
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    set(call run ${arg_INPUTS} --incremental -o "${arg_OUTPUT}")
  else()
    message(FATAL_ERROR "fragbake_add(${target}): give either INPUTS and OUTPUT, or PROJECT")
  endif()

  # Depending on another bake's target only orders the two; its stamp makes this one follow in the same build.
  foreach(dependency IN LISTS arg_DEPENDS)
    if(TARGET "${dependency}")
      get_target_property(other_stamp "${dependency}" FRAGBAKE_STAMP)
      if(other_stamp)
        list(APPEND arg_DEPENDS "${other_stamp}")
      endif()
    endif()
  endforeach()

  # Which results there are is known only once the folders are scanned, so a stamp stands for them all.
  set(state "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.fragbake")
  add_custom_command(OUTPUT "${state}/stamp"
    COMMAND fragbake::fragbake ${call} --state "${state}" --stamp "${state}/stamp" --depfile "${state}/stamp.d"
      ${arg_OPTIONS}
    DEPFILE "${state}/stamp.d"
    DEPENDS fragbake::fragbake ${arg_DEPENDS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Baking ${target}"
    VERBATIM)
  set(all ALL)
  if(arg_EXCLUDE_FROM_ALL)
    set(all "")
  endif()
  add_custom_target(${target} ${all} DEPENDS "${state}/stamp")
  set_target_properties(${target} PROPERTIES FRAGBAKE_STAMP "${state}/stamp")
endfunction()

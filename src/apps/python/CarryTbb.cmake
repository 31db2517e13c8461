# On Linux and Windows, a wheel carries the oneTBB that it was built against.
get_target_property(kind TBB::tbb TYPE)
if(NOT kind STREQUAL "SHARED_LIBRARY" OR APPLE)
  return()
endif()

install(FILES oneTBB-LICENSE.txt DESTINATION carom)
if(WIN32)
  install(IMPORTED_RUNTIME_ARTIFACTS TBB::tbb RUNTIME DESTINATION carom)
else()
  set_target_properties(carom_python PROPERTIES INSTALL_RPATH $ORIGIN)
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    \"${Python_EXECUTABLE}\" \"${CMAKE_CURRENT_LIST_DIR}/carry_tbb.py\" \"$<TARGET_SONAME_FILE:TBB::tbb>\"
    \"\${CMAKE_INSTALL_PREFIX}/carom/$<TARGET_FILE_NAME:carom_python>\")")
endif()

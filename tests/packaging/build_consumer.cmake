# Builds and runs a program outside the project, which gets carom in one WAY.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(make_repository folder tag)
  set(git git -C ${folder} -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false)
  run(${git} init --quiet)
  run(${git} add .)
  run(${git} commit --quiet --message "A copy")
  run(${git} tag ${tag})
endfunction()

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})
set(project ${CMAKE_CURRENT_LIST_DIR}/consumer)
if(WAY STREQUAL "installed")
  run(${CMAKE_COMMAND} --install ${BUILD} --prefix prefix)
  set(location -DCMAKE_PREFIX_PATH=${WORK}/prefix)
elseif(WAY STREQUAL "subdirectory")
  # The manual's own project and program.
  set(project ${WORK}/game)
  file(MAKE_DIRECTORY ${project})
  file(COPY_FILE ${BUILD}/tests/docs/project.cmake ${project}/CMakeLists.txt)
  file(COPY_FILE ${BUILD}/tests/docs/README.cpp ${project}/main.cpp)
  file(CREATE_LINK ${SOURCE} ${project}/carom SYMBOLIC)
else()
  # A repository of the files as they are now, committed or not. Another stands in for xsimd's.
  file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/cmake ${SOURCE}/include ${SOURCE}/src ${SOURCE}/tests
       DESTINATION ${WORK}/origin)
  make_repository(origin copy)
  file(COPY ${XSIMD}/xsimd DESTINATION ${WORK}/xsimd.git/include)
  make_repository(xsimd.git 14.2.0)
  set(ENV{GIT_CONFIG_COUNT} 1)
  set(ENV{GIT_CONFIG_KEY_0} url.file://${WORK}/.insteadOf)
  set(ENV{GIT_CONFIG_VALUE_0} https://github.com/xtensor-stack/)
  set(ENV{GIT_ALLOW_PROTOCOL} file)
  # Nothing at all is installed for this one.
  set(hidden -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON)
  set(location -DCAROM_URL=file://${WORK}/origin -DCAROM_USE_TBB=OFF -DCAROM_FETCH_XSIMD=ON
      -DEXAMPLES=${SOURCE}/examples
      -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-g1 -DCAROM_BUILD_HASHES=ON)
endif()

# With the other packages hidden, this also shows that the library needs only oneTBB and xsimd.
foreach(package tomlplusplus CLI11 fmt nlohmann_json Catch2 benchmark)
  list(APPEND hidden -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
endforeach()
run(${CMAKE_COMMAND} -S ${project} -B build -G ${GENERATOR}
    -DCMAKE_CXX_COMPILER=${COMPILER} ${location} ${hidden} --no-warn-unused-cli)
if(WAY STREQUAL "subdirectory" AND GENERATOR STREQUAL "Ninja")
  # FetchContent adds a subdirectory too, and that test compiles the library.
  run(${CMAKE_COMMAND} --build build --target CMakeFiles/game.dir/main.cpp.o)
else()
  run(${CMAKE_COMMAND} --build build --parallel 2)
  run(build/game)
endif()
if(WAY STREQUAL "installed")
  run(build/own_toml)
  run(build/plain)
  # Beside its own function, a plugin exports only the inline code that it compiled itself.
  run(${NM} --dynamic --defined-only --demangle build/libplugin.so OUTPUT_FILE exports.txt)
  file(STRINGS ${WORK}/exports.txt own REGEX " T energy_after_a_step")
  file(STRINGS ${WORK}/exports.txt private REGEX " T carom|carom::detail|carom_")
  if(private OR NOT own)
    message(FATAL_ERROR "The plugin exports the wrong symbols: ${private}")
  endif()
elseif(WAY STREQUAL "fetched")
  # A Debug build gives the same bits as this one.
  run(${BUILD}/state_hashes OUTPUT_FILE expected.txt)
  run(build/_deps/carom-build/state_hashes OUTPUT_FILE debug.txt)
  run(${CMAKE_COMMAND} -E compare_files expected.txt debug.txt)
  # So do the program's own threads, with nothing loaded but the language's own libraries.
  run(${BUILD}/examples/example_own_threads OUTPUT_FILE expected.txt)
  run(build/own_threads OUTPUT_FILE own.txt)
  file(READ ${WORK}/expected.txt expected)
  file(READ ${WORK}/own.txt own)
  string(REGEX MATCH "hash [0-9a-f]+" hash "${expected}")
  if(NOT hash OR NOT own MATCHES "^our pool: 2 threads[^\n]*${hash}\nby default: 1 threads[^\n]*${hash}")
    message(FATAL_ERROR "With oneTBB it prints\n${expected}but without it\n${own}")
  endif()
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${WORK}/build/own_threads RESOLVED_DEPENDENCIES_VAR loaded
       PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|gcc_s|stdc..|pthread|dl|rt)[.])")
  if(loaded)
    message(FATAL_ERROR "Without oneTBB, it still loads ${loaded}")
  endif()
endif()
# It may hold a link back to the sources, which some tools would follow for ever.
file(REMOVE ${WORK}/game/carom)

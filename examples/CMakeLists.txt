# Each example is also a test, which passes if its output matches.
function(carom_add_example name expected)
  add_executable(example_${name} ${name}.cpp)
  carom_target_flags(example_${name})
  target_link_libraries(example_${name} PRIVATE carom::carom)
  add_test(NAME example_${name} COMMAND example_${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

carom_add_example(two_balls "vx 2.5, and the target at 97.5")
carom_add_example(compress "fraction 0.780 .* temperature 1.000 .* worst overlap 0.00")
carom_add_example(find_pairs "^0 touches 1\n$")
carom_add_example(shooter "rock 1.*rock 2.*x 100.*x 200.*x 300.*stops at x 400.1 rock is left")
carom_add_example(platformer "^at 308, 110, on the ground, against a wall")

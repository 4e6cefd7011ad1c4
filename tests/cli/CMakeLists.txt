cyclic_add_script_test(cli cli.sh)
cyclic_add_script_test(cli.multiply multiply.sh)
cyclic_add_script_test(cli.archives archives.sh ARGS "${CMAKE_COMMAND}")

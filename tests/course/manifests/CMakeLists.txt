cyclic_add_script_test(course.manifests manifests.sh)

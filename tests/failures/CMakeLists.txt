# These programs are erroneous on purpose, so they do not run under the observer.
cyclic_add_tests(failures RANKS 2 3 6)

// What nearly every chapter, check and test includes. .ci/lint precompiles it for clang-tidy.
#include <fmt/format.h>
#include <mpi.h>

#include <Eigen/Core>
#include <algorithm>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <complex>
#include <filesystem>
#include <functional>
#include <map>
#include <random>
#include <ranges>
#include <sstream>

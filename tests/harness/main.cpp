// Catch2 over MPI: Catch2 runs the tests on each rank, and report.cpp speaks for all of them.
#if CYCLIC_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <cstdlib>
#include <iostream>
#include <sstream>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "harness/report.hpp"
#include "launch/session.hpp"

namespace {

namespace report = cyclic::test::report;

// Tests run in the checked mode, which turns a test's own mistake into an error. With
// CYCLIC_TEST_DEFAULT_PATH set, they run the library as a user's program does.
bool uses_default_path() { return std::getenv("CYCLIC_TEST_DEFAULT_PATH") != nullptr; }

void report_if_failed(const Catch::AssertionStats& stats) {
  const Catch::AssertionResult& result = stats.assertionResult;
  if (result.isOk()) return;
  std::ostringstream text;
  text << "  " << result.getSourceInfo() << '\n';
  if (result.hasExpression()) text << "  " << result.getExpressionInMacro() << '\n';
  if (result.hasExpandedExpression())
    text << "  which is " << result.getExpandedExpression() << '\n';
  if (result.hasMessage()) text << "  " << result.getMessage() << '\n';
  for (const Catch::MessageInfo& info : stats.infoMessages) {
    if (info.type == Catch::ResultWas::Info) text << "  with " << info.message << '\n';
  }
  report::failure(text.str());
}

#if CYCLIC_CATCH_VERSION >= 3
using ListenerBase = Catch::EventListenerBase;
#else
using ListenerBase = Catch::TestEventListenerBase;
#endif

struct Listener : ListenerBase {
  using ListenerBase::ListenerBase;

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    cyclic::mpi::set_checked(!uses_default_path());
    report::begin_test(test.name);
  }
  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    // Catch2 also comes here from its signal handler, where MPI must not be called.
    if (!crashed) report::end_test(static_cast<long>(stats.totals.assertions.total()));
  }
#if CYCLIC_CATCH_VERSION >= 3
  void assertionEnded(const Catch::AssertionStats& stats) override { note(stats); }
#else
  bool assertionEnded(const Catch::AssertionStats& stats) override {
    note(stats);
    return true;
  }
#endif
  void note(const Catch::AssertionStats& stats) {
    crashed |= stats.assertionResult.getResultType() == Catch::ResultWas::FatalErrorCondition;
    report_if_failed(stats);
  }

  bool crashed = false;
};

CATCH_REGISTER_LISTENER(Listener)

}  // namespace

int main(int argc, char** argv) {
  cyclic::yield_while_waiting();  // CTest runs several jobs at once, so cores are always short.
  const cyclic::Session mpi(argc, argv);
  // The observer, which some tests are linked with, has just turned shared memory off.
  if (uses_default_path()) unsetenv("CYCLIC_SHARED_MEMORY");

  Catch::Session session;
  Catch::ConfigData& config = session.configData();
  if (cyclic::mpi::rank(MPI_COMM_WORLD) != 0) std::cout.setstate(std::ios::failbit);
  if (session.applyCommandLine(argc, argv) != 0) return EXIT_FAILURE;
  if (config.showHelp || config.listTests || config.listTags) return session.run();

  // Each rank would otherwise shuffle the tests in its own way, and print a report of its own.
  config.rngSeed = 1;
#if CYCLIC_CATCH_VERSION >= 3
  config.runOrder = Catch::TestRunOrder::Declared;
  config.defaultOutputFilename = "/dev/null";
#else
  config.outputFilename = "/dev/null";
#endif
  report::begin(argv[0]);
  session.run();
  return report::end();
}

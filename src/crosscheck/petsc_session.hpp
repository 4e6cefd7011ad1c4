#pragma once

// PETSc's lifetime, its errors, and handles that own its objects.
#include <petscmat.h>

#include <functional>
#include <list>
#include <utility>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/cleanup.hpp"

namespace cyclic::crosscheck {

/// Throws an Error with PETSc's text unless `code` means success. Local, as PETSc's errors are.
inline void petsc_call(PetscErrorCode code) {
  if (code == 0) return;
  const char* text = nullptr;
  static_cast<void>(PetscErrorMessage(code, &text, nullptr));
  throw Error(concat("PETSc error ", code, ": ", text == nullptr ? "unknown" : text));
}

namespace detail {

inline bool petsc_is_running() { return PetscInitializeCalled && !PetscFinalizeCalled; }

inline void require_petsc() {
  require(petsc_is_running(), "PETSc is not running: make a PetscSession or call PetscInitialize");
}

// What must be done before PETSc ends, newest first. Never destroyed, since a handle in a global
// variable may outlive any other static object.
struct PetscDuties {
  std::list<std::function<void()>> actions;
  bool registered = false;
};

inline PetscDuties& petsc_duties() {
  static auto* const duties = new PetscDuties;
  return *duties;
}

inline void run_once(std::function<void()>& action) {
  if (action) std::exchange(action, nullptr)();
}

inline PetscErrorCode run_petsc_duties() {
  for (auto& action : petsc_duties().actions) run_once(action);
  petsc_duties().registered = false;
  return {};
}

// Runs `action` when the result dies, or in PetscFinalize if that comes first. An object that is
// left over would keep PETSc's attribute on its communicator, and freeing that would then fail.
inline mpi::Cleanup before_petsc_ends(std::function<void()> action) {
  auto& [actions, registered] = petsc_duties();
  if (!std::exchange(registered, true)) petsc_call(PetscRegisterFinalize(run_petsc_duties));
  return mpi::Cleanup([place = actions.insert(actions.begin(), std::move(action))] {
    run_once(*place);
    petsc_duties().actions.erase(place);
  });
}

}  // namespace detail

/// Runs PETSc for as long as it lives, unless PETSc is running already. PETSc ends MPI only if it
/// has started it, so MPI stays the caller's. Let the session die before `MPI_Finalize`.
class PetscSession {
 public:
  /// Collective over `MPI_COMM_WORLD`. PETSc reads its options from the arguments, if they are
  /// given. Throws Error unless MPI is running.
  explicit PetscSession(int* argc = nullptr, char*** argv = nullptr)
      : started_here_(!detail::petsc_is_running()) {
    mpi::require_running();
    if (started_here_) petsc_call(PetscInitialize(argc, argv, nullptr, nullptr));
  }
  PetscSession(const PetscSession&) = delete;
  PetscSession& operator=(const PetscSession&) = delete;
  ~PetscSession() {
    if (started_here_) static_cast<void>(PetscFinalize());
  }

 private:
  bool started_here_;
};

/// Owns a PETSc object and destroys it once: when this dies, or in `PetscFinalize` if that comes
/// first. It can be moved, not copied. Destroying is collective, so let it die on every rank.
template <class Handle, PetscErrorCode (*Destroy)(Handle*)>
class PetscOwned {
 public:
  /// Takes over `handle`. Local.
  explicit PetscOwned(Handle handle)
      : handle_(handle), cleanup_(detail::before_petsc_ends([handle]() mutable {
          static_cast<void>(Destroy(&handle));
        })) {}

  /// The handle, to pass to PETSc. It stays owned.
  [[nodiscard]] Handle get() const { return handle_; }

 private:
  Handle handle_;
  mpi::Cleanup cleanup_;
};

/// An owned `Vec`.
using OwnedVec = PetscOwned<Vec, VecDestroy>;

/// An owned `Mat`.
using OwnedMat = PetscOwned<Mat, MatDestroy>;

}  // namespace cyclic::crosscheck

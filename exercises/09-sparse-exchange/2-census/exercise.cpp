// Count what is coming, before any of it is sent.
//
// `outgoing` has a list of numbers for each of a few ranks of `comm`, perhaps the caller among
// them. Send none of the lists. Return how many lists all ranks have for the caller, and how many
// numbers are in them, so that it could allocate one buffer. An empty list is still a message.
//
// Budget: one collective, with two 64-bit numbers for each rank. An all-to-all, all-reduce or
// gather would hand each rank p answers where it needs one, so those are not allowed. Nor is a
// send or an MPI_Reduce for each rank.
#include "task.hpp"

Arrivals count_arrivals(const Mail& outgoing, MPI_Comm comm) {
  // Your code here.
  return {};
}

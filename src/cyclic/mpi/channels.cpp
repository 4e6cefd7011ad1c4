#include "cyclic/mpi/channels.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <string_view>

#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/signed_messages.hpp"
#include "cyclic/mpi/wait.hpp"

// MPI_Win_allocate_shared would be shorter. But it promises pages that a full /dev/shm may fail to
// deliver, with a bus error; and freeing a window waits for all ranks, which a destructor must not.
namespace cyclic::mpi {
namespace {

constexpr int slot_count = 2;
constexpr Index page = 4096;
constexpr Index largest_slot = 64 * page;
constexpr Index most_for_a_rank = Index{2} << 20;
constexpr Index header_bytes = 512;
constexpr Index status_bytes = 128;

Index channel_bytes(Index slot_bytes) { return header_bytes + slot_count * slot_bytes; }
Index pairs_among(Index ranks) { return ranks * (ranks - 1) / 2; }

// A slot's labels. New memory is all zeros, and so empty.
constexpr Index in_use = -1;
Index emptied_by(int end) { return end; }
Index sent_by(int end, Index number) { return 2 + end + 2 * number; }

// What a node's first rank tells the others. It has made no file if the slots have no bytes.
struct Offer {
  std::array<char, 24> path{"/dev/shm/cyclic-XXXXXX"};
  Index slot_bytes = 0;
};

// What is free beyond one half of /dev/shm. MPI uses it too, and may not survive finding it full.
Index spare_bytes() {
  struct statvfs space{};
  if (statvfs("/dev/shm", &space) != 0) return -1;
  return (static_cast<Index>(space.f_bavail) - static_cast<Index>(space.f_blocks / 2)) *
         static_cast<Index>(space.f_frsize);
}

Offer make_offer(Index ranks) {
  const Index for_a_channel =
      (std::min(most_for_a_rank * ranks, spare_bytes() / 4) - ranks * status_bytes) /
      pairs_among(ranks);
  Offer offer;
  offer.slot_bytes = (for_a_channel - header_bytes) / slot_count / page * page;
  offer.slot_bytes = std::min(offer.slot_bytes, largest_slot);
  if (offer.slot_bytes <= 0) return {};
  const int file = mkstemp(offer.path.data());
  if (file < 0) return {};
  close(file);
  return offer;
}

// Each rank fills a share with zeros. A write that finds no room fails, and says so. Others may
// have taken the spare room since the offer was made.
std::shared_ptr<std::byte> fill_and_map(const char* path, Index total, MPI_Comm node) {
  const int file = open(path, O_RDWR | O_CLOEXEC);
  if (file < 0) return nullptr;
  const Index share = ceil_div(total, size(node));
  const std::vector<std::byte> zeros(share);
  const Index bytes = share * size(node);
  const bool filled = pwrite(file, zeros.data(), share, share * rank(node)) == share;
  void* memory = filled && spare_bytes() >= 0
                     ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                     : MAP_FAILED;
  close(file);
  if (memory == MAP_FAILED) return nullptr;
  return {static_cast<std::byte*>(memory), [bytes](std::byte* start) { munmap(start, bytes); }};
}

}  // namespace

bool detail::is_shared_memory_enabled() {
  const char* setting = std::getenv("CYCLIC_SHARED_MEMORY");
  return setting == nullptr || std::string_view(setting) != "0";
}

// Each slot has a label that says what it holds. Each end alone uses its two counts.
struct Channel::Header {
  struct alignas(128) Counts {
    Index sent, received;
  };
  std::array<Counts, 2> of_end;
  alignas(128) std::array<std::atomic<Index>, slot_count> labels;
  std::array<std::uint64_t, slot_count> signatures;
};
static_assert(std::atomic<Index>::is_always_lock_free, "a lock would not reach other processes");

// The last collective call that a rank has begun. Only that rank writes it.
struct Channel::CallStatus {
  alignas(status_bytes) std::atomic<std::uint64_t> call_number;
  std::atomic<std::uint64_t> signature;
};

// A rank that is in the same call with other arguments, or in a later call, sends nothing more.
bool Channel::peer_is_in_another_call() const {
  return peer_status_->call_number >= own_status_->call_number &&
         peer_status_->signature != own_status_->signature;
}

template <class Attempt>
std::byte* Channel::wait_for(Attempt attempt) const {
  std::byte* slot = attempt();
  if (slot != nullptr) return slot;
  unsigned poll_count = 0;
  poll_until([&] {
    // The other rank may first need a message of ours, which moves only while we call MPI.
    detail::require_no_abort_message(comm_);
    // Read before the attempt: the peer may send its last slot and then begin its next call.
    const bool is_last_attempt = ++poll_count % 1024 == 0 && peer_is_in_another_call();
    slot = attempt();
    if (slot == nullptr && is_last_attempt) detail::throw_disagreement();
    return slot != nullptr;
  });
  return slot;
}

// [channel]
std::byte* Channel::empty_slot() const {
  // Best is the slot that I have just read: it is in my own cache already.
  return wait_for([this] {
    std::byte* mine = take(emptied_by(me_));
    return mine != nullptr ? mine : take(emptied_by(1 - me_));
  });
}

void Channel::send(const std::byte* slot) const {
  get_signature(slot) = signature_;
  relabel(slot, sent_by(me_, header_->of_end[me_].sent++));
}

std::byte* Channel::full_slot() const {
  const Index next = sent_by(1 - me_, header_->of_end[me_].received++);
  std::byte* slot = wait_for([this, next] { return take(next); });
  if (get_signature(slot) != signature_) detail::throw_disagreement();
  return slot;
}

void Channel::release(const std::byte* slot) const { relabel(slot, emptied_by(me_)); }
// [/channel]

// The slot with this label, which is now the caller's alone; or null.
std::byte* Channel::take(Index label) const {
  for (int slot = 0; slot < slot_count; ++slot) {
    std::atomic<Index>& present = header_->labels[slot];
    Index expected = label;
    if (present == label && present.compare_exchange_strong(expected, in_use)) {
      return slots_ + slot * slot_bytes_;
    }
  }
  return nullptr;
}

// Whoever sees the new label also sees all that the caller did to the slot before.
void Channel::relabel(const std::byte* slot, Index label) const {
  header_->labels[(slot - slots_) / slot_bytes_].store(label, std::memory_order_release);
}

std::uint64_t& Channel::get_signature(const std::byte* slot) const {
  return header_->signatures[(slot - slots_) / slot_bytes_];
}

Channels::Channels(MPI_Comm comm) : comm_(comm) {
  static_assert(sizeof(Channel::Header) <= header_bytes &&
                sizeof(Channel::CallStatus) == status_bytes);
  const std::optional<Comm> owner = detail::split_by_node(comm, detail::is_shared_memory_enabled());
  if (!owner) return;
  MPI_Comm node = owner->get();
  node_rank_ = rank(node);
  const int ranks = size(node);
  if (ranks == 1) return;

  Offer offer = rank(node) == 0 ? make_offer(ranks) : Offer{};
  complete(MPI_Bcast, MPI_Ibcast, &offer, int{sizeof offer}, MPI_BYTE, 0, node);
  if (offer.slot_bytes == 0) return;
  slot_bytes_ = offer.slot_bytes;
  memory_ =
      fill_and_map(offer.path.data(),
                   pairs_among(ranks) * channel_bytes(slot_bytes_) + ranks * status_bytes, node);

  const int mine = memory_ ? rank(comm) : MPI_PROC_NULL;
  neighbours_.resize(ranks);
  complete(MPI_Allgather, MPI_Iallgather, &mine, 1, MPI_INT, neighbours_.data(), 1, MPI_INT, node);
  // With its name gone, the memory goes when the last rank unmaps it or ends, in whatever way.
  if (rank(node) == 0) unlink(offer.path.data());
  if (std::ranges::count(neighbours_, MPI_PROC_NULL) > 0) *this = {};
}

Index Channels::get_node_rank(int peer) const {
  return std::ranges::lower_bound(neighbours_, peer) - neighbours_.begin();
}

// The ranks' statuses follow the last channel.
Channel::CallStatus* Channels::get_status(Index node_rank) const {
  std::byte* first =
      memory_.get() + pairs_among(std::ssize(neighbours_)) * channel_bytes(slot_bytes_);
  return reinterpret_cast<Channel::CallStatus*>(first) + node_rank;
}

std::optional<Channel> Channels::with(int peer, std::uint64_t signature) const {
  if (!std::ranges::binary_search(neighbours_, peer)) return std::nullopt;
  const Index peer_node_rank = get_node_rank(peer);
  if (peer_node_rank == node_rank_) return std::nullopt;
  const auto [lower, higher] = std::minmax(node_rank_, peer_node_rank);
  std::byte* memory = memory_.get() + (pairs_among(higher) + lower) * channel_bytes(slot_bytes_);
  Channel channel;
  channel.header_ = reinterpret_cast<Channel::Header*>(memory);
  channel.slots_ = memory + header_bytes;
  channel.slot_bytes_ = slot_bytes_;
  channel.me_ = node_rank_ == lower ? 0 : 1;
  channel.comm_ = comm_;
  channel.signature_ = signature;
  channel.own_status_ = get_status(node_rank_);
  channel.peer_status_ = get_status(peer_node_rank);
  return channel;
}

void Channels::publish_call(std::uint64_t call_number, std::uint64_t signature) const {
  if (!memory_) return;
  // Whoever sees the new number also sees the new signature.
  get_status(node_rank_)->signature.store(signature, std::memory_order_release);
  get_status(node_rank_)->call_number.store(call_number, std::memory_order_release);
}

}  // namespace cyclic::mpi

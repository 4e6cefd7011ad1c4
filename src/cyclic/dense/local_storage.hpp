#pragma once

#include <cstring>
#include <memory>
#include <utility>

#include "cyclic/dense/huge_pages.hpp"

namespace cyclic::detail {

// An uninitialized array of a trivially copyable T, aligned to alignof(T).
//
// std::vector would initialize it. Eigen ignores alignof(T), and chooses its allocator by compiler
// options such as -mavx, which may differ between the library and the program that frees a matrix.
template <class T>
class LocalStorage {
 public:
  explicit LocalStorage(Index size) : data_(std::allocator<T>().allocate(size)), size_(size) {
    prefer_huge_pages(data_, size * Index{sizeof(T)});
  }
  LocalStorage(const LocalStorage& other) : LocalStorage(other.size_) {
    if (size_ > 0) std::memcpy(static_cast<void*>(data_), other.data_, size_ * sizeof(T));
  }
  LocalStorage(LocalStorage&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  LocalStorage& operator=(LocalStorage other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~LocalStorage() {
    if (data_ != nullptr) std::allocator<T>().deallocate(data_, size_);
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] Index size() const { return size_; }

 private:
  T* data_;
  Index size_;
};

}  // namespace cyclic::detail

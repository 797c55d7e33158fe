#pragma once

// Working memory that outlives a query, so that the next one allocates nothing.

#include <sdfgl/detail/prune/subdivider.hpp>

#include <memory>
#include <mutex>

namespace sdfgl::detail {

/// Memory that only grows, and starts on a cache line.
template <class T>
class Buffer {
 public:
  /// Room for `count` elements, with unspecified values.
  T* room_for(std::size_t count) {
    constexpr std::size_t line = 64;
    if (store_.size() < count + line) {
      store_.resize(count + line);
    }
    return store_.data() + (line - std::bit_cast<std::uintptr_t>(store_.data()) % line) / sizeof(T);
  }

 private:
  std::vector<T> store_;
};

/// Lends out the calling thread's spare T. A query made from within a user's node finds it gone,
/// and makes another.
template <class T>
class ThreadSpare {
 public:
  ThreadSpare() : item_(spare != nullptr ? std::exchange(spare, nullptr) : make()) {}
  ThreadSpare(const ThreadSpare&) = delete;
  ThreadSpare& operator=(const ThreadSpare&) = delete;
  ~ThreadSpare() { delete std::exchange(spare, item_); }

  T* operator->() const { return item_; }
  T& operator*() const { return *item_; }

 private:
  /// A plain pointer, so that it is still sound for a query in a static object's destructor.
  static inline thread_local T* spare = nullptr;

  struct Sweeper {
    ~Sweeper() { delete std::exchange(spare, nullptr); }
  };

  [[gnu::noinline]] static T* make() {
    thread_local const Sweeper at_thread_exit;
    return new T;
  }

  T* item_;
};

/// Subdividers for one program: as many as threads have ever needed at once.
class SubdividerPool {
 public:
  class Kit final : StepStore {
   public:
    explicit Kit(const Program& program) : subdivider(program.depth, Purpose::queries, *this) {}

    Subdivider subdivider;
    GrowingStore scratch;
    StepStore* store = &scratch;    ///< where the subdivider's new steps go
    std::vector<const Step*> held;  ///< for several lists, end to end
    std::unique_ptr<Kit> next;

   private:
    const Step* add(const Step& step, std::span<const float> numbers) override {
      return store->add(step, numbers);
    }
  };

  class Loan {
   public:
    explicit Loan(SubdividerPool& pool) : pool_(pool) {
      if (const std::lock_guard lock{pool_.mutex_}; pool_.idle_) {
        kit_ = std::exchange(pool_.idle_, std::move(pool_.idle_->next));
      }
      if (!kit_) {
        kit_ = std::make_unique<Kit>(pool_.program_);
      }
      kit_->held.clear();
      kit_->scratch.rewind({});
      kit_->store = &kit_->scratch;
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
      const std::lock_guard lock{pool_.mutex_};
      kit_->next = std::move(pool_.idle_);
      pool_.idle_ = std::move(kit_);
    }

    Kit* operator->() const { return kit_.get(); }

   private:
    SubdividerPool& pool_;
    std::unique_ptr<Kit> kit_;
  };

  explicit SubdividerPool(const Program& program) : program_(program) {}

 private:
  const Program& program_;
  std::mutex mutex_;
  std::unique_ptr<Kit> idle_;
};

}  // namespace sdfgl::detail

// The objects behind one kind of handle, so that a stale or made-up handle gives an error instead of a crash.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

namespace hipshift::sim {

template <class Object>
class Handles {
 public:
  static Object* add(Object object = {}) {
    auto owner = std::make_unique<Object>(std::move(object));
    Object* handle = owner.get();
    const std::scoped_lock lock(all().mutex_);
    all().objects_.emplace(handle, std::move(owner));
    return handle;
  }

  static bool has(const Object* handle) {
    const std::scoped_lock lock(all().mutex_);
    return all().objects_.contains(handle);
  }

  static void forEach(const auto& visit) {
    const std::scoped_lock lock(all().mutex_);
    for (const auto& [handle, object] : all().objects_) visit(*object);
  }

  static bool remove(const Object* handle) {
    const std::scoped_lock lock(all().mutex_);
    return all().objects_.erase(handle) != 0;
  }

 private:
  // Never destroyed: the program's own static objects give up their handles at exit.
  static Handles& all() {
    static Handles& instance = *new Handles;
    return instance;
  }

  std::mutex mutex_;
  std::unordered_map<const Object*, std::unique_ptr<Object>> objects_;
};

}  // namespace hipshift::sim

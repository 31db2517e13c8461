#include "c/call.hpp"

#include <array>
#include <cstdlib>
#include <new>

namespace carom::c {
namespace {

/// Of a fixed size, so that a lack of memory can be reported too.
thread_local std::array<char, 512> last_message{};

carom_status report(carom_status status, std::string_view message) noexcept {
  last_message[message.copy(last_message.data(), last_message.size() - 1)] = '\0';
  return status;
}

}  // namespace

carom_status guarded(detail::FunctionRef<void()> body) noexcept {
  try {
    body();
    return CAROM_OK;
  } catch (const Error& error) {
    return report(CAROM_ERROR, error.what());
  } catch (const std::bad_alloc&) {
    return report(CAROM_OUT_OF_MEMORY, "there is not enough memory");
  } catch (const std::length_error&) {
    return report(CAROM_OUT_OF_MEMORY, "no memory could hold that many");
  } catch (const std::exception& error) {
    return report(CAROM_FAILED, error.what());
  } catch (...) {
    return report(CAROM_FAILED, "a filter has thrown something");
  }
}

void check_size(std::size_t size, std::size_t own_size) {
  if (size > own_size) {
    fail("a struct's size is ", size, ", but is ", own_size, " in carom ", version(),
         ": it is of another type, or needs a newer library");
  }
  // Such as that of the pointer.
  if (size <= 8 || size % 4 != 0) fail("a struct's size is ", size, ", but must be its sizeof");
}

void reserve(carom_list* list, std::size_t count, std::size_t least, std::size_t most) {
  const std::size_t size = at(list, "the list").item_size;
  if (size < least || size > most)
    fail("the list's item_size is ", size, ", but this call lists items of ", most);
  if (count * size <= list->capacity) return;
  const std::size_t capacity = std::max(count * size, list->capacity + list->capacity / 2);
  void* const items = std::realloc(list->items, capacity);  // NOLINT(*-no-malloc): C owns it.
  if (items == nullptr) throw std::bad_alloc();
  list->items = items;
  list->capacity = capacity;
}

}  // namespace carom::c

const char* carom_error() { return carom::c::last_message.data(); }

const char* carom_version() {
  return carom::version().data();  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal.
}

void carom_list_free(carom_list* list) {
  if (list == nullptr) return;
  std::free(list->items);  // NOLINT(*-no-malloc)
  *list = {list->item_size, nullptr, 0, 0};
}

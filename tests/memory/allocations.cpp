#include "tests/memory/allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::atomic<std::size_t> calls;
std::atomic<std::size_t> live_bytes;
constexpr std::size_t header = alignof(std::max_align_t);  // holds the block's size

}  // namespace

support::Allocations support::allocations() { return {calls, live_bytes}; }

void* operator new(std::size_t size) {
    auto* block = static_cast<char*>(std::malloc(header + size));
    if (block == nullptr) throw std::bad_alloc();
    std::memcpy(block, &size, sizeof size);
    ++calls;
    live_bytes += size;
    return block + header;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }

void operator delete(void* memory) noexcept {
    if (memory == nullptr) return;
    char* block = static_cast<char*>(memory) - header;
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    live_bytes -= size;
    std::free(block);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

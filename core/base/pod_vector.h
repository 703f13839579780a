#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <utility>

namespace npuscope {

/// `realloc` that throws when memory runs out, and asks for huge pages once a block is large.
void* resizeBlock(void* block, std::size_t bytes);

/// A vector for bulk data. It grows by remapping pages, so it never holds two copies, and leaves new elements unset.
template <class T>
    requires std::is_trivially_copyable_v<T>
class PodVector {
public:
    PodVector() = default;
    explicit PodVector(std::size_t size) { resize(size); }
    PodVector(std::size_t size, const T& value) : PodVector(size) { std::ranges::fill(*this, value); }
    explicit PodVector(std::span<const T> values) { append(values); }
    PodVector(const PodVector&) = delete;
    PodVector(PodVector&& other) noexcept { swap(other); }
    PodVector& operator=(const PodVector&) = delete;
    PodVector& operator=(PodVector&& other) noexcept {
        PodVector(std::move(other)).swap(*this);
        return *this;
    }
    ~PodVector() { std::free(static_cast<void*>(m_data)); }

    void swap(PodVector& other) noexcept {
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
        std::swap(m_capacity, other.m_capacity);
    }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    auto* data(this auto& self) { return self.begin(); }
    T* begin() { return m_data; }
    const T* begin() const { return m_data; }
    auto* end(this auto& self) { return self.begin() + self.m_size; }
    auto& operator[](this auto& self, std::size_t index) { return self.begin()[index]; }
    auto& back(this auto& self) { return self[self.m_size - 1]; }

    void push_back(T value) {
        if (m_size == m_capacity) [[unlikely]]
            reserve(std::max<std::size_t>(4, m_size * 2));
        m_data[m_size++] = value;
    }
    void append(std::span<const T> values) {
        resize(m_size + values.size());
        std::ranges::copy(values, end() - values.size());
    }
    void resize(std::size_t size) {
        if (size > m_capacity)
            reserve(std::max(size, m_size * 2));
        m_size = size;
    }
    void reserve(std::size_t capacity) {
        if (capacity <= m_capacity)
            return;
        m_data = static_cast<T*>(resizeBlock(static_cast<void*>(m_data), capacity * sizeof(T)));
        m_capacity = capacity;
    }
    void clear() { m_size = 0; }

private:
    T* m_data = nullptr;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

} // namespace npuscope

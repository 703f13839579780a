#pragma once

#include <map>
#include <memory>
#include <typeindex>

namespace npuscope {

/// What one format or analysis knows beyond lanes, tasks and edges: at most one immutable value of each type.
class Annexes {
public:
    /// Null if there is none.
    template <class T>
    std::shared_ptr<const T> find() const {
        const auto found = m_values.find(typeid(T));
        return found == m_values.end() ? nullptr : std::static_pointer_cast<const T>(found->second);
    }

    /// Null takes it away.
    template <class T>
    void put(std::shared_ptr<T> value) {
        if (value)
            m_values[typeid(T)] = std::move(value);
        else
            m_values.erase(typeid(T));
    }

    bool operator==(const Annexes&) const = default;

private:
    std::map<std::type_index, std::shared_ptr<const void>> m_values;
};

} // namespace npuscope

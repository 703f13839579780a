#pragma once

#include <string_view>

namespace npuscope {

/// "ns::gemm" of the demangled "void ns::gemm<float>(float*)". A name with no brackets is returned as it is.
constexpr std::string_view stripSignature(std::string_view name) {
    constexpr std::string_view anonymous = "(anonymous namespace)::";
    constexpr std::string_view returnType = "void ";
    std::size_t end = name.find_first_of("<(");
    while (end != std::string_view::npos && name.substr(end).starts_with(anonymous))
        end = name.find_first_of("<(", end + anonymous.size());
    if (end == 0 || end == std::string_view::npos)
        return name;
    name = name.substr(0, end);
    return name.starts_with(returnType) ? name.substr(returnType.size()) : name;
}

} // namespace npuscope

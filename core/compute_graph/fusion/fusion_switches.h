#pragma once

#include "core/compute_graph/fusion/fusion_results.h"

#include <utility>

namespace npuscope {

/// A fusion switch file. It only requests: the compiler's options, licences and own file can overrule it.
class FusionSwitches {
public:
    enum class Rule { OwnName, All, Default };

    struct Request {
        bool isOn;
        Rule rule;
    };

    /// The name that stands for every pass of a group.
    static constexpr std::string_view allPasses = "ALL";

    /// JSON, or else lines of "Name:on", which hold for both groups.
    static Result<FusionSwitches> parse(std::string_view text, Diagnostics& diagnostics);

    bool isLegacy() const { return m_isLegacy; }
    Request requestFor(PassGroup group, std::string_view pass) const;
    /// The passes that it names, `allPasses` among them, in the file's order.
    std::vector<std::string> namesIn(PassGroup group) const;

    /// How many of its entries are on, or off.
    std::size_t count(bool isOn) const;

    void set(PassGroup group, const std::string& pass, bool isOn);
    /// In the form that was read, with all that was not set as it was.
    std::string text() const;

private:
    using Switches = std::vector<std::pair<std::string, bool>>;

    Result<> parseJson(std::string_view text, Diagnostics& diagnostics);
    Result<> parseLines(std::string_view text, Diagnostics& diagnostics);
    auto& switchesOf(this auto& self, PassGroup group) {
        return self.m_switches[self.m_isLegacy ? 0 : std::to_underlying(group)];
    }

    bool m_isLegacy = false;
    std::string m_json = "{}";
    std::array<Switches, passGroups.size()> m_switches;
};

std::string_view nameOf(FusionSwitches::Rule rule);

} // namespace npuscope

#include "core/compute_graph/fusion/fusion_switches.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/io/json_events.h"
#include "core/io/json_tree.h"
#include "core/model/limits.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace npuscope {
namespace {

using Switch = std::pair<std::string, bool>;

Result<bool> parseState(std::string_view pass, std::string_view text, Position position, Diagnostics& diagnostics) {
    const std::string word = upperCased(trimmed(text));
    if (word != "ON" && word != "OFF")
        return fail(Tr::translate("{} is set to \"{}\"; it must be on or off", pass, text), {}, position);
    if (text != "on" && text != "off")
        diagnostics.warn(
            Tr::translate("the compiler takes on and off only in lower case; saving the switches mends that"),
            position);
    return word == "ON";
}

/// Each is looked for among all the others.
Result<> checkRoom(const std::vector<Switch>& switches) {
    if (switches.size() < limits::treeObjectKeys)
        return {};
    return fail(Tr::translate("it has more than the limit of {}",
                              Tr::translatePlural("{} switch", limits::treeObjectKeys, "{} switches")));
}

void assign(std::vector<Switch>& switches, const std::string& pass, bool isOn) {
    if (const auto found = std::ranges::find(switches, pass, &Switch::first); found != switches.end())
        found->second = isOn;
    else
        switches.emplace_back(pass, isOn);
}

} // namespace

Result<FusionSwitches> FusionSwitches::parse(std::string_view text, Diagnostics& diagnostics) {
    constexpr std::size_t mostBytes = 1 << 20;
    if (text.size() > mostBytes)
        return fail(Tr::translate("a switch file may be at most 1 MiB long"));
    text = withoutByteOrderMark(text);
    FusionSwitches switches;
    switches.m_isLegacy = !trimmed(text).starts_with('{');
    RETURN_IF_FAILED(switches.m_isLegacy ? switches.parseLines(text, diagnostics)
                                         : switches.parseJson(text, diagnostics));
    return switches;
}

Result<> FusionSwitches::parseJson(std::string_view text, Diagnostics& diagnostics) {
    Result<> outcome;
    int documents = 0;
    RETURN_IF_FAILED(forEachJsonValue(text, [&](const JsonPath& path, const JsonEvent& event) {
        documents += path.empty() ? 1 : 0;
        if (!outcome || path.size() < 2 || path[0] != "Switch")
            return;
        const auto* group = std::ranges::find(passGroups, path[1], [](PassGroup each) { return nameOf(each); });
        if (group == passGroups.end() && path.size() == 2)
            diagnostics.warn(
                Tr::translate("\"{}\" is no group of passes; the groups are GraphFusion and UBFusion", path[1]));
        else if (group != passGroups.end() && path.size() == 3)
            outcome = checkRoom(switchesOf(*group))
                          .and_then([&] { return parseState(path[2], event.text, {}, diagnostics); })
                          .transform([&](bool isOn) { set(*group, path[2], isOn); });
    }));
    m_json = text;
    if (documents != 1)
        return fail(Tr::translate("it holds more than one JSON document"));
    // Saving needs the tree.
    return outcome.and_then([&] { return parseJsonTree(text).transform([](const Json&) {}); });
}

Result<> FusionSwitches::parseLines(std::string_view text, Diagnostics& diagnostics) {
    for (const auto [index, piece] : text | std::views::split('\n') | std::views::enumerate) {
        const std::string_view line = trimmed(std::string_view(piece));
        const Position position{.line = index + 1};
        const std::size_t colon = line.find(':');
        if (line.empty())
            continue;
        if (colon == std::string_view::npos)
            return fail(Tr::translate("each line must be Name:on or Name:off"), {}, position);
        RETURN_IF_FAILED(checkRoom(m_switches[0]));
        const std::string pass(trimmed(line.substr(0, colon)));
        if (std::ranges::contains(m_switches[0], pass, &Switch::first))
            return fail(Tr::translate("{} is set twice", pass), {}, position);
        RETURN_IF_FAILED(
            parseState(pass, trimmed(line.substr(colon + 1)), position, diagnostics).transform([&](bool isOn) {
                m_switches[0].emplace_back(pass, isOn);
            }));
    }
    return {};
}

FusionSwitches::Request FusionSwitches::requestFor(PassGroup group, std::string_view pass) const {
    const Switches& switches = switchesOf(group);
    for (const auto& [name, rule] : {std::pair(pass, Rule::OwnName), {allPasses, Rule::All}})
        if (const auto found = std::ranges::find(switches, name, &Switch::first); found != switches.end())
            return {found->second, rule};
    return {true, Rule::Default};
}

std::vector<std::string> FusionSwitches::namesIn(PassGroup group) const {
    return {std::from_range, switchesOf(group) | std::views::keys};
}

std::size_t FusionSwitches::count(bool isOn) const {
    return std::ranges::count(m_switches | std::views::join, isOn, &Switch::second);
}

void FusionSwitches::set(PassGroup group, const std::string& pass, bool isOn) {
    assign(switchesOf(group), pass, isOn);
}

std::string FusionSwitches::text() const {
    const auto wordOf = [](bool isOn) { return isOn ? "on" : "off"; };
    if (m_isLegacy) {
        std::string lines;
        for (const auto& [pass, isOn] : m_switches[0])
            lines += std::format("{}:{}\n", pass, wordOf(isOn));
        return lines;
    }
    Json json = Json::parse(m_json);
    const auto objectAt = [](Json& parent, std::string_view key) -> Json& {
        Json& child = parent[std::string(key)];
        return child.is_object() ? child : child = Json::object();
    };
    Json& groups = objectAt(json, "Switch");
    for (const PassGroup group : passGroups)
        for (const auto& [pass, isOn] : switchesOf(group))
            objectAt(groups, nameOf(group))[pass] = wordOf(isOn);
    return formatJson(json, 4) + '\n';
}

std::string_view nameOf(FusionSwitches::Rule rule) {
    return std::array{Tr::translate("its own name"), "ALL", Tr::translate("the default")}[std::to_underlying(rule)];
}

} // namespace npuscope
